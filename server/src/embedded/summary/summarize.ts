import type { CodeLanguage } from "../code";
import { followJavascript } from "../javascript/dialect";
import { followJq } from "../jq/jq";
import { followShell } from "../shell/summary/follow";
import { followPython } from "../python/dialect";
import { BOUNDS } from "./bounds";
import { exitsOf } from "./machine/exits";
import { type Launch, Machine, type Producer, type Producers } from "./machine/machine";
import type { Assumptions, ToolSummary } from "./summary";
import { stepsTaken, TooComplex, withinSteps } from "./values/conditions";
import { EMPTY } from "./values/values";

const PRODUCERS: Required<Producers> = {
  python: followPython,
  javascript: followJavascript,
  shell: followShell,
  jq: followJq,
};

const givingUp =
  (what: string): Producer =>
  (machine) => {
    const { text } = machine.process.code;
    machine.giveUp(what, { text, start: 0, end: text.text.length });
  };

function follow(launch: Launch, producer: Producer, assumptions: Assumptions): ToolSummary {
  const machine = new Machine(PRODUCERS, assumptions);
  const exits = exitsOf(machine.run(launch, producer));
  const { commands, reads, uses, unbound, statusReads, unread } = machine;
  return { exits, commands, reads, uses, unbound, statusReads, unread, isExact: stepsTaken() < BOUNDS.detail };
}

/** Summarizes a program as the engine starts a script, with nothing on stdin. Nothing is run, and nothing is cached. */
export function summarize(launch: Launch, language: CodeLanguage, assumptions: Assumptions = {}): ToolSummary {
  const started = { stdin: EMPTY, ...launch };
  const producer = PRODUCERS[language];
  try {
    return withinSteps(() => follow(started, producer, assumptions));
  } catch (error) {
    // A `RangeError` is the stack's own bound on nesting.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    return follow(started, givingUp("a program too large to follow"), assumptions);
  }
}
