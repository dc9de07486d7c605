import { isObject, type Value, type ValueObject } from "../../model/values/value";
import type { Environment } from "../../render/rendering";
import type { ProgramAnswer } from "../../shell/types";

/** The namespaces whose values a user may give. A secret is not among them: a dry run never holds one. */
export const GIVEN_NAMESPACES = [
  "vars",
  "input",
  "outputs",
  "artifacts",
  "attachments",
  "loop",
  "each",
  "run",
] as const;
export type GivenNamespace = (typeof GIVEN_NAMESPACES)[number];

/** What the user gave, in a values file, in flags or in a request. A var's text is not yet expanded or converted. */
export interface GivenValues extends Readonly<Record<GivenNamespace, ValueObject>> {
  readonly env: Environment;
  readonly commands: ReadonlyMap<string, ProgramAnswer>;
  /** The run's folder. */
  readonly workspace?: string;
}

/** The sources of a dry run's values. */
export interface ValueSources {
  readonly given: GivenValues;
  readonly preset?: string;
  /** Whether a value that nothing gives is made up from its declared type. */
  readonly invent: boolean;
}

/** One source of values: a file, or the flags. */
export interface ValueLayer extends Partial<GivenValues> {
  readonly preset?: string;
  readonly invent?: boolean;
}

/** The last preset that is named wins, and any layer can forbid invented values. */
export const sourcesOf = (...layers: readonly ValueLayer[]): ValueSources => ({
  given: layered(...layers),
  preset: layers.findLast(({ preset }) => preset !== undefined)?.preset,
  invent: layers.every(({ invent }) => invent !== false),
});

/** Lays sets of values over each other, the later winning. Outputs and the like are merged field by field. */
export function layered(...layers: readonly Partial<GivenValues>[]): GivenValues {
  const flat = <Item>(pick: (layer: Partial<GivenValues>) => ReadonlyMap<string, Item> | undefined) =>
    new Map(layers.flatMap((layer) => [...(pick(layer) ?? [])]));
  const nested = (namespace: GivenNamespace) => {
    const merged = new Map<string, Value>();
    for (const [name, value] of layers.flatMap((layer) => [...(layer[namespace] ?? [])])) {
      const below = merged.get(name);
      merged.set(name, isObject(below) && isObject(value) ? new Map([...below, ...value]) : value);
    }
    return merged;
  };
  return {
    vars: flat((layer) => layer.vars),
    input: flat((layer) => layer.input),
    run: flat((layer) => layer.run),
    env: flat((layer) => layer.env),
    commands: flat((layer) => layer.commands),
    outputs: nested("outputs"),
    artifacts: nested("artifacts"),
    attachments: nested("attachments"),
    loop: nested("loop"),
    each: nested("each"),
    workspace: layers.findLast((layer) => layer.workspace !== undefined)?.workspace,
  };
}
