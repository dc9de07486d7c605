import type { Snapshot } from "../analysis/snapshot";
import { Launch } from "../dry-run/values/launch";
import { compileErrorsOf } from "../dry-run/workflow/compile-errors";
import { failureText } from "../dry-run/workflow/findings";
import { NO_FIXTURES } from "../dry-run/workflow/fixtures";
import { Inspector } from "../dry-run/workflow/inspector";
import { Allowance, PATH_STEPS, runToEnd } from "../dry-run/workflow/limits";
import { type Choice, memberTerm } from "../dry-run/workflow/terms";
import {
  type Decision,
  type Observation,
  passScenario,
  type Trace,
  type Walk,
  type WalkedBot,
} from "../dry-run/workflow/trace";
import { constantsOf, summaryIn } from "../dry-run/workflow/walk/tool-answers";
import { walk } from "../dry-run/workflow/walk/walk";
import { iterationsOf } from "../model/resolve";
import type { Unit } from "../model/unit";
import { json } from "../model/values/format";
import type { ValueObject } from "../model/values/value";
import { builtInVerdict } from "../shell/verdict";
import { InputError } from "../text/input-error";
import type { Site } from "../text/site";
import { excerpt, listOf } from "../text/words";
import { endOf, type Miss, missOf } from "./expectations";
import { type Ground, groundsAt, groundsOf, spellingOf, undecidedAt } from "./grounds";
import type { BotTest } from "./test-file";

export interface Failure extends Partial<Pick<Miss, "expected" | "got">> {
  readonly message: string;
  readonly at: Site;
  readonly turn?: string;
}

export interface TestRun extends Walk {
  /** The first made-up values that decide an edge. */
  readonly undecided?: { readonly decision: Decision; readonly grounds: readonly Ground[] };
  /** References with no value, and commands that do not parse. */
  readonly faults: readonly Observation[];
  isMadeUp(choice: Choice): boolean;
}

const MOST_NAMED = 6;

const namesOf = (grounds: readonly Ground[]) =>
  listOf([...new Set(grounds.map(({ choice }) => spellingOf(choice)))].slice(0, MOST_NAMED));

/** Runs tests on one bot. Throws an `InputError` for a bot that cannot run. */
export class TestRunner {
  readonly program: Omit<WalkedBot, "sources">;
  private readonly inspector = new Inspector(builtInVerdict);

  constructor(snapshot: Snapshot, unit: Unit) {
    const [error] = compileErrorsOf(snapshot, unit);
    if (error) throw new InputError(`The bot does not compile. ${error.code}: ${error.message}`);
    if (!unit.workflow) throw new InputError("The bot has no workflow to test.");
    this.program = { snapshot, unit, header: unit.workflow.name.site, fixtures: NO_FIXTURES, prefix: "", parents: [] };
  }

  run({ sources, answers: given }: Pick<BotTest, "sources" | "answers">): TestRun {
    const { unit } = this.program;
    const answers = new Map(given);
    for (const node of unit.nodes.values()) {
      const summary = node.kind === "tool" ? summaryIn(sources.given, node) : undefined;
      const constants: ValueObject = summary ? constantsOf(summary) : new Map();
      if (constants.size > 0)
        answers.set(
          node.name,
          (given.get(node.name) ?? [new Map()]).map((one) => new Map([...constants, ...one])),
        );
    }
    const scenario = { ...passScenario(true), answers, loopsToCap: new Set(iterationsOf(unit).loop.keys()) };
    const result = runToEnd(walk({ ...this.program, sources }, scenario, new Allowance(PATH_STEPS)));
    const launch = new Launch(unit, sources);
    const isMadeUp = ({ answer, name = "" }: Choice) => {
      if (!answer) return launch.asWritten(name).value === undefined;
      const visits = answers.get(answer.node);
      // A fallback serves only where the test says so.
      return !name.startsWith("_") && !(visits?.[answer.visit] ?? visits?.at(-1))?.has(name);
    };
    const decision = result.trace.decisions.find((one) => undecidedAt(one, isMadeUp).length > 0);
    const faults = runToEnd(this.inspector.inspect(result.trace)).filter(
      ({ kind, doubt }) => doubt === undefined && (kind === "unresolved_ref" || kind === "shell_syntax"),
    );
    return {
      ...result,
      isMadeUp,
      faults,
      undecided: decision && { decision, grounds: undecidedAt(decision, isMadeUp) },
    };
  }
}

