import type { BotEdge } from "../../../model/graph";
import { edgesOfIteration, iterationBodyOf } from "../../../model/loops";
import { json } from "../../../model/values/format";
import { isNumber } from "../../../model/values/value";
import type { LoopClause } from "../../../syntax/ast";
import { textAt } from "../../../syntax/properties";
import { capIn } from "../../values/references";
import { LOOP_CROSSINGS } from "../limits";
import type { Test } from "../trace";
import { type LoopState, passageOf, type Strand } from "./strand";

/** An unbounded loop is left when its source's output is the same at this many tests in a row. */
const STALLED_TESTS = 4;

export const isBounded = ({ cap }: LoopClause): boolean => cap.kind !== "word";

/** Why a loop's edge is not taken. Only `cap` is the program's own doing. */
export interface Decline {
  readonly reason: "cap" | "fuel" | "stall" | "guard" | "cut";
  /** Completes "The loop NAME …". */
  readonly words: string;
}

/** A cap that is not a count passes, since it ends the run only if its edge wins. */
export function capTest(strand: Strand, edge: BotEdge, name: string): Test {
  const crossings = BigInt(strand.loop(name).crossings);
  const passes: Test["passes"] = (value) => crossings < (capIn(value) ?? Infinity);
  return { term: strand.cap(edge), passes, passing: [crossings + 1n], failing: [crossings] };
}

/** Tests a loop's edge whose condition holds. Each test counts towards a stall. */
export function declineOf(strand: Strand, edge: BotEdge, loop: LoopClause, cap: Test): Decline | undefined {
  const name = loop.name.text;
  const state = strand.loop(name);
  if (!cap.passes(cap.term.value)) {
    return isBounded(loop)
      ? { reason: "cap", words: `is at its cap of ${capIn(cap.term.value)}` }
      : { reason: "fuel", words: "has spent its fuel" };
  }
  if (!isBounded(loop)) {
    const output = json(strand.outputs.get(edge.from)?.value ?? null);
    const tests = state.stall?.output === output ? state.stall.tests + 1 : 1;
    strand.loops.set(name, { ...state, stall: { output, tests } });
    if (tests >= STALLED_TESTS) return { reason: "stall", words: `stalls, as ${edge.from} keeps giving one output` };
  } else if (state.crossings >= LOOP_CROSSINGS && !strand.run.trace.scenario.loopsToCap.has(name)) {
    return { reason: "cut", words: `is cut short after ${LOOP_CROSSINGS} crossings` };
  }
  return isUnaffordable(strand, edge, loop)
    ? { reason: "guard", words: "is left, as the budget cannot pay for another pass" }
    : undefined;
}

function isUnaffordable(strand: Strand, edge: BotEdge, loop: LoopClause): boolean {
  const { run } = strand;
  const guard = loop.guard?.text ?? textAt(run.unit.workflow, "loop_budget_guard");
  if (strand.isBranch || guard?.toLowerCase() === "off" || run.budget === Infinity) return false;
  const startsInside = () => iterationBodyOf(run.unit, edge).has(run.unit.entry ?? "");
  const then: LoopState["mark"] = strand.loop(loop.name.text).mark ?? (startsInside() ? { used: 0 } : undefined);
  const now = markOf(strand, edge);
  const scale = then?.size && now.size !== undefined ? now.size / then.size : 1;
  const cost = then ? (now.used - then.used) * scale : 0;
  return cost > 0 && run.isShortOf(cost);
}

function markOf(strand: Strand, edge: BotEdge): NonNullable<LoopState["mark"]> {
  const sizedBy = passageOf(edge, "sized_by");
  const size = sizedBy && strand.calculate(sizedBy).value;
  return { used: strand.run.used, size: isNumber(size) ? Number(size) : undefined };
}

/** Moves the counters for an edge that is taken. A loop starts anew when a plain edge enters it from outside. */
export function cross(strand: Strand, edge: BotEdge): void {
  const { unit } = strand.run;
  const { loop, foreach } = edge.syntax;
  if (foreach) strand.positions.set(edgesOfIteration(unit, edge), strand.position(edge) + 1);
  if (loop) {
    const { crossings, latest, stall } = strand.loop(loop.name.text);
    const crossed = { crossings: crossings + 1, latest: strand.outputs.get(edge.from), previous: latest, stall };
    strand.loops.set(loop.name.text, { ...crossed, mark: markOf(strand, edge) });
    return;
  }
  for (const back of unit.incoming(edge.to)) {
    if (!back.syntax.loop || iterationBodyOf(unit, back).has(edge.from)) continue;
    strand.loops.set(back.syntax.loop.name.text, { crossings: 0, mark: markOf(strand, back) });
  }
}
