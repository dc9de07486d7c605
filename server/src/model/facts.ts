import { alike } from "../text/alike";
import type { Unit } from "./unit";

// What is worked out about a unit notes all that it reads. After an edit, it is worked out again only if some of that
// has changed; and if it then comes out the same, what was built on it stands.

type Same<Value> = (a: Value, b: Value) => boolean;

interface Question {
  readonly index: number;
  readonly compute: (unit: Unit, subject: never) => unknown;
  readonly same: Same<never>;
  /** It reads the unit's contents directly, so each version is asked anew. */
  readonly isInput: boolean;
}

interface Answer {
  readonly question: Question;
  readonly subject: unknown;
  readonly value: unknown;
  /** What was read to work it out, in order. */
  readonly basis: Answer[];
  /** The last version that took it as its own, and the last basis that it was put in. Both only save time. */
  heldIn: number;
  notedBy: number;
}

/** For each question, by subject. */
export type Answers = (Map<unknown, Answer> | undefined)[];

const NO_BASIS: Answer[] = [];
let questions = 0;
let stamps = 0;

/** The answers of one version of a unit. */
export class Facts {
  private readonly version = ++stamps;
  private readonly answers: Answers = [];
  private readonly passing = new Map<object, unknown>();
  private basis: Answer[] | undefined;
  private basisStamp = 0;

  constructor(
    private readonly unit: Unit,
    /** An earlier version's answers. Absent where there will be no other version, and then nothing is noted. */
    private earlier: Answers | undefined,
  ) {}

  /** For a later version to start from. This one lets go of its own start, so that versions form no chain. */
  handOn(): Answers | undefined {
    this.earlier &&= [];
    return this.earlier && this.answers;
  }

  ask(question: Question, subject: unknown): unknown {
    const answer = this.answers[question.index]?.get(subject) ?? this.settle(question, subject);
    if (this.basis && answer.notedBy !== this.basisStamp) {
      answer.notedBy = this.basisStamp;
      this.basis.push(answer);
    }
    return answer.value;
  }

  askOfThisVersion(compute: (unit: Unit) => unknown): unknown {
    this.ask(VERSION, undefined);
    if (!this.passing.has(compute)) this.passing.set(compute, compute(this.unit));
    return this.passing.get(compute);
  }

  private settle(question: Question, subject: unknown): Answer {
    const old = this.earlier?.[question.index]?.get(subject);
    const answer = old && !question.isInput && this.holds(old) ? old : this.workOut(question, subject, old);
    answer.heldIn = this.version;
    (this.answers[question.index] ??= new Map()).set(subject, answer);
    return answer;
  }

  /** In the order of reading, so that nothing is asked which a fresh start would not have come to. */
  private holds({ basis }: Answer): boolean {
    for (let index = 0; index < basis.length; index++) {
      const was = basis[index] as Answer;
      if (was.heldIn === this.version) continue;
      const { question, subject } = was;
      const now = this.answers[question.index]?.get(subject) ?? this.settle(question, subject);
      if (now.value !== was.value) return false;
      basis[index] = now;
    }
    return true;
  }

  private workOut(question: Question, subject: unknown, old: Answer | undefined): Answer {
    const { basis: outer, basisStamp: outerStamp } = this;
    const basis = this.earlier && !question.isInput ? [] : undefined;
    this.basis = basis;
    this.basisStamp = ++stamps;
    try {
      const found = question.compute(this.unit, subject as never);
      const isSame = old !== undefined && (old.value === found || question.same(old.value as never, found as never));
      if (isSame && question.isInput) return old;
      return { question, subject, value: isSame ? old.value : found, basis: basis ?? NO_BASIS, heldIn: 0, notedBy: 0 };
    } finally {
      this.basis = outer;
      this.basisStamp = outerStamp;
    }
  }
}

function define(compute: Question["compute"], same: Same<never>, isInput: boolean): Question {
  return { index: questions++, compute, same, isInput };
}

const VERSION = define(() => Symbol(), alike, true);

/**
 * Something that is true of one subject in a unit. The result may serve later versions, so it must not hold the unit,
 * nor a function that reads it later. Subjects are told apart by identity.
 */
export function factAbout<Subject, Value>(
  compute: (unit: Unit, subject: Subject) => Value,
  same: Same<Value> = alike,
): (unit: Unit, subject: Subject) => Value {
  const question = define(compute, same, false);
  return (unit, subject) => unit.facts.ask(question, subject) as Value;
}

/** As `factAbout`, of the unit as a whole. */
export function fact<Value>(compute: (unit: Unit) => Value, same: Same<Value> = alike): (unit: Unit) => Value {
  const question = define(compute, same, false);
  return (unit) => unit.facts.ask(question, undefined) as Value;
}

/** Worked out once for each version, so it may hold the unit. Whatever uses it is worked out again after every edit. */
export const perVersion =
  <Value>(compute: (unit: Unit) => Value) =>
  (unit: Unit): Value =>
    unit.facts.askOfThisVersion(compute) as Value;

/** A part of a unit's contents. These are what all facts rest on. */
export function input<Value, Subject = void>(
  read: (unit: Unit, subject: Subject) => Value,
  same: Same<Value> = alike,
): (unit: Unit, subject: Subject) => Value {
  const question = define(read, same, true);
  return (unit, subject) => unit.facts.ask(question, subject) as Value;
}
