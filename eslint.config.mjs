import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** A folder of the server may import only the folders before it. */
const CORE = [
  "text",
  "incremental",
  "syntax",
  "model",
  "render",
  "shell",
  "embedded",
  "flow",
  "rules",
  "analysis",
  "dry-run",
  "bot-tests",
  "fixes",
  "features",
];
const LAYERS = [...CORE, "host", "lsp", "cli", "testing"];

const platformImports = {
  regex: "^(node:|vscode$|vscode-language(client|server)($|/))",
  message: "The core also runs in a browser: only host/, lsp/ and cli/ import Node or the protocol.",
};

const NO_CACHE = "Rules keep no cache: use a narrower hook, or put the fact in model/, embedded/ or flow/.";
const cachingImports = [
  { regex: "/(incremental/|model/lists$|text/lazy$)|^lru-cache$", message: NO_CACHE },
  { regex: "/model/passages$", importNames: ["inPassages"], message: NO_CACHE },
];
const cachingSyntax = [
  "NewExpression[callee.name=/^Weak/]",
  "Program > VariableDeclaration[kind='let']",
  "MemberExpression[property.name=/^(pinned|revision)$/][object.name='unit']",
].map((selector) => ({ selector, message: NO_CACHE }));

const layerConfig = (layer, index) => ({
  files: [`server/src/${layer}/**/*.ts`],
  ignores: ["**/*.test.ts"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(index + 1).join("|")})/`,
            message: `Imports point towards text/, in this order: ${LAYERS.join(", ")}.`,
          },
          ...(CORE.includes(layer) ? [platformImports] : []),
          ...(layer === "rules" ? cachingImports : []),
        ],
      },
    ],
    ...(layer === "rules" && { "no-restricted-syntax": ["error", ...cachingSyntax] }),
    "no-restricted-globals": ["error", ...(CORE.includes(layer) ? ["process", "Buffer", "require", "__dirname"] : [])],
  },
});

export default [
  { ignores: ["dist", ".cache", ".vscode-test"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  { files: ["**/*.test.ts"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  ...LAYERS.slice(0, -1).map(layerConfig),
];
