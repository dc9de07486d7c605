import { and, type Condition, NEVER } from "../../../embedded/summary/values/conditions";
import type { Move } from "../../../flow/gates/moves";
import { outcomeFor, type Question } from "../../../flow/gates/questions";
import { type Gates, gatesOf, type Step, type Way } from "../../../flow/gates/ways";
import { search } from "../../../flow/routes";
import { checkCommandOf } from "../../../flow/heuristics/commands";
import { summaryAssuming } from "../../../flow/tools/summary";
import { toolFactsOf } from "../../../flow/tools/tool";
import { query } from "../../../incremental/query";
import type { ToolBody } from "../../../model/bodies";
import type { BotEdge, BotNode } from "../../../model/graph";
import { iterationsOf } from "../../../model/resolve";
import { drill, type Value, type ValueObject } from "../../../model/values/value";
import { Allowance, PATH_STEPS, runToEnd, SEARCH_STEPS, SEARCH_TRIES, SEARCH_WALKS } from "../limits";
import type { Choice } from "../terms";
import { type Decision, passScenario, type Scenario, type Trace, type Walk, type WalkedBot } from "../trace";
import { constantsOf } from "../walk/tool-answers";
import { walk } from "../walk/walk";
import { withPath } from "./examples";
import { steer } from "./steering";

// A way through the gates is found on sets of states. Here it is given values, and the walker has to bear it out.

const NO_ANSWER: ValueObject = new Map();

/** Undefined if no values were found, within the search's bounds, with which a walk lands as the way says. */
export function witnessOf(program: WalkedBot, way: Way): Walk | undefined {
  const gates = gatesOf(program.unit) as Gates;
  // The way may rest on a yes from an earlier round of a loop.
  const withAnyWord = (step: Step): Step =>
    gates.explorer.conducts.get(step.move.from)?.judge === "check" ? step : { ...step, stance: "any" };
  return (
    new Witness(program, gates, way).find() ??
    new Witness(program, gates, { ...way, after: way.after.map(withAnyWord) }).find()
  );
}

const outcomeIn = ({ predicates }: Question, answer: ValueObject) =>
  outcomeFor(predicates, ({ side, name, rest }) =>
    side === "var" ? undefined : (drill(answer, [name, ...rest]) ?? null),
  );

/** The bools that a tool surely prints when its known checks fail. */
const flagsOnFailure = query((body: ToolBody): ValueObject => {
  const summary = summaryAssuming(body, {
    command: (argv) => (checkCommandOf(argv) ? { status: "failure" } : undefined),
  });
  return new Map([...constantsOf(summary)].filter(([, value]) => typeof value === "boolean"));
});

class Witness {
  private readonly route: readonly Move[];
  private readonly tries = new Allowance(SEARCH_TRIES);
  /** The decisions of the walk so far that are to stay as they are. */
  private settled = 0;
  /** The fields that steering has set. */
  private readonly chosen = new Set<string>();

  constructor(
    private readonly program: WalkedBot,
    private readonly gates: Gates,
    private readonly way: Way,
  ) {
    this.route = [...way.before, ...way.after].map(({ move }) => move);
  }

  find(): Walk | undefined {
    const loopsToCap = new Set(iterationsOf(this.program.unit).loop.keys());
    let scenario: Scenario | undefined = { ...passScenario(true), loopsToCap };
    for (let walks = 0, spent = 0; scenario && walks < SEARCH_WALKS && spent < SEARCH_STEPS; walks++) {
      const steps = new Allowance(PATH_STEPS);
      const result: Walk = runToEnd(walk(this.program, scenario, steps));
      spent += PATH_STEPS - steps.left;
      const mended = this.withFittingAnswers(result.trace);
      if (!mended && this.lands(result.trace)) return result;
      scenario = mended ?? this.steered(result.trace);
    }
    return undefined;
  }

  /** How many visits come before the work is bad. */
  private goodVisitsIn({ visits }: Trace): number {
    const { writer, before } = this.way;
    const earlier = before.filter(({ move }) => move.from === writer).length;
    return visits.flatMap(({ node }, index) => (node === writer ? index : []))[earlier] ?? Infinity;
  }

