import { ALWAYS, NEVER } from "../../embedded/summary/values/conditions";
import type { Unit } from "../../model/unit";
import { listOf } from "../../text/words";
import { ownNameOf } from "../roles";
import type { Conduct } from "./conduct";
import { checkNeededBy } from "./grades";
import type { Stance } from "./explorer";
import { commitNamesOf, discardsOf, type Landing } from "./landings";
import { type Gates, gatesOf, type Step, type Way } from "./ways";

const LANDS: Readonly<Record<Exclude<Landing, "ends">, string>> = {
  commits: "commits",
  pushes: "pushes",
  merges: "merges",
  proposes: "opens a pull request",
  publishes: "publishes the work",
};

export const verdictNamesOf = ({ verdicts }: Conduct): string[] => [
  ...new Set(verdicts.flatMap(({ fields }) => fields.map(({ name }) => name))),
];

/** The check whose verdict a step needs, where that has not run since the writer. */
export function staleCheckAt(gates: Gates, { writer, after }: Way, index: number): string | undefined {
  const edge = after[index]?.move.edge;
  const tool = edge && gates.writers.has(writer) ? checkNeededBy(gates, edge) : undefined;
  return after.slice(0, index + 1).some(({ move }) => move.from === tool) ? undefined : tool;
}

/** Whether the way is still open if one node on it answers otherwise. */
function isOpenWith({ explorer, start }: Gates, { before, after }: Way, changed: Step, stance: Stance): boolean {
  let state = (before[0] ?? after[0])?.move.from === start.node ? start.state : ALWAYS;
  for (const step of [...before, ...after]) {
    const arrival = { node: step.move.from, state };
    const escapes = explorer.sequence.escapes.get(arrival.node) === step.move;
    state = explorer.cross(step.move, escapes ? state : explorer.run(arrival, step === changed ? stance : step.stance));
  }
  return state !== NEVER;
}

/** The check that lets work pass only because it was skipped. */
export const skippedCheckOn = (gates: Gates, way: Way): string | undefined =>
  way.after.find((step) => isSkipped(gates, way, step))?.move.from;

const isSkipped = (gates: Gates, way: Way, step: Step) =>
  gates.explorer.conducts.get(step.move.from)?.judge === "check" &&
  step.stance === "objecting" &&
  !isOpenWith(gates, way, step, "failed");

function answerAt(unit: Unit, gates: Gates, way: Way, step: Step): string | undefined {
  const { from } = step.move;
  const [conduct, name] = [gates.explorer.conducts.get(from), ownNameOf(unit, from)];
  if (commitNamesOf(unit).has(from) && !conduct?.judge) return `${name} commits`;
  if (!conduct?.judge)
    return discardsOf(unit).has(from) ? `${name} may undo the work, with ${discardsOf(unit).get(from)}` : undefined;
  if (conduct.judge === "check") {
    if (isSkipped(gates, way, step)) return `${name} passes without running its check`;
    if (!conduct.runsKnownCheck) return `${name} finds fault`;
    const isNoticed = conduct.objecting === NEVER || conduct.verdicts.length > 0;
    return `${conduct.check} fails in ${name}${isNoticed ? "" : ", which succeeds anyway"}`;
  }
  if (step.stance !== "any") return gates.writers.has(from) ? undefined : `${name} says no`;
  if (isOpenWith(gates, way, step, "objecting"))
    return conduct.judge === "person" ? `${name} does not stop it` : undefined;
  if (gates.writers.has(from)) return `it vouches for itself with ${listOf(verdictNamesOf(conduct))}`;
  return `${ownNameOf(unit, conduct.speaker ?? from)} says yes`;
}

const MOST_EVENTS = 8;

/** How bad work lands, in the author's names: "mender edits after suite ran; gate reads the old result; ship pushes". */
export function storyOf(unit: Unit, way: Way): string {
  const gates = gatesOf(unit) as Gates;
  const own = (name: string) => ownNameOf(unit, name);
  const stale = way.after.map((_, index) => staleCheckAt(gates, way, index));
  const old = stale.find(Boolean);
  const events = way.after.flatMap((step, index) => {
    const { from, spent, skipped, edge } = step.move;
    const loops = [...new Set(spent.map(({ syntax }) => syntax.loop?.name.text ?? ""))];
    return [
      answerAt(unit, gates, way, step),
      old && stale.indexOf(old) === index ? `${own(from)} reads the old result` : undefined,
      loops.length > 0
        ? `${listOf(loops)} ${loops.length > 1 ? "are" : "is"} spent, and ${own(from)} goes on`
        : undefined,
      skipped &&
        (edge || skipped.includes(from) ? "the join goes on without that branch" : `${own(from)} has no items`),
    ].filter((event) => event !== undefined);
  });
  const landing = gates.explorer.landings.get(way.landing) ?? "ends";
  const { check, speaker } = gates.explorer.conducts.get(way.landing) ?? {};
  return [
    ...(gates.writers.has(way.writer) ? [`${own(way.writer)} edits${old ? ` after ${own(old)} ran` : ""}`] : []),
    ...(events.length > MOST_EVENTS ? [...events.slice(0, 3), "…", ...events.slice(-4)] : events),
    ...(speaker ? [`${own(speaker)} says yes`] : []),
    landing === "ends"
      ? "the run ends as a success"
      : `${own(way.landing)} ${LANDS[landing]}${check ? ` although ${check} fails` : ""}`,
  ].join("; ");
}
