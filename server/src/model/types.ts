import { query } from "../incremental/query";
import type { Property, SettingDeclaration } from "../syntax/ast";
import { textAt, textOf } from "../syntax/properties";
import type { BotNode, Signature } from "./graph";
import type { Unit } from "./unit";

const TYPE_NAMES = ["string", "bool", "int", "float", "json", "string[]", "file"] as const;
export type TypeName = (typeof TYPE_NAMES)[number];

/** A var, or a field of a schema. */
export interface Slot {
  readonly name: string;
  /** Absent while it is half typed or misspelt. */
  readonly type?: TypeName;
  /** The words of its `[enum: …]`. */
  readonly values?: readonly string[];
  readonly declaration: Property;
}

export const slotOf = query((declaration: Property): Slot => ({
  name: declaration.key.text,
  type: TYPE_NAMES.find((name) => name === textOf(declaration.value)),
  values: declaration.constraints
    .find(({ keyword }) => keyword.text === "enum")
    ?.values.flatMap((value) => textOf(value) ?? []),
  declaration,
}));

export const fieldsOf = query(
  (schema: SettingDeclaration): ReadonlyMap<string, Slot> =>
    new Map(schema.properties.map((field) => [field.key.text, slotOf(field)])),
);

/** Undefined if the node names no schema, or one that is not declared. */
export function schemaOf(
  unit: Unit,
  node: BotNode | Signature | undefined,
  side: "input" | "output",
): SettingDeclaration | undefined {
  const name = node && ("properties" in node ? textAt(node, side) : node[side]);
  return name === undefined ? undefined : unit.schemas.get(name);
}

export function fieldOf(
  unit: Unit,
  node: BotNode | Signature | undefined,
  side: "input" | "output",
  name: string | undefined,
): Slot | undefined {
  const schema = schemaOf(unit, node, side);
  return schema && name !== undefined ? fieldsOf(schema).get(name) : undefined;
}

export function varOf(unit: Unit, name: string | undefined): Slot | undefined {
  const declaration = name === undefined ? undefined : unit.vars.get(name);
  return declaration && slotOf(declaration);
}

/** The vars that the engine reads or sets itself. */
export const ENGINE_VARS = ["workspace_dir", "review_mode", "mono_family", "plan_review", "llm_families"];
