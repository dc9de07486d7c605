import { lineEndAt } from "../../text/lines";
import type { Span } from "../../text/span";
import type { Comment, Profile } from "../ast";
import { commentText } from "../tree/trivia";

const PLAIN: Profile = { version: 1, escapes: false };
const STRICT: Profile = { version: 1, escapes: true };
const SECOND: Profile = { version: 2, escapes: true };

const DIRECTIVES = ["strict-escape: on", "strict-escape:on", "strict-escape = on"];
const LAST_DIRECTIVE_LINE = 31;

/** What the lines above a file's code say about how to read it. Equal profiles are the same object. */
export interface Head {
  readonly profile: Profile;
  readonly header?: Span;
  readonly directive?: Span;
  /** Where the text starts, after any BOM. */
  readonly start: number;
}

export const isDirective = (comment: string): boolean => DIRECTIVES.includes(comment.trim());

export function readHead(text: string): Head {
  let directive: Span | undefined;
  const top = Number(text.startsWith("\ufeff"));
  let start = top;
  for (let number = 1; start < text.length; number++) {
    const line = text.slice(start, lineEndAt(text, start));
    const code = line.trim();
    if (code !== "" && !code.startsWith("#")) {
      const [, source, version] = /^(dsl\s*:\s*0*([1-9]\d*))\s*(?:#|$)/.exec(line) ?? [];
      const header = source === undefined ? undefined : { start, end: start + source.length };
      // A profile that is newer than we are is most like the last one that we know.
      if (Number(version) >= 2) return { profile: SECOND, header, start: top };
      return { profile: directive ? STRICT : PLAIN, header, directive, start: top };
    }
    if (number <= LAST_DIRECTIVE_LINE && isDirective(commentText(code))) {
      const at = start + line.indexOf("#");
      directive ??= { start: at, end: at + code.length };
    }
    start += line.length + 1;
  }
  return { profile: directive ? STRICT : PLAIN, directive, start: top };
}

/** The comments from an opening `## ---` to the next, both included. None unless the first comment is such a fence. */
export function frontMatterAmong(comments: readonly Comment[]): readonly Comment[] {
  const isFence = (comment: Comment | undefined) => comment?.text.trim() === "---";
  if (!isFence(comments[0])) return [];
  return comments.slice(0, comments.findIndex((comment, index) => index > 0 && isFence(comment)) + 1);
}
