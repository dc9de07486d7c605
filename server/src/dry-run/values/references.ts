import type { BotEdge } from "../../model/graph";
import { foreachNamed } from "../../model/loops";
import type { Scope } from "../../model/passages";
import { iterationsOf, type Path, typeNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { conform, convertText } from "../../model/values/convert";
import { drill, type Value, wholeNumber } from "../../model/values/value";
import type { Resolved } from "../../render/rendering";
import { textAt } from "../../syntax/properties";
import type { ValueSources } from "./given";
import { attachmentValue, runValue, secretValue } from "./stand-ins";

// How the engine resolves a reference, whatever has run so far. The dry runs of a node and of a workflow share it.

/** What the engine looks up for a path in this place. Undefined if it has no value there. */
export function pathLookedUp({ place, field }: Scope, written: Path): Path | undefined {
  const { namespace, path } = written;
  const [name = "", member] = path;
  switch (namespace) {
    case "vars":
    case "input":
    case "artifacts":
      return place === "mapping" ? { namespace, path: path.slice(0, 1) } : written;
    case "secrets":
      return place === "mapping" ? undefined : written;
    case "attachments":
      return place === "mapping" ? undefined : { namespace, path: [name, member ?? "path"] };
    case "each":
      return place === "collection" ? undefined : written;
    case "loop":
      return field === "cap" && member === "max" ? undefined : written;
    default:
      return written;
  }
}

/** What the user gave for a member of `attachments`, `run`, `loop` or `each`, or else what stands in for it. */
export function suppliedValue(unit: Unit, { given }: ValueSources, scope: Scope, read: Path): Resolved | undefined {
  const { namespace, path } = read;
  const [name = "", member] = path;
  if (namespace === "secrets") return secretValue(unit, name);
  if (namespace !== "attachments" && namespace !== "run" && namespace !== "loop" && namespace !== "each")
    return undefined;
  const value = drill(given[namespace], path);
  if (value !== undefined)
    return { value: conform(value, typeNamedBy(unit, scope, read) ?? "json") ?? value, from: "given" };
  if (namespace === "run") return runValue(unit, path.join("."));
  return namespace === "attachments" ? attachmentValue(unit, name, member) : undefined;
}

/** The edge that `loop.NAME` or `each.NAME` is about. */
export const iterationEdgeOf = (
  unit: Unit,
  scope: Scope,
  { namespace, path: [name = ""] }: Path,
): BotEdge | undefined =>
  namespace === "each"
    ? foreachNamed(unit, name, (scope.edge ?? scope.node)?.instance)
    : iterationsOf(unit).loop.get(name)?.[0];

/** Before a loop has a `previous_output`, a body or a prompt gets empty text for it. */
export const isEmptyWhenAbsent = ({ place }: Scope, { namespace, path }: Path): boolean =>
  namespace === "loop" && path[1] === "previous_output" && (place === "tool-body" || place === "prompt");

/** `budget.max_iterations`. */
export const budgetOf = (unit: Unit): number => Number(textAt(unit.workflow, "budget", "max_iterations")) || Infinity;

/** The cap of a bounded loop, or the fuel of an unbounded one, where no template or expression gives it. */
export function literalCapOf(unit: Unit, { syntax: { loop } }: BotEdge): Value {
  return loop?.cap.kind === "number" ? loop.cap.value : (loop?.fuel?.value ?? budgetOf(unit));
}

/** The number of crossings that a cap allows. Undefined if it is not a count. */
export function capIn(value: Value | undefined): bigint | undefined {
  const cap = wholeNumber(typeof value === "string" ? convertText(value, "int") : value);
  return cap !== undefined && cap >= 0n ? cap : undefined;
}
