import { allOf, ALWAYS, and, type Condition, NEVER, not } from "../../embedded/summary/values/conditions";
import { query } from "../../incremental/query";
import type { BotEdge } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { hasKnownEdges } from "../certainty";
import { guardOf } from "../guards";
import { blindCommitsOf, examinersOf, readsOnlyVars, unseenGatesOf } from "../landing";
import { comesFrom } from "../origins";
import { search } from "../routes";
import type { Conduct } from "./conduct";
import type { Arrival, Policy, Stance } from "./explorer";
import { checkNeededBy } from "./grades";
import { discardsOf } from "./landings";
import { unlessTooComplex } from "./logic";
import type { Move } from "./moves";
import { canMove, invertedMoveAt } from "./objections";
import { type Question, questionsIn, raising, whenValue } from "./questions";
import { atWriters, CHECKS_FAIL, followingWork, type Gates, gatesOf, type Way, wayTo } from "./ways";

// Gates that the author wrote and that do not hold, each with the way by which bad work gets through.

export interface Fault {
  /** The edge that lets the work through. */
  readonly edge: BotEdge;
  /** The check, or the model, whose answer is at stake. */
  readonly judge: string;
  readonly way: Way;
}

const faultsBy = <Found>(find: (unit: Unit, gates: Gates) => Found[]) =>
  query((unit: Unit): readonly Found[] => {
    const gates = hasKnownEdges(unit) ? gatesOf(unit) : undefined;
    return (gates && unlessTooComplex(() => find(unit, gates))) ?? [];
  });

const startsIn = (gates: Gates) => (gates.writers.size > 0 ? atWriters(gates) : [gates.start]);

/** Checks fail and models say anything, but for the stances given. It stops where we cannot see what happens. */
function badWork(unit: Unit, gates: Gates, stances: ReadonlyMap<string, Stance | undefined> = new Map()): Policy {
  const { stanceOf } = followingWork(gates, CHECKS_FAIL);
  return {
    stanceOf: (name, isStart) =>
      stances.has(name) && (isStart || !gates.writers.has(name))
        ? stances.get(name)
        : unseenGatesOf(unit).has(name) && gates.explorer.conducts.get(name)?.judge !== "check"
          ? undefined
          : stanceOf(name, isStart),
    crosses: ({ skipped }) => !skipped,
  };
}

/** A way on which some node is passed, and then a move is made. */
function wayAcross(
  gates: Gates,
  starts: readonly Arrival[],
  policy: Policy,
  across: Move,
  via?: string,
): Way | undefined {
  const { explorer, writers } = gates;
  const reach = (from: readonly Arrival[], node: string) =>
    [...from, ...explorer.explore(from, policy).arrivals.filter((one) => !writers.has(one.node))].filter(
      (one) => one.node === node,
    );
  // In a parallel branch, the same edge may lead on to the next branch.
  const moves = explorer.sequence.moves
    .get(across.from)
    ?.filter(({ edge, when }) => edge === across.edge && when === across.when);
  const crossed = reach(via === undefined ? starts : reach(starts, via), across.from).flatMap((previous): Arrival[] => {
    const stance = policy.stanceOf(previous.node, true);
    return (moves ?? []).flatMap((move) => {
      const state = stance && !writers.has(move.to) ? explorer.cross(move, explorer.run(previous, stance)) : NEVER;
      return state === NEVER ? [] : { node: move.to, state, previous, move, stance };
    });
  });
  const [landing] = explorer.explore(crossed, policy).landed;
  return landing && wayTo(gates, landing);
}

/** The moves of the nodes whose conditions read some of the questions. */
function movesReading(gates: Gates, questions: readonly Question[]): (Move & { edge: BotEdge })[] {
  return [...new Set(questions.flatMap((question) => readersIn(gates).get(question) ?? []))]
    .flatMap((node) => gates.explorer.logic.moves.get(node) ?? [])
    .filter((move): move is Move & { edge: BotEdge } => move.edge !== undefined);
}

