// The larger libraries are files of their own beside dist/main.js, each loaded when one of its exports is first read.
// Many a check needs none of them, and loading them all would slow its start.
import { readFile } from "node:fs/promises";
import { basename, relative, sep } from "node:path";
import { root } from "../lib/root.mjs";

/** By the name that the source imports: what is bundled for it. */
const LIBRARIES = {
  acorn: "acorn",
  diff: "diff",
  re2js: "re2js",
  unbash: "unbash",
  yaml: "yaml",
  "vscode-languageserver": "vscode-languageserver/node",
  "vscode-languageserver/node": "vscode-languageserver/node",
};

const fileNameOf = (library) => `lib-${library.split("/")[0]}`;

export const libraryEntries = Object.fromEntries(Object.values(LIBRARIES).map((name) => [fileNameOf(name), name]));

/** The importer copies every export, so it gets only those that its text mentions. `loadScript` is the launcher's. */
async function standInFor(library, importer) {
  const words = new Set((await readFile(importer, "utf8")).match(/\w+/g));
  const names = Object.keys(await import(library)).filter((name) => words.has(name) && name !== "default");
  return `for (const name of ${JSON.stringify(names)}) {
  const get = () => loadScript(${JSON.stringify(fileNameOf(library))})[name];
  Object.defineProperty(exports, name, { get, enumerable: true });
}`;
}

export const lazyLibraries = {
  name: "lazy-libraries",
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${Object.keys(LIBRARIES).join("|")})$`) }, ({ path, importer }) => ({
      path: `${path} for ${relative(root, importer).replaceAll(sep, "/")}`,
      namespace: "lazy",
      pluginData: [LIBRARIES[path], importer],
    }));
    build.onLoad({ filter: /./, namespace: "lazy" }, async ({ pluginData }) => ({
      contents: await standInFor(...pluginData),
    }));
  },
};

/** V8 reads a large JSON text far quicker than the same data written as an object. */
export const jsonAsText = {
  name: "json-as-text",
  setup(build) {
    build.onLoad({ filter: /properties\.json$/ }, async ({ path }) => {
      const compact = JSON.stringify(JSON.parse(await readFile(path, "utf8")));
      return { contents: `export default JSON.parse(${JSON.stringify(compact)});` };
    });
  },
};

/** For a bundle that is started only for one command. Loading takes time by the number of names in a file, used or not. */
export const onlyCommand = (name) => ({
  name: "only-command",
  setup(build) {
    build.onResolve({ filter: /^\.\// }, ({ path, importer, kind }) => {
      const isOther = kind === "dynamic-import" && basename(importer) === "commands.ts" && path !== `./${name}`;
      return isOther ? { path, external: true } : undefined;
    });
  },
});
