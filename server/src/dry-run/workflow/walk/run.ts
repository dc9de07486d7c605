import { BUDGET_SHARE } from "../../../model/budget";
import { extentOf } from "../../../model/evaluate/budget";
import { varOf } from "../../../model/types";
import type { Unit } from "../../../model/unit";
import { DEEPEST_VALUE, type Value } from "../../../model/values/value";
import type { Site } from "../../../text/site";
import { Launch } from "../../values/launch";
import { budgetOf } from "../../values/references";
import { shapeOf } from "../../values/shapes";
import { type Allowance, PATH_STEPS } from "../limits";
import { type Choice, chosen, type Guess, objectTerm, type Term } from "../terms";
import type { Ending, Observation, Trace } from "../trace";

const STEP_SIZE = 1024;

/** Ends the trunk, or one branch. */
export class Stop extends Error {
  constructor(readonly ending: Ending) {
    super(ending.detail);
  }
}

/** The state that the trunk and all the branches of one walk share. */
export class Run {
  readonly unit: Unit;
  readonly launch: Launch;
  readonly vars: Term;
  /** Defaults as they are written, and launch values. */
  readonly entryInput = new Map<string, Term>();
  /** The launch values alone. */
  readonly payload: Term;
  /** The vars that have a shape for want of a value. */
  readonly shapedVars = new Map<string, Value>();
  readonly events = new Map<string, Term>();
  /** How often each `round_robin` router has been visited. */
  readonly turns = new Map<string, number>();
  /** `budget.max_iterations`, and how much of it is used. */
  readonly budget: number;
  used = 0;

  constructor(
    readonly trace: Trace,
    readonly steps: Allowance,
  ) {
    const { unit, sources } = trace.program;
    const { bias, vars: chosenVars } = trace.scenario;
    this.unit = unit;
    this.budget = budgetOf(unit);

    const given = new Launch(unit, sources);
    for (const name of sources.invent ? unit.vars.keys() : []) {
      const slot = varOf(unit, name);
      const shape = slot && given.asWritten(name).value === undefined ? shapeOf(unit, slot, bias) : undefined;
      if (shape !== undefined) this.shapedVars.set(name, shape);
    }
    const isGiven = (name: string) => given.payload(name).value !== undefined;
    const madeUp = new Map([...this.shapedVars, ...chosenVars].filter(([name]) => !isGiven(name)));
    const launched = new Map([...madeUp, ...sources.given.vars]);
    this.launch = new Launch(unit, { ...sources, given: { ...sources.given, vars: launched } });

    const [vars, payload] = [new Map<string, Term>(), new Map<string, Term>()];
    for (const name of new Set([...unit.vars.keys(), ...this.launch.names])) {
      const slot = varOf(unit, name);
      const choice: Choice = { name, slot };
      const guess: Guess | undefined =
        slot?.type === "json" && madeUp.has(name) ? { kind: "json", name: `vars.${name}` } : undefined;
      const termOf = (value: Value | undefined) => (isGiven(name) ? { value } : chosen(value, choice, guess));
      const { value } = this.launch.payload(name);
      if (value !== undefined) trace.launched.set(name, value);
      payload.set(name, termOf(value));
      vars.set(name, termOf(this.launch.variable(name).value));
      this.entryInput.set(name, termOf(this.launch.asWritten(name).value));
    }
    for (const [name, value] of sources.given.input) {
      payload.set(name, { value });
      this.entryInput.set(name, { value });
    }
    this.vars = objectTerm(vars);
    this.payload = objectTerm(payload);
  }

  observe(observation: Omit<Observation, "step">): void {
    this.trace.observations.push({ ...observation, step: this.trace.visits.length });
  }

  /** `at` is the node's name unless it is given. */
  ending(ending: Omit<Ending, "step" | "at"> & { readonly at?: Site }): Ending {
    const at = ending.at ?? this.unit.nodes.get(ending.node)?.declaration.name.site ?? this.trace.program.header;
    return { ...ending, at, step: this.trace.visits.length };
  }

  stop(ending: Parameters<Run["ending"]>[0]): never {
    throw new Stop(this.ending(ending));
  }

  /** Pays for a node and a value that it handles, so that neither a long walk nor a growing value can hang us. */
  charge(node: string, { value = null }: Term, steps: number): void {
    const { size, depth } = extentOf(value);
    if (this.steps.spend(steps + Math.floor(size / STEP_SIZE)) && depth < DEEPEST_VALUE) return;
    const detail = `The dry run gave up at ${node}: the path is longer, or its values larger, than ${PATH_STEPS} steps allow.`;
    this.stop({ end: "timed_out", node, detail, doubt: "A real run has no such bound." });
  }

  /** Whether the budget's margin would be reached after so many more nodes. */
  isShortOf(cost: number): boolean {
    return this.used + cost >= this.budget * BUDGET_SHARE;
  }

  /** Counts one execution against the budget. */
  count(node: string): void {
    if (!this.isShortOf(0) && ++this.used < this.budget) return;
    const detail = `The budget of ${this.budget} iterations runs out at ${node}.`;
    this.stop({ end: "ceiling", code: "BUDGET_EXCEEDED", node, detail });
  }
}
