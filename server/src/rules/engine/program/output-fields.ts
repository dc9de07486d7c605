import type { BotNode } from "../../../model/graph";
import { mappedKeysOf } from "../../../model/inputs";
import type { Read } from "../../../model/reads";
import { fieldsAddedBy, routerModeOf } from "../../../model/routers";
import { fieldOf, fieldsOf } from "../../../model/types";
import type { Unit } from "../../../model/unit";
import { propertySpec } from "../../../syntax/language";
import { memo } from "../../../text/memo";
import { type Remedy, suggestion } from "../../../text/remedy";
import { addDeclaration } from "../../edits/declarations";
import { addProperty } from "../../edits/properties";
import type { Finding } from "../../finding";
import { unknownName } from "../../unknown-name";
import { aboutOf, checkedReads, likelyTypeOf, partOfRead } from "./checked-reads";
import { knowsAllEdges, lacks, wholeSchemaOf } from "./gaps";
import { readInstead } from "./rewrite";
import { unknownField } from "./fields";

export interface FieldFault {
  readonly problem: "no-field" | "no-schema";
  readonly finding: Finding;
}

const ANSWERS = ["answers"];

function declareOutput(unit: Unit, { declaration, kind }: BotNode, field: string): Remedy[] {
  const schema = `${declaration.name.text}_out`;
  if (!propertySpec(kind, "output") || unit.schemas.has(schema)) return [];
  return [
    suggestion(`Give ${declaration.name.text} an output schema`, "The node must then answer with a JSON object.", [
      addDeclaration(unit, declaration.site, `schema ${schema}:\n  ${field}`),
      addProperty(declaration, `output: ${schema}`),
    ]),
  ];
}

/** On an edge, `input.x` is easily taken for a var, or for the input of the edge's source. */
function misreadingOf(unit: Unit, read: Read, node: BotNode, name: string): Pick<Finding, "note" | "remedies"> {
  if (read.namespace !== "input") return {};
  const source = node.declaration.name.text;
  const aside = fieldOf(unit, node, "input", name) ? `, not its input, which does have ${name}` : "";
  return {
    note: `On an edge, input is the output of ${source}${aside}.`,
    remedies: () => (unit.vars.has(name) ? readInstead(read, `vars.${name}`) : []),
  };
}

/** What is wrong with the field that a read, at this index of its path, takes from a node's output. */
export function outputFieldFault(unit: Unit, read: Read, node: BotNode, index: number): FieldFault | undefined {
  const name = read.path[index] ?? "";
  const schema = wholeSchemaOf(unit, node, "output");
  const isFixed = node.kind === "await_answers";
  const isFine = isFixed ? ANSWERS.includes(name) : schema ? fieldsOf(schema).has(name) : !lacks(node, "output");
  if (isFine || name.startsWith("_")) return undefined;

  const source = node.declaration.name.text;
  const place = { at: partOfRead(read, index), about: aboutOf(read.passage), ...misreadingOf(unit, read, node, name) };
  const type = () => likelyTypeOf(unit, read);
  if (isFixed) {
    const message = `The output of ${source} has one field, answers, and no ${name}.`;
    return { problem: "no-field", finding: unknownName({ ...place, name, known: ANSWERS, message }) };
  }
  if (schema) {
    return {
      problem: "no-field",
      finding: unknownField({ ...place, name, schema, type, owner: `the output of ${source}` }),
    };
  }
  const message = `${source} has no output schema, so nothing says that it gives ${name}.`;
  const remedies = () => [...(place.remedies?.() ?? []), ...declareOutput(unit, node, `${name}: ${type()}`)];
  return { problem: "no-schema", finding: { ...place, message, remedies } };
}

/** A router passes on what is mapped to it. The input of the entry is whatever the run is launched with. */
function routerFieldFault(unit: Unit, read: Read, router: BotNode): FieldFault | undefined {
  const [name = ""] = read.path;
  if (!knowsAllEdges(unit) || !routerModeOf(router) || router.name === unit.entry || name.startsWith("_"))
    return undefined;
  const mapped = mappedKeysOf(unit, router.name);
  const added = fieldsAddedBy(router);
  if (mapped.has(name) || added.includes(name)) return undefined;
  const finding = unknownName({
    at: partOfRead(read, 0),
    name,
    known: [...mapped, ...added],
    message: `No edge into the router ${router.declaration.name.text} maps ${name}, so it has none to pass on.`,
    about: aboutOf(read.passage),
    ...misreadingOf(unit, read, router, name),
  });
  return { problem: "no-schema", finding };
}

/** What is wrong with each `{{input.f}}` in the `with` of an edge, which reads the output of the edge's source. */
export const mappedFieldFaults = memo((unit: Unit): readonly FieldFault[] =>
  checkedReads(unit, "input").flatMap((read) => {
    const source = read.passage.edge && unit.nodes.get(read.passage.edge.from);
    if (!source) return [];
    return (
      (source.kind === "router" ? routerFieldFault(unit, read, source) : outputFieldFault(unit, read, source, 0)) ?? []
    );
  }),
);
