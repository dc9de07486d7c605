import { alike } from "../text/alike";
import { memo } from "../text/memo";
import { type Answer, Answers, isObject, type Question } from "./answers";
import { TopicHistory, type Topics, VOLATILE } from "./topics";
import type { Unit } from "./unit";

// What is worked out about a unit notes all that it reads. After an edit, it is worked out again only if some of that
// has changed; and if it then comes out the same, what was built on it stands.

type Same<Value> = (a: Value, b: Value) => boolean;

/** What the versions of one unit share. */
export class Lineage {
  readonly answers = new Answers(true);
  /** The one version that writes to those answers. The others read them, and keep their own apart. */
  writer: Facts | undefined;
}

/** A fork is only being tried, so it writes to its lineage only if no version has yet. */
export interface Descent {
  readonly earlier: Unit;
  readonly lineage: Lineage;
  readonly isFork: boolean;
}

/** Answers about an object that read nothing of the unit. They hold in every version, and so are not noted. */
const timelessAbout = memo<object, Map<Question, Answer>>(() => new Map());
const FOR_EVER = Infinity;

const NO_BASIS: Answer[] = [];
let questions = 0;
let stamps = 0;

/** The facts of one version of a unit. */
export class Facts {
  readonly version = ++stamps;
  readonly isNoting: boolean;
  private readonly shared: Answers;
  private readonly history: TopicHistory | undefined;
  /** The latest version that wrote on the way to this one, which may be this one. */
  private readonly lastWriter: number = 0;
  private own: Answers | undefined;
  private readonly passing = new Map<object, unknown>();
  private basis: Answer[] | undefined;
  private basisStamp = 0;

  /** With no descent, nothing is noted. That is quicker, and most units never have a second version. */
  constructor(
    private readonly unit: Unit,
    descent: Descent | undefined,
  ) {
    this.isNoting = descent !== undefined;
    this.shared = descent?.lineage.answers ?? new Answers(false);
    if (!descent) return;
    const { lineage, isFork } = descent;
    const { writer } = lineage;
    const writes = !isFork || !writer;
    if (writes) {
      writer?.stopWriting();
      lineage.writer = this;
    } else this.own = new Answers(false);
    this.lastWriter = (writes ? this : writer).version;
    const earlier = writes && this.shared.needsFullWalk ? undefined : writer?.history;
    this.history = new TopicHistory(unit.contents, this.version, earlier);
  }

  private stopWriting(): void {
    this.own = new Answers(false);
    this.shared.sweep(this.version);
  }

  ask(question: Question, subject: unknown): unknown {
    const answer = this.answer(question, subject);
    if (this.basis && answer.heldIn !== FOR_EVER && answer.notedIn !== this.basisStamp) {
      answer.notedIn = this.basisStamp;
      this.basis.push(answer);
    }
    return answer.value;
  }

  askOfThisVersion(compute: (unit: Unit) => unknown): unknown {
    this.ask(VERSION, undefined);
    if (!this.passing.has(compute)) this.passing.set(compute, compute(this.unit));
    return this.passing.get(compute);
  }

  private answer(question: Question, subject: unknown): Answer {
    const own = this.own?.get(question, subject);
    if (own) return own;
    const old = this.shared.get(question, subject);
    const timeless = !old && this.isNoting && isObject(subject) && timelessAbout(subject).get(question);
    if (timeless) return timeless;
    return old?.heldIn === this.version ? old : this.renew(question, subject, old);
  }

  private renew(question: Question, subject: unknown, old: Answer | undefined): Answer {
    if (old && this.isUntouched(old)) {
      old.heldIn = this.version;
      return old;
    }
    const isInput = question.topics !== undefined;
    const answer = old && !isInput && this.holds(old) ? old : this.workOut(question, subject, old);
    answer.heldIn = this.version;
    if (!this.own) answer.provenIn = this.version;
    if (answer === old) {
      if (!this.own) old.topics = question.topics ?? topicsOf(old.basis);
      return old;
    }
    if (!old && this.isNoting && answer.basis === NO_BASIS && !isInput && isObject(subject)) {
      answer.heldIn = FOR_EVER;
      timelessAbout(subject).set(question, answer);
    } else {
      (this.own ?? this.shared).set(answer);
      if (old && !this.own) old.isDropped = true;
    }
    return answer;
  }

  private isUntouched({ provenIn, topics }: Answer): boolean {
    if (provenIn === this.version) return true;
    return provenIn <= this.lastWriter && this.history?.areAsIn(provenIn, topics) === true;
  }