export function failuresOf({ at, expectations }: BotTest, run: TestRun): Failure[] {
  const { trace, ending, undecided, faults } = run;
  if (undecided) {
    const message = `The edge from ${undecided.decision.node} is decided by ${namesOf(undecided.grounds)}, which the test does not give.`;
    return [{ at, message }];
  }
  if (ending.end === "timed_out") return [{ at, message: ending.detail }];
  const excused = expectations.flatMap((one) => (one.kind === "unresolved" ? one.nodes : []));
  const unexpected = faults
    .filter(({ node }) => !excused.includes(node))
    .map(({ node, detail }) => `At ${node}: ${detail}`);
  const ends = expectations.find((one) => one.kind === "ends");
  const deaths = [
    ...(endOf(ending) === "death" && !ends ? [ending] : []),
    ...(ends?.end === "death" ? [] : trace.deadBranches.map((dead) => dead.ending)),
  ];
  const misses = expectations.flatMap((expectation): Failure[] => {
    const fields =
      expectation.kind === "outputs"
        ? [...expectation.fields.keys()].map((name) => memberTerm(trace.outputs.get(expectation.node) ?? {}, [name]))
        : [];
    const madeUp = groundsOf(fields).filter(({ choice }) => run.isMadeUp(choice));
    if (madeUp.length > 0)
      return [{ at: expectation.at, message: `This rests on ${namesOf(madeUp)}, which the test does not give.` }];
    const miss = missOf(expectation, run);
    return miss
      ? [
          {
            at: expectation.at,
            message: miss.message,
            expected: miss.expected,
            got: miss.got,
            turn: turnIn(trace, miss),
          },
        ]
      : [];
  });
  const others = [...deaths.map((death) => `The run dies at ${death.node}: ${failureText(death)}`), ...unexpected];
  return [...misses, ...[...new Set(others)].map((message) => ({ at, message }))];
}

/** The last choice of an edge that lost the way to the wanted node, or that led to the unwanted one. */
function turnIn({ program: { unit }, decisions, visits }: Trace, { wanted, unwanted }: Miss): string | undefined {
  const goal = wanted ?? unwanted;
  if (goal === undefined) return undefined;
  const end = unwanted ? visits.findLastIndex(({ node }) => node === unwanted) : visits.length;
  const choices = decisions.filter(({ gates, step, taken }) => gates.length > 1 && step <= end && taken);
  const leads = new Set([goal, ...unit.ancestors([goal])]);
  const isTurn = ({ gates, taken }: Decision) =>
    leads.has(taken?.to ?? "") !== (wanted !== undefined) &&
    gates.some(({ edge }) => leads.has(edge.to) === (wanted !== undefined));
  const decision = choices.findLast(isTurn) ?? choices.at(-1);
  if (!decision?.taken) return undefined;
  const values = groundsAt(decision).map(
    ({ choice, value = null }) => `${spellingOf(choice)} is ${excerpt(json(value))}`,
  );
  const obstacles = decision.gates.flatMap(({ tests }) => tests.flatMap(({ obstacle }) => obstacle ?? []));
  const causes = [...new Set([...values.slice(0, MOST_NAMED), ...obstacles])];
  return `It turned at ${decision.taken.from} -> ${decision.taken.to}${causes.length > 0 ? `, where ${listOf(causes)}` : ""}.`;
}
