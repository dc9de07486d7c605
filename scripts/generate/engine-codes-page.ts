// Writes docs/engine-codes.md from the engine's checks.
import { ALL_ENGINE_CODES } from "../../server/src/rules/catalogue";
import { UNCHECKED_CODES } from "../../server/src/rules/engine/coverage";
import { writeGenerated } from "./generated-file.mjs";
import { table } from "./markdown-table";

const checked = [...ALL_ENGINE_CODES].sort(([a], [b]) => (a < b ? -1 : 1));

const tableOf = (letter: string) =>
  table(
    ["Code", "Severity", "What it is"],
    checked
      .filter(([code]) => code.startsWith(letter))
      .map(([code, { severity, summary }]) => [code, severity, summary]),
  );

const sections = [
  "# The engine's codes",
  "<!-- Generated from server/src/rules/engine by `npm run generate`. -->",
  `Botwright gives ${checked.length} of the codes of \`iterion validate\` while you type, with the engine's number and ` +
    "severity, on the word at fault. It follows the newest engine. Most triggers were read from iterion's source and " +
    "docs and have not been run against that engine, so `iterion validate` has the last word.",
  "It differs from the engine in three ways. One fault gives one diagnostic, whose `engine` field lists the codes that it " +
    "stands for. While part of a bot cannot be read, no name is reported as undeclared. And a declaration with a syntax " +
    "error is not told what it lacks.",
  "## Reading the text",
  tableOf("E"),
  "## Compiling the bot",
  "These, C144 aside, need a workflow. The codes about a manifest, skills and a subbot's contract are given for a bundle: " +
    "a `main.bot` with a `manifest.yaml` or a `skills/` folder beside it.",
  tableOf("C"),
  "## Not checked",
  table(
    ["Codes", "Why"],
    UNCHECKED_CODES.map(({ codes, reason }) => [codes.join(", "), reason]),
  ),
];

writeGenerated("docs/engine-codes.md", `${sections.join("\n\n")}\n`);
