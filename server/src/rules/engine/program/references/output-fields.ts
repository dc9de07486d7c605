import { checkedReads } from "../../../../model/checked-reads";
import { hasNoLine, knowsAllEdges, wholeSchemaOf } from "../../../../model/gaps";
import type { BotNode } from "../../../../model/graph";
import { mappedKeysOf } from "../../../../model/inputs";
import { type Read, siteOfRead } from "../../../../model/reads";
import { fieldsAddedBy, routerModeOf } from "../../../../model/routers";
import { fieldOf, fieldsOf, schemaOf } from "../../../../model/types";
import type { Unit } from "../../../../model/unit";
import { propertySpec } from "../../../../syntax/language";
import { groupBy } from "../../../../text/collections";
import { type Remedy, suggestion } from "../../../../text/remedy";
import { addDeclaration } from "../../../edits/declarations";
import { addProperty } from "../../../edits/properties";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { readVarInstead } from "../expressions/rewrite";
import { unknownField } from "../fields";
import { aboutOf, likelyTypeOf, partOfRead } from "./checked-reads";

/** A read of a field of a node's output. The field stands at `index` in the read's path. */
export interface FieldRead {
  readonly read: Read;
  readonly node: BotNode;
  readonly field: string;
  readonly index: number;
}

const ANSWERS = ["answers"];

/** The engine adds such fields to an output itself, so no schema declares them. */
export const isInjected = (field: string): boolean => field.startsWith("_");

/** The node's schema has the field, and has the last word on it. */
export function isVouchedFor(unit: Unit, name: string, field: string): boolean {
  const node = unit.signature(name);
  const schema = node?.kind === "router" || node?.kind === "await_answers" ? undefined : schemaOf(unit, node, "output");
  return schema !== undefined && fieldsOf(schema).has(field);
}

/** Each `{{input.f}}` in the `with` of an edge, which reads the output of the edge's source, unless that is vouched for. */
export const doubtfulSourceReads = (unit: Unit): FieldRead[] =>
  checkedReads(unit, "input").flatMap((read) => {
    const source = read.passage.edge?.from;
    const field = read.path[0] ?? "";
    const node = source === undefined || isVouchedFor(unit, source, field) ? undefined : unit.nodes.get(source);
    return node && !isInjected(field) ? { read, node, field, index: 0 } : [];
  });

/** Where a read is marked. On an edge, `input.x` is easily taken for a var, or for the input of the edge's source. */
function placeOf(unit: Unit, { read, node, field, index }: FieldRead): Omit<Finding, "message"> {
  const place = { at: partOfRead(read, index), about: aboutOf(read.passage) };
  if (read.namespace !== "input") return place;
  const aside = fieldOf(unit, node, "input", field) ? `, not its input, which does have ${field}` : "";
  return {
    ...place,
    note: `On an edge, input is the output of ${node.declaration.name.text}${aside}.`,
    remedies: () => readVarInstead(unit, read),
  };
}

/** A finding if the node's output is known, and lacks the field. */
export function missingField(unit: Unit, fieldRead: FieldRead): Finding | undefined {
  const { read, node, field: name } = fieldRead;
  const source = node.declaration.name.text;
  if (node.kind === "await_answers" && !ANSWERS.includes(name)) {
    const message = `The output of ${source} has one field, answers, and no ${name}.`;
    return unknownName({ ...placeOf(unit, fieldRead), name, known: ANSWERS, message });
  }
  const schema = wholeSchemaOf(unit, node, "output");
  if (!schema || fieldsOf(schema).has(name)) return undefined;
  const type = () => likelyTypeOf(unit, read);
  return unknownField({ ...placeOf(unit, fieldRead), name, schema, type, owner: `the output of ${source}` });
}

function declareOutput(unit: Unit, { declaration, kind }: BotNode, reads: readonly FieldRead[]): Remedy[] {
  const schema = `${declaration.name.text}_out`;
  if (!propertySpec(kind, "output") || unit.schemas.has(schema)) return [];
  const fields = new Map(reads.map(({ field, read }) => [field, `\n  ${field}: ${likelyTypeOf(unit, read)}`]));
  return [
    suggestion(`Give ${declaration.name.text} an output schema`, "The node must then answer with a JSON object.", [
      addDeclaration(unit, declaration.site, `schema ${schema}:${[...fields.values()].join("")}`),
      addProperty(declaration, `output: ${schema}`),
    ]),
  ];
}

/** One finding for each node whose fields are read although it has no output schema. */
export function schemalessOutputs(unit: Unit, reads: readonly FieldRead[]): Finding[] {
  const unchecked = reads.filter(({ node }) => node.kind !== "await_answers" && hasNoLine(node, "output"));
  return [...groupBy(unchecked, ({ node }) => node)].map(([node, all]) => {
    const [first, ...others] = all;
    const place = placeOf(unit, first);
    return {
      ...place,
      message: `${node.declaration.name.text} has no output schema, so the engine cannot check that it has a field ${first.field}.`,
      related: others.map(({ read }) => ({ at: siteOfRead(read), label: "also read here" })),
      remedies: () => [...(place.remedies?.() ?? []), ...declareOutput(unit, node, all)],
    };
  });
}

/** A router passes on what is mapped to it. The input of the entry is whatever the run is launched with. */
export function notPassedOn(unit: Unit, fieldRead: FieldRead): Finding | undefined {
  const { node: router, field: name } = fieldRead;
  if (!knowsAllEdges(unit) || !routerModeOf(router) || router.name === unit.entry) return undefined;
  const mapped = mappedKeysOf(unit, router.name);
  if (mapped.has(name) || fieldsAddedBy(router).includes(name)) return undefined;
  return unknownName({
    ...placeOf(unit, fieldRead),
    name,
    known: [...mapped, ...fieldsAddedBy(router)],
    message: `No edge into the router ${router.declaration.name.text} maps ${name}, so it has none to pass on.`,
  });
}
