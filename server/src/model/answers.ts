import type { Topics } from "./topics";
import type { Unit } from "./unit";

export interface Question {
  readonly index: number;
  readonly compute: (unit: Unit, subject: never, earlier: never) => unknown;
  readonly same: (a: never, b: never) => boolean;
  /** Only for an input, which reads the unit's contents directly: its answers change only when these do. */
  readonly topics: Topics | undefined;
}

export interface Answer {
  readonly question: Question;
  readonly subject: unknown;
  readonly value: unknown;
  /** What was read to work it out, in order. */
  basis: Answer[];
  /** It is no longer the one that its store gives. */
  isDropped: boolean;
  /** The last version that took it as its own. */
  heldIn: number;
  /** The last version that took it as its own while writing to the store. */
  provenIn: number;
  /** All that it rested on then. It is volatile until it outlasts a version, so that a sweep sees if it is used. */
  topics: Topics;
  /** The last basis that it was put in. */
  notedIn: number;
}

/** The answers to one question. One about an object goes when that does; the others must be swept. */
interface Table {
  byObject?: WeakMap<object, Answer>;
  byValue?: Map<unknown, Answer>;
  sweepAt: number;
}

const FEWEST_SWEPT = 32;

export const isObject = (subject: unknown): subject is object => typeof subject === "object" && subject !== null;

/** An older version may have held it last. */
const isUsedSince = ({ heldIn, provenIn }: Answer, version: number) => heldIn >= version || provenIn >= version;

/** The latest answer to each question about each subject. */
export class Answers {
  private readonly tables: (Table | undefined)[] = [];
  private readonly crowded = new Set<Table>();
  /** Those that were crowded at the last sweep. */
  private due: readonly Table[] = [];
  /** Answers about objects that were added since the last sweep, and between the two before. */
  private recent: [Answer[], Answer[]] = [[], []];

  constructor(private readonly isSwept: boolean) {}

  get({ index }: Question, subject: unknown): Answer | undefined {
    const table = this.tables[index];
    return isObject(subject) ? table?.byObject?.get(subject) : table?.byValue?.get(subject);
  }

  set(answer: Answer): void {
    const { question, subject } = answer;
    const table = (this.tables[question.index] ??= { byObject: undefined, byValue: undefined, sweepAt: FEWEST_SWEPT });
    if (isObject(subject)) {
      (table.byObject ??= new WeakMap()).set(subject, answer);
      if (this.isSwept) this.recent[0].push(answer);
    } else if ((table.byValue ??= new Map()).set(subject, answer).size > table.sweepAt) this.crowded.add(table);
  }

  /** Drops some of the answers that have not been used since a version. */
  sweep(version: number): void {
    this.sweepRecent(version);
    this.sweepCrowded(version);
  }

  /** The next sweep may drop old answers. So the version before it must go through all that it uses, and skip none. */
  get needsFullWalk(): boolean {
    return this.due.length > 0;
  }

  /** Each keystroke replaces the objects that the last one made. Left in a `WeakMap`, they would need a full collection. */
  private sweepRecent(version: number): void {
    for (const answer of this.recent[1]) {
      if (answer.isDropped || isUsedSince(answer, version)) continue;
      answer.isDropped = true;
      this.tables[answer.question.index]?.byObject?.delete(answer.subject as object);
    }
    this.recent = [[], this.recent[0]];
  }

  /** Answers about values pile up while a name is typed. */
  private sweepCrowded(version: number): void {
    for (const table of this.due) {
      for (const [subject, answer] of table.byValue ?? []) {
        answer.isDropped = !isUsedSince(answer, version);
        if (answer.isDropped) table.byValue?.delete(subject);
      }
      table.sweepAt = FEWEST_SWEPT + 2 * (table.byValue?.size ?? 0);
      this.crowded.delete(table);
    }
    this.due = [...this.crowded];
  }
}
