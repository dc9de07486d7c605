import type { Unit } from "../../model/unit";
import { namesUsedAs } from "../../model/uses";
import type { Edit } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import type { Site } from "../../text/site";
import { nearest } from "../../text/words";
import { removeDeclaration } from "../edits/declarations";
import { removeLines } from "../edits/lines";
import { defineRule, type Report } from "../rule";
import { showsAllUses, usedVars } from "./uses";

/** Each is compared with every unused name. */
const MOST_MISSPELLINGS = 20;

interface Declared {
  readonly name: { readonly text: string; readonly site: Site };
  removal(): Edit;
}

function reportUnused(
  what: string,
  declared: readonly Declared[],
  used: ReadonlySet<string>,
  known: ReadonlyMap<string, unknown>,
  report: Report,
): void {
  const unused = declared.filter(({ name }) => !used.has(name.text));
  if (unused.length === 0) return;
  // A name that a misspelt use was meant for has its finding there.
  const misspelt = [...used].filter((name) => !known.has(name)).slice(0, MOST_MISSPELLINGS);
  const meant = new Set(
    misspelt.map((name) =>
      nearest(
        name,
        unused.map((candidate) => candidate.name.text),
      ),
    ),
  );
  for (const { name, removal } of unused) {
    if (meant.has(name.text)) continue;
    report({
      at: name.site,
      message: `Nothing uses the ${what} ${name.text}.`,
      unnecessary: true,
      remedies: () => [suggestion(`Remove the ${what} ${name.text}`, "Its text is deleted.", [removal()])],
    });
  }
}

const checkDeclarations = (kind: "prompt" | "schema") => (unit: Unit, report: Report) => {
  if (!showsAllUses(unit)) return;
  const declared = unit
    .all(kind)
    .map((declaration) => ({ name: declaration.name, removal: () => removeDeclaration(unit, declaration) }));
  reportUnused(kind, declared, namesUsedAs(unit, kind), kind === "prompt" ? unit.prompts : unit.schemas, report);
};

export const unusedPrompt = defineRule({
  id: "hygiene/unused-prompt",
  severity: "hint",
  certainty: "decided",
  summary: "No node or supervisor names a prompt.",
  why: "No model ever sees it, and the engine does not check its references.",
  mend: "Name it in `system:`, `user:`, `instructions:` or `interaction_prompt:`, or remove it.",
  examples: () => ({
    flagged: ["prompt brief:\n  Fix the build.\n\nagent fix:\n  backend: claude_code\n"],
    quiet: [
      "prompt brief:\n  Fix the build.\n\nagent fix:\n  backend: claude_code\n  user: brief\n",
      "prompt answer:\n  Reply for me.\n\nagent fix:\n  backend: claude_code\n  interaction_prompt: answer\n",
      "prompt coaching:\n  Keep it short.\n\nsupervisor coach:\n  system: coaching\n",
    ],
  }),
  check: checkDeclarations("prompt"),
});

export const unusedSchema = defineRule({
  id: "hygiene/unused-schema",
  severity: "hint",
  certainty: "decided",
  summary: "No node or contract names a schema.",
  why: "Nothing is held to it.",
  mend: "Name it in `input:` or `output:`, or remove it.",
  examples: () => ({
    flagged: ["schema verdict:\n  ok: bool\n\njudge review:\n  backend: claude_code\n"],
    quiet: ["schema verdict:\n  ok: bool\n\njudge review:\n  backend: claude_code\n  output: verdict\n"],
  }),
  check: checkDeclarations("schema"),
});

export const unusedVar = defineRule({
  id: "hygiene/unused-var",
  severity: "hint",
  certainty: "decided",
  summary: "Nothing reads or sets a var.",
  why: "Whoever launches the bot can give it a value, and nothing changes.",
  mend: "Read it as `{{vars.NAME}}`, or remove it. A var that a preset, a contract, the manifest or the entry's input names counts as used.",
  examples: () => ({
    flagged: ['vars:\n  base: string = "main"\n\ntool log:\n  command: "git log main"\n'],
    quiet: [
      'vars:\n  base: string = "main"\n\ntool log:\n  command: "git log {{vars.base}}"\n',
      'vars:\n  base: string = "main"\n\ntool log:\n  command: "git log {{input.base}}"\n',
      'vars:\n  base: string = "main"\n\npresets:\n  next:\n    base: "next"\n',
    ],
  }),
  check(unit, report) {
    const used = unit.vars.size > 0 && showsAllUses(unit) ? usedVars(unit) : undefined;
    const declared = [...unit.vars.values()].map(({ key, site }) => ({ name: key, removal: () => removeLines(site) }));
    if (used) reportUnused("var", declared, used, unit.vars, report);
  },
});
