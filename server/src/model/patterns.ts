import { RE2JS } from "re2js";
import { query } from "../incremental/query";
import type { StringLiteral } from "../syntax/ast";
import { messageOf } from "../text/words";

/** Compiling takes time and memory in proportion to a pattern, on every edit of it. */
const LONGEST_PATTERN = 10_000;

/** Neither is there for a pattern that is too long to try. */
export interface Pattern {
  /** Searches, as the engine does. */
  readonly matches?: (text: string) => boolean;
  readonly problem?: string;
}

export const patternOf = query(({ value: { text } }: StringLiteral): Pattern => {
  if (text.length > LONGEST_PATTERN) return {};
  try {
    const compiled = RE2JS.compile(text);
    return { matches: (subject) => compiled.test(subject) };
  } catch (error) {
    return { problem: messageOf(error).replace(/^error parsing regexp: /, "") };
  }
});