const readersIn = query(({ explorer: { logic } }: Gates) => {
  const readers = new Map<Question, string[]>();
  for (const [node, moves] of logic.moves) {
    for (const question of new Set(moves.flatMap(({ when }) => questionsIn(logic, logic.expanded(when)))))
      readers.set(question, [...(readers.get(question) ?? []), node]);
  }
  return readers;
});

const checksIn = ({ explorer }: Gates) => [...explorer.conducts].filter(([, { judge }]) => judge === "check");

/** A bool whose `true` is the objection, such as `needs_input`, claims nothing. */
function isClaim({ objections }: Gates, question: Question): boolean {
  const isBool = question.fields[0]?.slot?.type === "bool";
  return !isBool || objections.byQuestion.get(question) !== whenValue(question, (value) => value === true);
}

export const selfReportsOf = faultsBy((unit, gates): (Fault & { field: string })[] => {
  const { logic, conducts } = gates.explorer;
  const holdsBack = ({ judge, objecting, verdicts }: Conduct) =>
    judge !== undefined &&
    (judge !== "check" || objecting === NEVER || verdicts.some((one) => gates.objections.byQuestion.has(one)));
  const judges = new Map(
    [...conducts]
      .filter(([name, one]) => holdsBack(one) && !gates.writers.has(name))
      .map(([name]) => [name, undefined]),
  );
  return [...gates.writers].flatMap((writer) =>
    (conducts.get(writer)?.verdicts ?? []).flatMap((claim) => {
      const objection = gates.objections.byQuestion.get(claim);
      if (!objection || !isClaim(gates, claim) || gates.objections.inverted.has(claim)) return [];
      return movesReading(gates, [claim]).flatMap((move) => {
        const isOwn = guardOf(unit, move.edge).origins.every(
          (origin) => origin.kind === "var" || comesFrom(origin, { name: writer }),
        );
        if (!isOwn || move.spent.length > 0 || canMove(logic, move, objection)) return [];
        const way = wayAcross(gates, gates.reached.get(writer) ?? [], badWork(unit, gates, judges), move);
        return way ? { edge: move.edge, judge: writer, way, field: claim.fields[0]?.name ?? "" } : [];
      });
    }),
  );
});

/** A writer's work reaches a commit tool, and lands, with nothing that looks at it. */
export const uncheckedCommitsOf = faultsBy((unit, gates): (Omit<Fault, "judge"> & { tool: string })[] => {
  const { explorer } = gates;
  const { moves, escapes } = explorer.sequence;
  const commits = new Set(blindCommitsOf(unit));
  const open = followingWork(gates, { model: "objecting" });
  const isDispensable = (name: string) => escapes.has(name) && explorer.conducts.get(name)?.judge === "check";
  const unexamined = {
    stanceOf: (name: string, isStart: boolean): Stance | undefined =>
      isDispensable(name)
        ? "objecting"
        : !isStart && (commits.has(name) || examinersOf(unit).has(name))
          ? undefined
          : open.stanceOf(name, isStart),
    crosses: (move: Move) =>
      move.skipped ? move === escapes.get(move.from) : !move.edge || readsOnlyVars(unit, move.edge),
  };
  // A commit stays, whoever writes after it.
  const afterwards: Policy = { stanceOf: (name) => open.stanceOf(name, true) };
  const starts = commits.size > 0 ? atWriters(gates) : [];
  const left = [
    ...starts,
    ...explorer.explore(starts, unexamined).arrivals.filter(({ node }) => unexamined.stanceOf(node, false)),
  ];
  return left.flatMap((previous) => {
    const stance = unexamined.stanceOf(previous.node, true) ?? "any";
    const escape = isDispensable(previous.node) ? escapes.get(previous.node) : undefined;
    return [...(moves.get(previous.node) ?? []), ...(escape ? [escape] : [])].flatMap((move) => {
      const edge = move.launch ?? move.edge ?? unit.outgoing(move.from)[0];
      if (!edge || !commits.has(move.to) || !unexamined.crosses(move)) return [];
      const state = explorer.cross(move, move === escape ? previous.state : explorer.run(previous, stance));
      const [landing] =
        state === NEVER ? [] : explorer.explore([{ node: move.to, state, previous, move, stance }], afterwards).landed;
      return landing ? { edge, tool: move.to, way: wayTo(gates, landing, move) } : [];
    });
  });
});

