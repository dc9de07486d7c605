import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import type { Location } from "../../text/site";
import { count, listOf } from "../../text/words";
import type { Place } from "../report";
import { visitedIn } from "./pass-reports";
import type { Reservation } from "./report";
import { type Walk, withChildren } from "./trace";

const MOST_NODES_NAMED = 5;

/** The errors of `check`, but for those that concern only nodes and edges which no walk came to. */
function errorsMetBy(snapshot: Snapshot, walks: readonly Walk[]): Diagnostic[] {
  const traces = walks.flatMap(withChildren).map(({ trace }) => trace);
  const walked = new Set(
    traces.flatMap(({ program, visits, decisions, edges }) => [
      ...visits.map(({ node }) => program.unit.nodes.get(node)),
      ...decisions.flatMap(({ gates }) => gates.map(({ edge }) => edge)),
      ...edges,
    ]),
  );
  const mains = new Set(traces.map(({ program }) => program.unit.main.path));
  return [...new Set([...mains].flatMap((main) => snapshot.filesReportedWith(main)))]
    .flatMap((path) => snapshot.diagnostics(path))
    .filter(({ severity, unit }) => severity === "error" && unit !== undefined)
    .filter(({ about }) => about.length === 0 || about.some((subject) => walked.has(subject)));
}

/** What the engine's own verdict does not count, and a user must know before paying for a run. A replay walks one path only. */
export function reservationsOf(
  walks: readonly Walk[],
  placeOf: (location: Location) => Place,
  isReplay: boolean,
): Reservation[] {
  const { snapshot, unit } = walks[0]?.trace.program ?? {};
  if (!snapshot || !unit) return [];
  const reservations: Reservation[] = [];
  const errors = errorsMetBy(snapshot, walks).map(({ code, message, location }) => ({
    code,
    message,
    ...placeOf(location),
  }));
  if (errors.length > 0) {
    const summary = `check finds ${count(errors.length, "error")} in what was walked`;
    reservations.push({ kind: "check_errors", summary, errors });
  }
  if (!walks.some(({ ending }) => ending.end === "finished")) {
    reservations.push({
      kind: "never_done",
      summary: isReplay ? "the path does not reach done" : "no path reaches done",
    });
  }
  const visited = visitedIn(walks);
  const unreached = [...unit.nodes.keys()].filter((name) => !visited.has(name));
  if (unreached.length > 0 && !isReplay) {
    const nodes = unreached.length > MOST_NODES_NAMED ? count(unreached.length, "node") : listOf(unreached);
    const summary = `${nodes} ${unreached.length === 1 ? "was" : "were"} not reached`;
    reservations.push({ kind: "unreached_nodes", summary });
  }
  return reservations;
}
