import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import type { Property } from "../../syntax/ast";
import { propertyOf, textAt, textOf } from "../../syntax/properties";

/** The `sandbox:` of the node and of the workflow, the nearer first. */
const sandboxesOf = (unit: Unit, { node }: ToolBody): Property[] =>
  [node, unit.settings].flatMap((holder) => propertyOf(holder, "sandbox") ?? []);

export function isSandboxed(unit: Unit, body: ToolBody): boolean {
  const [nearest] = sandboxesOf(unit, body);
  return nearest !== undefined && (textOf(nearest.value) ?? textAt(nearest, "mode")) !== "none";
}

export const sandboxSets = (unit: Unit, body: ToolBody, name: string): boolean =>
  sandboxesOf(unit, body).some((sandbox) => propertyOf(sandbox, "env", name) !== undefined);