/** An edge needs a check's pass, and gets one from before the last writer. */
export const staleVerdictsOf = faultsBy((unit, gates): Fault[] => {
  const afterWork = unit.descendants(gates.writers);
  return checksIn(gates).flatMap(([tool, { verdicts }]) => {
    const moves = afterWork.has(tool) ? movesReading(gates, verdicts) : [];
    const policy = badWork(unit, gates, new Map([[tool, undefined]]));
    return moves.flatMap((move) => {
      if (move.from === tool || checkNeededBy(gates, move.edge) !== tool) return [];
      const passes = (name: string) => name !== tool && !gates.writers.has(name);
      const before = [
        move.from,
        ...(passes(move.from) ? search(unit, [move.from], { backwards: true, passes }).keys() : []),
      ];
      return before.flatMap((writer) => {
        const way = gates.writers.has(writer)
          ? wayAcross(gates, gates.reached.get(writer) ?? [], policy, move)
          : undefined;
        return way ? { edge: move.edge, judge: tool, way } : [];
      });
    });
  });
});

export interface Inversion extends Fault {
  /** Absent where a known check tells the direction, and not a name. */
  readonly field?: string;
  /** The tool itself succeeds only when its check fails. */
  readonly byStatus?: boolean;
}

export const inversionsOf = faultsBy((unit, gates): Inversion[] => {
  const { logic } = gates.explorer;
  const found = (judge: string, move: Move | undefined, more: Partial<Inversion>): Inversion[] => {
    const policy = badWork(unit, gates, new Map([[judge, more.field ? "any" : "failed"]]));
    const way = move && wayAcross(gates, startsIn(gates), policy, move, judge);
    return way && move.edge ? [{ edge: move.edge, judge, way, ...more }] : [];
  };
  const proven = checksIn(gates).flatMap(([tool, { passed, failed, verdicts, runsKnownCheck }]) => {
    if (!runsKnownCheck || failed === NEVER) return [];
    if (passed === NEVER)
      return (logic.moves.get(tool) ?? []).flatMap((move) => found(tool, move, { byStatus: true })).slice(0, 1);
    const nodes = new Set(movesReading(gates, verdicts).map(({ from }) => from));
    return gates.objections.decisions
      .filter(({ node }) => nodes.has(node))
      .flatMap((decision) => found(tool, invertedMoveAt(logic, decision, passed, failed), {}));
  });
  const suspected = [...gates.objections.inverted].flatMap(([question, decision]) => {
    const [{ node = "", name = "" } = {}] = question.fields;
    const conduct = gates.explorer.conducts.get(node);
    const isProven = conduct?.judge === "check" && !conduct.trusted.includes(question) && conduct.runsKnownCheck;
    if (!conduct?.verdicts.includes(question) || isProven) return [];
    const bad = gates.objections.byQuestion.get(question) ?? NEVER;
    return found(
      node,
      invertedMoveAt(
        logic,
        decision,
        whenValue(question, (value) => value === true),
        bad,
      ),
      { field: name },
    );
  });
  return [...proven, ...suspected];
});

export interface Bypass extends Fault {
  /** A model's yes stands in for the check; a loop is spent; or failed work simply goes on. */
  readonly by: "model" | "spent-loop" | "edge";
  readonly isAlsoForGoodWork: boolean;
}

