import type { Property, SettingDeclaration } from "../syntax/ast";
import { linesOf, propertyOf, segmentsOf, textAt, textOf } from "../syntax/properties";
import { nodeNamedBy } from "./resolve";
import type { Unit } from "./unit";

export const portsOf = (contract: SettingDeclaration | undefined, side: "input" | "output"): readonly Property[] =>
  linesOf(propertyOf(contract, `${side}s`));

export const portType = (port: Property): string => textOf(port.value) ?? "";

/** The contract that the workflow names. */
export const keptContract = (unit: Unit): SettingDeclaration | undefined =>
  unit.named("contract").get(textAt(unit.settings, "contract") ?? "");

/** What an output's `from:` names. The node is absent if it is not declared. */
export function producerOf(unit: Unit, port: Property) {
  const from = propertyOf(port, "from")?.value;
  if (from?.kind !== "word") return undefined;
  const segments = segmentsOf(from);
  const { node, parts } = nodeNamedBy(
    unit,
    {},
    segments.map(({ text }) => text),
  );
  return { from, node, head: segments[0] ?? from, rest: segments.slice(parts) };
}