  /** If something that it read now throws, it is worked out again, and may then catch that. */
  private holds({ basis }: Answer): boolean {
    try {
      return this.areUnchanged(basis);
    } catch {
      return false;
    }
  }

  /** In the order of reading, so that nothing is asked which a fresh start would not have come to. */
  private areUnchanged(basis: Answer[]): boolean {
    for (let index = 0; index < basis.length; index++) {
      const was = basis[index] as Answer;
      if (was.heldIn === this.version) continue;
      const { question, subject } = was;
      const now = this.own || was.isDropped ? this.answer(question, subject) : this.renew(question, subject, was);
      if (now.value !== was.value) return false;
      if (!this.own && now.heldIn !== FOR_EVER) basis[index] = now;
    }
    return true;
  }

  private workOut(question: Question, subject: unknown, old: Answer | undefined): Answer {
    const isInput = question.topics !== undefined;
    const basis = this.isNoting && !isInput ? [] : undefined;
    const found = basis
      ? this.noting(basis, question, subject, old)
      : question.compute(this.unit, subject as never, undefined as never);
    const isSame = old !== undefined && (old.value === found || question.same(old.value as never, found as never));
    if (isSame && isInput) return old;
    if (isSame && basis && !this.own) {
      if (!alike(basis, old.basis)) old.basis = basis;
      return old;
    }
    const value = isSame ? old.value : found;
    return {
      question,
      subject,
      value,
      basis: basis?.length ? basis : NO_BASIS,
      isDropped: false,
      heldIn: 0,
      provenIn: 0,
      topics: VOLATILE,
      notedIn: 0,
    };
  }

  private noting(basis: Answer[], { compute }: Question, subject: unknown, old: Answer | undefined): unknown {
    const { basis: outer, basisStamp: outerStamp } = this;
    this.basis = basis;
    this.basisStamp = ++stamps;
    try {
      return compute(this.unit, subject as never, old?.value as never);
    } finally {
      this.basis = outer;
      this.basisStamp = outerStamp;
    }
  }
}

function topicsOf(basis: readonly Answer[]): Topics {
  let topics = 0;
  for (let index = 0; index < basis.length; index++) {
    const { isDropped, topics: own } = basis[index] as Answer;
    topics |= isDropped ? VOLATILE : own;
  }
  return topics;
}

function define(compute: Question["compute"], same: Same<never>, topics?: Topics): Question {
  return { index: questions++, compute, same, topics };
}

const VERSION = define(({ facts }) => facts.version, alike, VOLATILE);

/**
 * Something that is true of one subject in a unit. The result may serve later versions, so it must not hold the unit,
 * nor a function that reads it later. Subjects are told apart by identity. `earlier` is its value in some other version.
 */
export function factAbout<Subject, Value>(
  compute: (unit: Unit, subject: Subject, earlier: Value | undefined) => Value,
  same: Same<Value> = alike,
): (unit: Unit, subject: Subject) => Value {
  const question = define(compute, same);
  return (unit, subject) => unit.facts.ask(question, subject) as Value;
}

/** As `factAbout`, of the unit as a whole. */
export function fact<Value>(compute: (unit: Unit) => Value, same: Same<Value> = alike): (unit: Unit) => Value {
  const question = define(compute, same);
  return (unit) => unit.facts.ask(question, undefined) as Value;
}

/** As `fact`, given its value in some other version, if it had one, so that it can keep the parts that are still true. */
export function factFromEarlier<Value>(
  compute: (unit: Unit, earlier: Value | undefined) => Value,
  same: Same<Value> = alike,
): (unit: Unit) => Value {
  const question = define((unit, _subject, earlier) => compute(unit, earlier), same);
  return (unit) => unit.facts.ask(question, undefined) as Value;
}

/** Worked out once for each version, so it may hold the unit. Whatever uses it is worked out again after every edit. */
export const perVersion =
  <Value>(compute: (unit: Unit) => Value) =>
  (unit: Unit): Value =>
    unit.facts.askOfThisVersion(compute) as Value;

/** A part of a unit's contents. These are what all facts rest on. It must change only when its topic does. */
export function input<Value, Subject = void>(
  topic: Topics,
  read: (unit: Unit, subject: Subject) => Value,
  same: Same<Value> = alike,
): (unit: Unit, subject: Subject) => Value {
  const question = define(read, same, topic);
  return (unit, subject) => unit.facts.ask(question, subject) as Value;
}
