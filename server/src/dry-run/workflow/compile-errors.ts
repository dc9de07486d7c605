import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import type { Unit } from "../../model/unit";

/** What keeps the engine from running a bot. One that config or a comment has silenced or lowered does not count. */
export const compileErrorsOf = (snapshot: Snapshot, unit: Unit): Diagnostic[] =>
  snapshot
    .filesReportedWith(unit.main.path)
    .flatMap((path) => snapshot.diagnostics(path))
    .filter(({ severity, engine }) => severity === "error" && engine.some((verdict) => verdict.severity === "error"));
