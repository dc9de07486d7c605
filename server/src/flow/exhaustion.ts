import { query } from "../incremental/query";
import { type BotEdge, isIteration } from "../model/graph";
import { iterationBodyOf } from "../model/loops";
import type { Unit } from "../model/unit";
import { hasKnownEdges, unsureNodesOf } from "./certainty";
import { conditionsOf, fallbackOf, guardOf } from "./guards";
import type { NodeOrigin } from "./origins";
import { commitsOwnWork, writersOf } from "./roles";

/** A loop that goes round for want of a verdict. */
export interface Retry {
  readonly loop: BotEdge;
  readonly verdict: NodeOrigin;
}

/** A verdict that some node of the cycle tests, and without which that node can stay on the cycle. */
function awaitedVerdictOf(unit: Unit, loop: BotEdge, cycle: ReadonlySet<string>): NodeOrigin | undefined {
  const isExit = ({ to }: BotEdge) => !cycle.has(to) && to !== "fail" && unit.signature(to)?.kind !== "fail";
  // If every round comes to the loop's own node, as in a loop over items, only that node's tests can end it sooner.
  const endsSooner = [...cycle].some((name) => name !== loop.from && unit.outgoing(name).some(isExit));
  for (const name of endsSooner ? cycle : [loop.from]) {
    const edges = unit.outgoing(name);
    const staying = name === loop.from ? [loop] : edges.filter((edge) => cycle.has(edge.to) && !isIteration(edge));
    const verdicts = new Set(edges.flatMap((edge) => conditionsOf(unit).get(edge)?.verdicts ?? []));
    for (const verdict of verdicts) {
      if (verdict.kind !== "human" && staying.some((edge) => !guardOf(unit, edge).requires.includes(verdict)))
        return verdict;
    }
  }
  return undefined;
}

function retryOf(unit: Unit, loop: BotEdge): Retry | undefined {
  const cycle = iterationBodyOf(unit, loop);
  const mayKeepWork = (name: string) => {
    const writer = writersOf(unit).get(name);
    return unsureNodesOf(unit).has(name) || (writer !== undefined && commitsOwnWork(unit, writer));
  };
  const verdict = [...cycle].some(mayKeepWork) ? undefined : awaitedVerdictOf(unit, loop, cycle);
  return verdict && { loop, verdict };
}

const MOST_LOOPS_TRIED = 8;

/** The fallbacks that take a run to `done` when its retries are spent, and with them its work. */
export const exhaustionsOf = query((unit: Unit): ReadonlyMap<BotEdge, Retry> => {
  const exhaustions = new Map<BotEdge, Retry>();
  for (const name of new Set(hasKnownEdges(unit) ? unit.incoming("done").map(({ from }) => from) : [])) {
    const fallback = fallbackOf(unit, name);
    if (fallback?.to !== "done") continue;
    const loops = unit.outgoing(name).filter(({ syntax }) => syntax.loop);
    const [retry] = loops.slice(0, MOST_LOOPS_TRIED).flatMap((loop) => retryOf(unit, loop) ?? []);
    if (retry) exhaustions.set(fallback, retry);
  }
  return exhaustions;
});