/** Work ships although its check has failed, and no var or person chose that. */
export const bypassesOf = faultsBy((unit, gates): Bypass[] => {
  const { logic, conducts, landings } = gates.explorer;
  const inverted = new Set(inversionsOf(unit).map(({ judge }) => judge));
  const discarding = discardsOf(unit);
  const asked = (move: Move) => questionsIn(logic, logic.expanded(move.when));
  const modelsObject = (move: Move) =>
    allOf(
      [...new Set(asked(move).map(({ fields }) => conducts.get(fields[0]?.node ?? "")))].flatMap((one) =>
        one?.judge === "model" ? one.objecting : [],
      ),
    );
  const restsOnVar = (move: Move, bad: Condition) =>
    asked(move).some(
      ({ fields, outcomes }) =>
        fields[0]?.side === "var" && outcomes.some(({ when }) => !canMove(logic, move, and(bad, when))),
    );
  const reachOf = (name: string) =>
    new Set([
      name,
      ...(gates.writers.has(name) ? [] : search(unit, [name], { passes: (next) => !gates.writers.has(next) }).keys()),
    ]);
  const isForPerson = (landing: string) =>
    [...reachOf(landing)].some((name) => /^(?:proposes|publishes)$/.test(landings.get(name) ?? ""));

  return checksIn(gates).flatMap(([tool, { failed, verdicts }]) => {
    const raised = (questions: readonly Question[]) =>
      questions.flatMap((question) => gates.objections.byQuestion.get(question) ?? []);
    const fails = raising(failed, raised(verdicts));
    const moves = inverted.has(tool) || failed === NEVER ? [] : movesReading(gates, verdicts);
    return moves.flatMap((move): Bypass[] => {
      const strict = raising(ALWAYS, raised(asked(move).filter(({ fields }) => fields[0]?.side === "var")));
      const bad = and(fails, strict);
      if (!canMove(logic, move, bad) || restsOnVar(move, fails)) return [];
      const siblings = moves.filter(({ from, spent }) => from === move.from && spent.length === 0);
      const good = siblings.filter((one) => !canMove(logic, one, bad) && canMove(logic, one, not(fails)));
      const needsModel = move.spent.length === 0 && !canMove(logic, move, and(bad, modelsObject(move)));
      const isOverride =
        needsModel &&
        asked(move).some((one) => verdicts.includes(one)) &&
        canMove(logic, move, and(not(fails), strict));
      if (!isOverride && good.length === 0) return [];

      const base = badWork(unit, gates, new Map([[tool, "failed"]]));
      const sharesTarget = isOverride || good.some(({ to }) => to === move.to);
      const policy: Policy = {
        stanceOf: (name, isStart) =>
          discarding.has(name) && !landings.has(name) && name !== tool ? undefined : base.stanceOf(name, isStart),
        crosses: (next) =>
          !next.skipped && (sharesTarget || !asked(next).some(({ fields }) => fields[0]?.side === "var")),
      };
      const way = wayAcross(gates, startsIn(gates), policy, move, tool);
      if (!way) return [];
      const shipper =
        way.landing !== "done" ? way.landing : blindCommitsOf(unit).includes(move.to) ? move.to : undefined;
      const ships = shipper !== undefined && !isForPerson(shipper) && good.some(({ to }) => reachOf(to).has(shipper));
      const by = isOverride ? "model" : move.spent.length > 0 ? "spent-loop" : "edge";
      const isAlsoForGoodWork = isOverride || good.some(({ edge }) => edge === move.edge);
      return isOverride || ships ? [{ edge: move.edge, judge: tool, way, by, isAlsoForGoodWork }] : [];
    });
  });
});

/** A way on which bad work takes an edge, for a finding that rests on other grounds. */
export function wayBy(unit: Unit, edge: BotEdge, via?: string, { spent = false } = {}): Way | undefined {
  const gates = gatesOf(unit);
  const moves = gates?.explorer.logic.moves
    .get(edge.from)
    ?.filter((move) => move.edge === edge && move.spent.length > 0 === spent);
  const [move] = moves ?? [];
  const policy = gates && followingWork(gates, spent ? { ...CHECKS_FAIL, model: "objecting" } : CHECKS_FAIL);
  return gates && move && policy && unlessTooComplex(() => wayAcross(gates, startsIn(gates), policy, move, via));
}

/** A way on which bad work passes a node. */
export const wayPast = (unit: Unit, name: string): Way | undefined =>
  unit.outgoing(name).reduce<Way | undefined>((way, edge) => way ?? wayBy(unit, edge), undefined);
