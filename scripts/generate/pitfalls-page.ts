// Writes docs/pitfalls.md from the rules.
import { anchorOf, rulePage, rulesByFamily } from "../../server/src/features/rule-page";
import { NOTICES } from "../../server/src/rules/catalogue";
import { RULES } from "../../server/src/rules";
import type { Rule } from "../../server/src/rules/rule";
import { writeGenerated } from "./generated-file.mjs";
import { table } from "./markdown-table";

const FAMILIES = new Map([
  ["facade", "The run reaches `done`, or commits, and the work is not done."],
  [
    "braced-env",
    "The engine replaces `${NAME}` and `${NAME:-default}` from its own environment before any shell or interpreter reads the body. It is blind to quotes and comments, and cuts each form at the first `}`. `env_expansion: none` turns that off for a tool, and these rules with it.",
  ],
  ["raw-ref", "`{{!ref}}` pastes a value into a body with no quoting."],
  ["quoting", "The engine quotes or encodes each `{{ref}}` itself, whatever stands around it."],
  [
    "portability",
    "`command:` and `postcondition:` run under bash. An `sh` script and `post_create:` run under `sh`, which is dash on Debian and in iterion's images.",
  ],
  ["output", "A tool with `output:` must print exactly one JSON object."],
  ["program", "Slips in the Python, JavaScript, jq and shell inside a tool."],
  ["wiring", "Nothing flows along an edge unless `with { }` maps it."],
  ["syntax", "A body, or a program inside it, cannot parse whatever its references hold."],
  ["hygiene", "Text that has no effect, or not the one that it seems to have."],
]);

const UNSEEN = [
  ["A metric that can be gamed, a vague goal, a weak test", "Whether a check is a good one is not in the text."],
  ['A commit tool that takes "nothing to commit" as success', "It loses work only if a run resumes on a fresh clone."],
  ["What a script file or an external program does", "Botwright reads only the bot, and runs nothing."],
  [
    "Whether a model follows its prompt",
    "Only a run shows it. [Gate strength](gate-strength.md) shows what relies on it.",
  ],
];

function introOf(family: string): string {
  const intro = FAMILIES.get(family);
  if (!intro) throw new Error(`scripts/generate/pitfalls-page.ts has no introduction to the family ${family}.`);
  return intro;
}

const row = ({ id, summary, severity, certainty }: Rule) => [
  `[${id}](#${anchorOf(id)})`,
  summary,
  certainty === "decided" ? "decides" : "suspects",
  severity,
];

const sections = [
  "# Pitfalls",
  "<!-- Generated from server/src/rules by `npm run generate`. -->",
  "A bot with these faults compiles, and goes wrong in a run. Botwright **decides** a pitfall where the text alone shows " +
    "it, and **suspects** one where it judges from names, prompts and common commands. Where it cannot establish a type, " +
    "an origin or a parse, it stays silent.",
  table(
    ["Pitfall", "What it is", "Botwright", "Severity"],
    [...RULES.map(row), ...UNSEEN.map(([pitfall = "", why = ""]) => [pitfall, why, "cannot see", ""])],
  ),
  "An *error* breaks on ordinary input. A *warning* breaks on some inputs or hosts, or lets bad work through. An *info* " +
    "marks a weak design. The rules and their severities are model-labelled. To change a severity or silence a finding, " +
    "see [Configuration](configuration.md). Every example below is a test; one with no workflow gets one that runs its nodes in order.",
  ...[...rulesByFamily()].flatMap(([family, rules]) => [
    `## ${family}`,
    introOf(family),
    ...rules.flatMap((rule) => [`### ${rule.id}`, rulePage(rule)]),
  ]),
  "## Botwright's own files",
  table(
    ["Code", "What it is", "Severity"],
    Object.entries(NOTICES).map(([id, { summary, severity }]) => [`\`${id}\``, summary, severity]),
  ),
];

writeGenerated("docs/pitfalls.md", `${sections.join("\n\n")}\n`);
