import { query } from "../incremental/query";
import { isSelector, selectorOf } from "../rules/catalogue";
import type { Finding } from "../rules/finding";
import type { Comment } from "../syntax/ast";
import { itemsAround } from "../syntax/items";
import type { SourceFile } from "../syntax/source-file";
import { lineEndAt, lineStartAt } from "../text/lines";
import { type Site, siteIn, sourceOf } from "../text/site";
import type { Span } from "../text/span";
import { nearest } from "../text/words";
import { misspelt, unknownSelector } from "./misspelt";

// `## botwright: ignore family/name, C315 -- reason` above what it silences, or `ignore-file` for the whole file.

/** One name in such a comment. */
export interface Suppression {
  readonly selector: string;
  readonly site: Site;
  readonly comment: Comment;
  /** The text in which findings that start there are silenced. */
  readonly covers: Span;
  readonly alone: boolean;
}

const VERBS = ["ignore", "ignore-file"];

/** The property, edge or declaration on the next line of code, or for a trailing comment on its own line. */
function targetOf(file: SourceFile, comment: Comment): Span | undefined {
  const { start, end } = file.locate(comment.site);
  const gap = /(?:\s+|#.*)/y;
  let code = comment.ownLine ? end : lineStartAt(file.text, start);
  for (gap.lastIndex = code; gap.test(file.text);) code = gap.lastIndex;
  const lineEnd = lineEndAt(file.text, code);
  const [item] = itemsAround(file, code).filter((span) => span.start === code);
  if (item) return { start: code, end: Math.max(item.end, lineEnd) };
  return code < file.text.length ? { start: code, end: lineEnd } : undefined;
}

function wordsOf({ site }: Comment): { text: string; site: Site }[] {
  const source = sourceOf(site);
  const from = source.indexOf(":") + 1;
  const [beforeReason = ""] = source.slice(from).split(/(?<=\s)--/, 1);
  return [...beforeReason.matchAll(/[^\s,]+/g)].map(({ 0: text, index }) => {
    const start = site.start + from + index;
    return { text, site: siteIn(site.anchor, start, start + text.length) };
  });
}

export const suppressionsIn = query((file: SourceFile) => {
  const suppressions: Suppression[] = [];
  const faults: Finding[] = [];
  for (const comment of file.instructions) {
    const [verb, ...names] = wordsOf(comment);
    const covers = verb?.text === "ignore" ? targetOf(file, comment) : { start: 0, end: file.text.length };
    const fault = (message: string) => faults.push({ at: comment.site, message });
    if (!verb || !VERBS.includes(verb.text)) {
      const message = 'This comment silences nothing: "botwright:" is followed by "ignore" or "ignore-file".';
      faults.push(misspelt(verb?.site ?? comment.site, message, verb && nearest(verb.text, VERBS)));
    } else if (names.length === 0)
      fault(`This comment names no rule, as in "botwright: ${verb.text} family/name -- reason".`);
    else if (!covers) fault("This comment silences nothing: no property, edge or declaration follows it.");
    else {
      for (const { text, site } of names) {
        const selector = selectorOf(text);

        if (isSelector(selector)) suppressions.push({ selector, site, comment, covers, alone: names.length === 1 });
        else faults.push(unknownSelector(site, text));
      }
    }
  }
  return { suppressions, faults };
});
