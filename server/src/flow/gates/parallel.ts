import { ALWAYS, anyOf, NEVER, not } from "../../embedded/summary/values/conditions";
import { type Branch, branchesOf } from "../../model/branches";
import { isEndNode } from "../../model/graph";
import { routerModeOf } from "../../model/routers";
import type { Unit } from "../../model/unit";
import { textAt } from "../../syntax/properties";
import { groupBy } from "../../text/collections";
import { writerNamesOf } from "../roles";
import { landingsOf } from "./landings";
import type { Move } from "./moves";

/** Moves in which parallel branches come one after another. */
export interface Sequence {
  readonly moves: ReadonlyMap<string, readonly Move[]>;
  /** Where a run goes on to when the node fails, in a branch that the join does not insist on. */
  readonly escapes: ReadonlyMap<string, Move>;
}

/** Undefined if branches share nodes, and so cannot be put in order. */
export function inSequence(unit: Unit, alongEdges: Sequence["moves"]): Sequence | undefined {
  const all = branchesOf(unit);
  if (!all) return undefined;
  const moves = new Map(alongEdges);
  const escapes = new Map<string, Move>();
  const isEnd = (name: string) => isEndNode(name) || unit.signature(name)?.kind === "fail";
  const nodesOf = ({ body }: Branch) => [...body].filter((name) => !isEnd(name));
  // A check says nothing of what is written or shipped beside it, so shipping comes first and writing last.
  const rankOf = (branch: Branch) =>
    nodesOf(branch).some((name) => writerNamesOf(unit).has(name))
      ? 2
      : Number(!nodesOf(branch).some((name) => landingsOf(unit).has(name)));

  for (const [router, own] of groupBy(all, (branch) => branch.router)) {
    const mode = routerModeOf(router);
    const branches = own.filter((branch) => nodesOf(branch).length > 0).sort((a, b) => rankOf(a) - rankOf(b));
    if (mode === "llm" || branches.length === 0) continue;
    const members = branches.flatMap(nodesOf);
    if (new Set([router.name, ...members]).size <= members.length) return undefined;
    const join = own[0].join ?? "done";
    const goesOn = textAt(unit.nodes.get(join), "await") === "best_effort";
    const launchOf = ({ head }: Branch) => unit.outgoing(router.name).find(({ to }) => to === head);

    const [first] = branches as [Branch];
    const start: Move = { from: router.name, to: first.head, edge: launchOf(first), when: ALWAYS, spent: [] };
    const noItems = mode === "fan_out_each" ? [{ ...start, to: join, edge: undefined, skipped: members }] : [];
    moves.set(router.name, [start, ...noItems]);
    for (const [index, branch] of branches.entries()) {
      const next = branches[index + 1];
      const onward = { to: next?.head ?? join, launch: next && launchOf(next) };
      const failure = { ...onward, skipped: nodesOf(branch) };
      for (const from of failure.skipped) {
        const written = alongEdges.get(from) ?? [];
        const redirected = written.flatMap((move): Move[] => {
          if (move.to === join || move.to === "done")
            return [{ ...move, ...onward }, ...(move.to === "done" && !next && join !== "done" ? [move] : [])];
          return [goesOn && isEnd(move.to) ? { ...move, ...failure } : move];
        });
        const stuck = not(anyOf(written.map(({ when }) => when)));
        moves.set(
          from,
          goesOn && stuck !== NEVER ? [...redirected, { from, when: stuck, spent: [], ...failure }] : redirected,
        );
        if (goesOn) escapes.set(from, { from, when: ALWAYS, spent: [], ...failure });
      }
    }
  }
  return { moves, escapes };
}
