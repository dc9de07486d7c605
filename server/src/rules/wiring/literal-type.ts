import { scriptLanguageOf } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import { ownPassagesOf } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { nodeOf } from "../../model/signature";
import type { Unit } from "../../model/unit";
import { templateOf } from "../../syntax/strings/template";
import { textMappingFinding, textMappings, type TypedMapping } from "../engine/program/references/mappings";
import { defineRule } from "../rule";

const example = (vars: string, value: string) => `${vars}schema flags:
  active: bool

tool probe:
  command: "./probe.sh"

compute decide:
  input: flags
  output: flags
  expr:
    active: "input.active"

workflow main:
  entry: probe
  probe -> decide with { active: ${value} }
  decide -> done
`;

/** The fields of its input that a JavaScript or Python script gets as literals of its language. */
function fieldsReadAsLiterals(tool: BotNode): ReadonlySet<string | undefined> {
  const language = scriptLanguageOf(tool);
  const scripts = language === "javascript" || language === "python" ? ownPassagesOf(tool) : [];
  const reads = scripts.filter(({ field }) => field === "script").flatMap(readsOf);
  return new Set(
    reads.filter(({ namespace, reference }) => namespace === "input" && !reference?.raw).map(({ path }) => path[0]),
  );
}

/** To a shell and to a model, everything is text anyway. */
function typeMatters(unit: Unit, { target, slot, type, text }: TypedMapping): boolean {
  if (text.text === "" || templateOf(text).length > 0 || (type === "json" && !/^\s*[[{]/.test(text.text))) return false;
  return (
    target.kind === "compute" || (target.kind === "tool" && fieldsReadAsLiterals(nodeOf(unit, target)).has(slot.name))
  );
}

export const literalType = defineRule({
  id: "wiring/literal-type",
  severity: "warning",
  certainty: "decided",
  overlaps: ["C152"],
  summary: "A constant in a `with` goes to a typed input, and arrives as text.",
  why: 'A mapping keeps a type only if it is exactly one reference. `active: "false"` and `active: false` both arrive as the string `"false"`: a compute that passes it on fails its schema, and in a script it is true. `"[]"` has length 2.',
  mend: "Map a var of that type, or the output of a compute. A suggestion declares the var and maps it.",
  examples: () => ({
    flagged: [example("", '"false"'), example("", "false")],
    quiet: [example("vars:\n  active: bool = false\n\n", '"{{vars.active}}"')],
  }),
  checkEdge(edge, report, unit) {
    for (const mapping of textMappings(unit, edge).filter((one) => typeMatters(unit, one)))
      report(textMappingFinding(unit, mapping));
  },
});
