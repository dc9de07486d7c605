import { expressionsOf } from "../../flow/cells";
import { toolBodiesOf } from "../../model/bodies";
import { knowsAllArtifacts, knowsAllEntries, knowsAllNodes, wholeSchemaOf } from "../../model/gaps";
import type { BotEdge, BotNode } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { passagesOfEdge } from "../../model/passages";
import { type Read, readsOf } from "../../model/reads";
import { publishersOf, resolve } from "../../model/resolve";
import { fieldsOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { nearest } from "../../text/words";
import { partOfRead } from "../engine/program/references/checked-reads";
import { isInjected } from "../engine/program/references/output-fields";
import { defineRule } from "../rule";
import { unknownName, type UnknownName } from "../unknown-name";

const example = (condition: string) => `vars:
  strict: bool = true

schema verdict:
  approved: bool

judge review:
  model: "m"
  output: verdict

workflow main:
  entry: review
  review -> done when "${condition}"
  review -> fail
`;

export const unknownInWhen = defineRule({
  id: "wiring/unknown-in-when",
  severity: "warning",
  certainty: "decided",
  summary: "A quoted `when` names a var, a node, an artifact or a field that does not exist.",
  why: "The compiler does not check these names. At run time each is nil, which is false and equals no value, so the edge is never taken or, under `!` and `!=`, always. A tool or a person may give more fields than the schema has, so for them the rule reports only a near miss of a declared field.",
  mend: "Correct the name, or declare it.",
  examples: () => ({
    flagged: [
      example("aproved || !vars.strict"),
      example("approved || !vars.strcit"),
      example("outputs.reveiw.approved"),
    ],
    quiet: [example("approved || !vars.strict"), example("approved && !_fallback_used")],
  }),
  checkEdge(edge, report, unit) {
    for (const read of readsInWhen(edge)) {
      const unknown = unknownIn(unit, edge, read);
      if (!unknown) continue;
      report(
        unknownName({
          ...unknown,
          message: `${unknown.message}, so in this condition it is always nil.`,
          about: edge,
        }),
      );
    }
  },
});

function readsInWhen(edge: BotEdge): readonly Read[] {
  if (edge.syntax.broken || edge.syntax.when?.kind !== "expression") return [];
  const passages = passagesOfEdge(edge).filter(({ field }) => field === "when");
  return passages.flatMap(readsOf).filter(({ path }) => path.length > 0);
}

function unknownIn(unit: Unit, edge: BotEdge, read: Read): UnknownName | undefined {
  const [name = ""] = read.path;
  const undeclared = (noun: string, known: UnknownName["known"]) => ({
    at: partOfRead(read, 0),
    name,
    known,
    message: `The bot has no ${noun} named ${name}`,
  });
  const target = resolve(unit, read.passage, read);
  if (target.kind === "var")
    return target.slot || !knowsAllEntries(unit, "vars") ? undefined : undeclared("var", unit.vars);
  if (target.kind !== "output") return undefined;
  if (read.namespace === "artifacts") {
    return target.node || !knowsAllArtifacts(unit) ? undefined : undeclared("artifact", publishersOf(unit));
  }
  if (!target.node) {
    const isGroupUse = unit.all("use").some((use) => use.name.text === name);
    return read.namespace === "outputs" && !isGroupUse && knowsAllNodes(unit)
      ? undeclared("node", unit.nodes)
      : undefined;
  }
  // The compiler does check `outputs.SOURCE.f`.
  if (target.field === undefined || (read.namespace === "outputs" && target.node.name === edge.from)) return undefined;
  const known = fieldsWithout(unit, target.node, target.field);
  const message = `The output of ${target.node.declaration.name.text} has no field ${target.field}`;
  return known && { at: partOfRead(read, target.fieldAt), name: target.field, known, message };
}

/** The fields of a node's output, if it surely has none of this name. */
function fieldsWithout(unit: Unit, node: BotNode, name: string): UnknownName["known"] | undefined {
  const schema = node.declaration.broken ? undefined : wholeSchemaOf(unit, node, "output");
  const fields = schema && fieldsOf(schema);
  if (!fields || fields.has(name) || isInjected(name) || name === "history") return undefined;
  if (isAgentOrJudge(node)) return fields;
  if (node.kind === "compute") return expressionsOf(node).has(name) ? undefined : fields;
  const isSpeltOut = toolBodiesOf(node).some(({ text }) => text.text.match(/\w+/g)?.includes(name));
  return !isSpeltOut && nearest(name, fields.keys()) ? fields : undefined;
}