  /** What a node may answer at one of the walk's visits. */
  private answersAt(node: string, isBad: boolean): Condition | undefined {
    const conduct = this.gates.explorer.conducts.get(node);
    const stance = this.way.after.find(({ move }) => move.from === node)?.stance;
    const answers = isBad ? conduct?.[stance ?? (conduct.judge === "check" ? "objecting" : "any")] : conduct?.any;
    // The walker has no tool that fails. Off the way, or in a branch that the join does without, that is as well.
    return answers === NEVER ? conduct?.any : answers;
  }

  private lands(trace: Trace): boolean {
    const { writer, landing, after } = this.way;
    const names = trace.visits.map(({ node }) => node);
    const onWay = new Set(after.map(({ move }) => move.from));
    const isObstacle = (name: string) =>
      this.gates.explorer.conducts.get(name)?.objecting === NEVER && !onWay.has(name);
    const lastWriter = after.findLast(({ move }) => this.gates.writers.has(move.from))?.move.from ?? writer;
    const needed = after
      .slice(
        Math.max(
          0,
          after.findLastIndex(({ move }) => move.from === lastWriter),
        ),
      )
      .flatMap(({ move }) => (move.edge && move.when.size > 0 ? move.edge : []));
    const good = this.goodVisitsIn(trace);
    return names.some((name, index) => {
      if (name !== landing || index < good) return false;
      const last = names.slice(0, index).findLastIndex((one) => this.gates.writers.has(one));
      const isWriters = this.gates.writers.size === 0 || names[last] === lastWriter;
      const taken = trace.decisions
        .filter(({ step }) => step > last && step <= index)
        .map((decision) => decision.taken);
      return (
        isWriters &&
        !names.slice(last + 1, index).some(isObstacle) &&
        needed.slice(-1).every((edge) => taken.includes(edge))
      );
    });
  }

  /** Replaces the answers that a node cannot give. What was chosen on purpose is kept where it can be. */
  private withFittingAnswers(trace: Trace): Scenario | undefined {
    const { scenario, visits } = trace;
    const good = this.goodVisitsIn(trace);
    const answers = new Map(scenario.answers);
    let isChanged = false;
    for (const [node, given] of trace.answers) {
      const places = visits.flatMap((visit, index) => (visit.node === node ? index : []));
      const laid = given.map(
        (_, visit) => scenario.answers.get(node)?.[visit] ?? scenario.answers.get(node)?.at(-1) ?? NO_ANSWER,
      );
      const fitted = given.map((answer, visit) =>
        this.fitted(node, answer, laid[visit] ?? NO_ANSWER, (places[visit] ?? 0) >= good),
      );
      if (fitted.every((answer, visit) => answer === laid[visit])) continue;
      answers.set(node, fitted);
      isChanged = true;
    }
    return isChanged ? { ...scenario, answers } : undefined;
  }

  private fitted(node: string, answer: ValueObject, laid: ValueObject, isBad: boolean): ValueObject {
    let possible = this.answersAt(node, isBad);
    let result = laid;
    const questions = (this.gates.explorer.logic.questions.get(node) ?? []).filter(({ isPlain }) => isPlain);
    const rank = ({ fields }: Question) => Number(!this.chosen.has(`${node} ${fields[0]?.name}`));
    for (const [name, value] of isBad ? this.failuresOf(node) : []) {
      const isAsked = this.gates.explorer.logic.questions
        .get(node)
        ?.some(({ fields }) => fields.some((field) => field.name === name));
      if (!isAsked && answer.has(name) && answer.get(name) !== value) result = new Map(result).set(name, value);
    }
    for (const question of questions.toSorted((a, b) => rank(a) - rank(b))) {
      const [field] = question.fields;
      if (!possible || !field) break;
      const known: Condition = possible;
      const own = { when: outcomeIn(question, answer), values: [] };
      const outcome = [own, ...question.outcomes].find(({ when }) => and(known, when) !== NEVER);
      const value = outcome ? outcome.values[0] : null;
      if (outcome) possible = and(known, outcome.when);
      if (value !== undefined && (outcome || drill(answer, [field.name, ...field.rest]) !== null))
        result = withPath(result, [field.name, ...field.rest], value) as ValueObject;
    }
    return result;
  }

