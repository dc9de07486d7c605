import { query } from "../../incremental/query";
import { type Code, type CodeLanguage, codeOf, type Source } from "../code";
import { followPython } from "../python/dialect";
import { BOUNDS } from "./bounds";
import { exitsOf } from "./machine/exits";
import { type Launch, Machine, type Producer, type Producers } from "./machine/machine";
import type { Assumptions, ToolSummary } from "./summary";
import { TooComplex, withinSteps } from "./values/conditions";
import { EMPTY } from "./values/values";

const PRODUCERS: Producers = { python: followPython };

const givingUp =
  (what: string): Producer =>
  (machine) => {
    const { text } = machine.process.code;
    machine.giveUp(what, { text, start: 0, end: text.text.length });
  };

function follow(launch: Launch, producer: Producer, assumptions: Assumptions): ToolSummary {
  const machine = new Machine(PRODUCERS, assumptions);
  const exits = exitsOf(machine.run(launch, producer));
  const { commands, reads, uses, unbound, unread } = machine;
  return { exits, commands, reads, uses, unbound, unread };
}

/** Summarizes a program as the engine starts a script, with nothing on stdin. Nothing is run, and nothing is cached. */
export function summarize(launch: Launch, language: CodeLanguage, assumptions: Assumptions = {}): ToolSummary {
  const started = { stdin: EMPTY, ...launch };
  const producer = PRODUCERS[language] ?? givingUp(`a program in ${language}`);
  try {
    return withinSteps(BOUNDS.conditionSteps, () => follow(started, producer, assumptions));
  } catch (error) {
    // A `RangeError` is the stack's own bound on nesting.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    return follow(started, givingUp("a program too large to follow"), assumptions);
  }
}

const summarizer = (language: CodeLanguage) => query((code: Code) => summarize({ code }, language));

const SUMMARIZERS = { shell: summarizer("shell"), python: summarizer("python"), javascript: summarizer("javascript") };

/** The summary of a body, whatever its references hold. */
export const summaryOf = (source: Source, language: CodeLanguage): ToolSummary => SUMMARIZERS[language](codeOf(source));
