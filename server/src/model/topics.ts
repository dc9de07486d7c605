import type { UnitContents } from "./unit-contents";

// An edit changes one or two broad parts of a unit: the schemas, say, or the edges. Each answer knows which of these
// topics it rests on, so most can be seen to hold without a look at what they read.

/** A set of topics, one bit for each. */
export type Topics = number;

/** For what must be looked at in every version. */
export const VOLATILE: Topics = 1;

/** More would not be a small integer to V8. Topics past these share a bit. */
const BITS = 30;

interface Topic {
  readonly bit: number;
  readonly read: (contents: UnitContents) => unknown;
  readonly same: (a: unknown, b: unknown) => boolean;
}

const TOPICS: Topic[] = [];

export function defineTopic<Value>(
  read: (contents: UnitContents) => Value,
  same: (a: Value, b: Value) => boolean,
): Topics {
  const bit = 1 + (TOPICS.length % (BITS - 1));
  TOPICS.push({ bit, read, same: same as Topic["same"] });
  return 1 << bit;
}

/** When each topic last changed, on the way to one version. */
export class TopicHistory {
  private readonly values: readonly unknown[];
  private readonly changedIn: number[];
  private readonly firstVersion: number;

  /** With no earlier history, nothing is known to be as it was. */
  constructor(contents: UnitContents, version: number, earlier: TopicHistory | undefined) {
    this.values = TOPICS.map(({ read }) => read(contents));
    this.changedIn = earlier?.changedIn.slice() ?? new Array<number>(BITS).fill(0);
    this.firstVersion = earlier?.firstVersion ?? version;
    if (!earlier) return;
    TOPICS.forEach(({ bit, same }, index) => {
      const [before, now] = [earlier.values[index], this.values[index]];
      if (before !== now && !same(before, now)) this.changedIn[bit] = version;
    });
  }

  /** The version must be one of those on the way. */
  areAsIn(version: number, topics: Topics): boolean {
    if (topics & VOLATILE || version < this.firstVersion) return false;
    for (let rest = topics; rest !== 0; rest &= rest - 1) {
      if ((this.changedIn[31 - Math.clz32(rest & -rest)] as number) > version) return false;
    }
    return true;
  }
}
