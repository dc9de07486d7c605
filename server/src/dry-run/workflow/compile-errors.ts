import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import type { Unit } from "../../model/unit";
import { ENGINE_MODELLED } from "../../syntax/language";
import { MAY_BE_NEWER } from "../../syntax/newer";
import { sourceOf } from "../../text/site";
import { excerpt, listOf } from "../../text/words";

/** One that config or a comment has silenced or lowered does not count. */
const engineErrorsOf = (snapshot: Snapshot, unit: Unit): Diagnostic[] =>
  snapshot
    .filesReportedWith(unit.main.path)
    .flatMap((path) => snapshot.diagnostics(path))
    .filter(({ severity, engine }) => severity === "error" && engine.some((verdict) => verdict.severity === "error"));

const isUnknownProperty = ({ code, message }: Diagnostic) => code === "E012" && message.includes(MAY_BE_NEWER);

/** What keeps the engine from running a bot. A property that a newer engine may know does not. */
export const compileErrorsOf = (snapshot: Snapshot, unit: Unit): Diagnostic[] =>
  engineErrorsOf(snapshot, unit).filter((error) => !isUnknownProperty(error));

/** A sentence, with a space after it, on the properties that a dry run goes on without. Empty if there are none. */
export function ignoredProperties(snapshot: Snapshot, unit: Unit): string {
  const unknown = engineErrorsOf(snapshot, unit).filter(isUnknownProperty);
  const names = [...new Set(unknown.map(({ site }) => excerpt(sourceOf(site))))];
  return names.length > 0 ? `The walk ignored ${listOf(names)}, which ${ENGINE_MODELLED} refuses as unknown. ` : "";
}