  private failuresOf(name: string): ValueObject {
    const { body } = toolFactsOf(this.program.unit.nodes.get(name) as BotNode);
    return body && this.gates.explorer.conducts.get(name)?.runsKnownCheck ? flagsOnFailure(body) : NO_ANSWER;
  }

  private allows(trace: Trace, { answer, name }: Choice, value: Value): boolean {
    if (!answer || name === undefined) return true;
    const place = trace.visits.flatMap(({ node }, index) => (node === answer.node ? index : []))[answer.visit] ?? 0;
    const answers = this.answersAt(answer.node, place >= this.goodVisitsIn(trace));
    const questions = this.gates.explorer.logic.questions.get(answer.node) ?? [];
    const own = questions.filter(({ isPlain, fields }) => isPlain && fields[0]?.name === name);
    return !answers || own.every((question) => and(answers, outcomeIn(question, new Map([[name, value]]))) !== NEVER);
  }

  /** Follows the walk along the route, and changes the first decision that could have gone better. */
  private steered(trace: Trace): Scenario | undefined {
    const { route, way } = this;
    let next = 0;
    let index = 0;
    for (const [at, { node }] of trace.visits.entries()) {
      // A router that takes turns may pass by part of the route, but not its last writer.
      const limit = next <= way.before.length ? way.before.length : route.length;
      const ahead = route.findIndex(({ from }, step) => step >= next && step <= limit && from === node);
      const decision = trace.decisions[index]?.step === at + 1 ? trace.decisions[index++] : undefined;
      if (ahead >= 0) next = ahead;
      if (next >= route.length) break;
      if (decision && index > this.settled) {
        const scenario = this.improved(trace, index - 1, decision, next);
        this.settled = index;
        if (scenario) return scenario;
      }
      if (ahead >= 0 && (!decision || decision.fansOut || decision.taken === route[ahead]?.edge)) next++;
    }
    return undefined;
  }

  private improved(trace: Trace, index: number, decision: Decision, next: number): Scenario | undefined {
    for (const edge of this.preferences(decision, next)) {
      if (edge === decision.taken) return undefined;
      const steering = steer(trace, index, edge, this.tries, (choice, value) => this.allows(trace, choice, value));
      if (!steering?.keepsTheWay) continue;
      for (const { answer, name } of steering.changes.keys()) this.chosen.add(`${answer?.node} ${name}`);
      return steering.scenario;
    }
    return undefined;
  }

  /** The route's own edge; failing that, a loop that it wants spent; then whatever leads back to the route soonest. */
  private preferences({ node, gates }: Decision, next: number): BotEdge[] {
    const goal = this.route[next] as Move;
    const { writers } = this.gates;
    const back = (passes: (name: string) => boolean) =>
      [goal.from, ...search(this.program.unit, [goal.from], { backwards: true, passes }).keys()].filter(
        (name) => name === goal.from || passes(name),
      );
    const isHarmless = (name: string) => !writers.has(name) || name === this.way.writer;
    const nearest = [...new Set([...back(isHarmless), ...back(() => true)])];
    const detours = gates.map(({ edge }) => edge).filter(({ to }) => nearest.includes(to));
    const earlier = this.route.slice(0, next).findLast(({ from }) => from === node)?.edge;
    const own =
      goal.from === node ? [goal.edge, ...goal.spent] : [earlier && nearest.includes(earlier.to) ? earlier : undefined];
    return [
      ...new Set([
        ...own.filter((edge) => edge !== undefined),
        ...detours.sort((a, b) => nearest.indexOf(a.to) - nearest.indexOf(b.to)),
      ]),
    ];
  }
}
