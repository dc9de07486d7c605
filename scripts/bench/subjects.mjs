// The servers that are measured, each with its document and the offsets at which it is edited.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "../lib/root.mjs";
import { npm, orExit } from "../lib/run.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { CLI } from "./processes.mjs";

export const PEER_VERSIONS = { "bash-language-server": "5.8.1", "yaml-language-server": "1.25.0" };

/** The end of the first match after an offset. */
function after(text, offset, pattern, what) {
  const match = pattern.exec(text.slice(offset));
  if (!match) throw new Error(`The bot has no ${what} to edit.`);
  return offset + match.index + match[0].length;
}

/** Where the longest declaration of a kind starts. */
function longest(text, keyword) {
  const starts = [...text.matchAll(/^(tool|prompt|schema|agent|judge|router|compute|human|workflow) \w+:/gm)];
  const sizeOf = (index) => (starts[index + 1]?.index ?? text.length) - starts[index].index;
  const [found] = [...starts.keys()]
    .filter((index) => starts[index][1] === keyword)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  if (found === undefined) throw new Error(`The bot has no ${keyword} to edit.`);
  return starts[found].index;
}

/** A copy of the build as the extension ships it, which is without bytecode. */
export function shippedProgram() {
  const copy = scratchFolder();
  cpSync(path.dirname(CLI), copy, { recursive: true, filter: (file) => !file.endsWith(".cache") });
  return path.join(copy, path.basename(CLI));
}

export function botwright(file, cli) {
  const text = readFileSync(file, "utf8");
  const body = after(text, longest(text, "tool"), /^ +(command|script):/m, "body");
  return {
    name: "Botwright",
    args: [cli, "lsp", "--stdio"],
    sendsVersions: true,
    languageId: "bot",
    path: file,
    text,
    sites: {
      body: after(text, body, /\n[^#\n]*?[ (=]["'](?=\w)/, "string in a body"),
      prompt: after(text, longest(text, "prompt"), /\n\s+\w+/, "prompt text"),
      schema: after(text, longest(text, "schema"), /\n +\w+(?=:)/, "field"),
      edge: after(text, longest(text, "workflow"), /^ +\w+ -> [^"#]*"|^ +\w+ -> \w+(?![^]*with)/m, "edge"),
    },
    reference: after(text, longest(text, "workflow"), /^ +\w+ -> \w/m, "edge"),
    tool: /\w+(?=:)/.exec(text.slice(longest(text, "tool")))[0],
  };
}

const shellFunction = (index) => `# Counts the failures of part ${index}.
count_${index}() {
  local total=0
  for report in "reports/part-${index}"/*.txt; do
    found=$(grep -c 'FAILED' "$report" || true)
    total=$((total + found))
  done
  echo "part ${index}: $total"
}

`;

const yamlJob = (index) => `# Tests part ${index}.
job_${index}:
  name: "part ${index}"
  needs: [build, lint]
  steps:
    - run: make test PART=${index}
      env:
        RETRIES: 3
    - run: make report

`;

function installed(name) {
  const prefix = path.join(root, ".cache/peers");
  const folder = path.join(prefix, "node_modules", name);
  const manifest = path.join(folder, "package.json");
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, "utf8")).version !== PEER_VERSIONS[name]) {
    const flags = ["--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"];
    orExit(npm(["install", "--prefix", prefix, ...flags, `${name}@${PEER_VERSIONS[name]}`]));
  }
  return folder;
}

/** Each has a file of so many lines, written to this folder. */
export function peers(lines, folder) {
  const documentOf = (name, tenLines) => {
    const text = Array.from({ length: Math.round(lines / 10) }, (_, index) => tenLines(index)).join("");
    writeFileSync(path.join(folder, name), text);
    return { path: path.join(folder, name), text, sites: { string: text.indexOf('"part', text.length / 2) + 1 } };
  };
  return [
    {
      name: "bash-language-server",
      args: [path.join(installed("bash-language-server"), "out/cli.js"), "start"],
      settings: { bashIde: { shellcheckPath: "" } },
      languageId: "shellscript",
      ...documentOf("peer.sh", shellFunction),
    },
    {
      name: "yaml-language-server",
      args: [path.join(installed("yaml-language-server"), "bin/yaml-language-server"), "--stdio"],
      settings: { yaml: { validate: true, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } } },
      languageId: "yaml",
      ...documentOf("peer.yaml", yamlJob),
    },
  ];
}
