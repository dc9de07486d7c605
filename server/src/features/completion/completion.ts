import type { Snapshot } from "../../analysis/snapshot";
import { type Place, placeAt } from "../vocabulary/place";
import { plainTextOf } from "../vocabulary/snippets";
import type { Term, Vocabulary } from "../vocabulary/term";
import { vocabularyAt } from "../vocabulary/vocabulary";

/**
 * The characters after which a list opens by itself. A space is not one: in VS Code, an empty answer to it that comes
 * late swallows the list for the word that was typed meanwhile.
 */
export const TRIGGERS = [".", "{", "!", "/", '"', "'", "["];

export interface Completions extends Vocabulary {
  /** The spaces before the cursor's line, which the later lines of a snippet need too. */
  readonly indentation: string;
}

/** For a client without snippets, whose cursor lands behind the text: it ends where the author goes on typing. */
export function plainInsertion({ name, kind, snippet }: Term): string {
  if (snippet === undefined) return name;
  return plainTextOf(kind === "snippet" ? snippet : snippet.replace(/(?<!\\)\$[{\d][^]*/, ""));
}

const rankOf = ({ offer }: Term): number => (offer === "first" ? 0 : offer === "last" ? 2 : 1);

/** An open list takes the Enter key, so none opens after a closing quote or the brace of a `with`. */
function isInvited({ string, offset, textBefore }: Place, trigger: string): boolean {
  if (trigger === "{") return textBefore.endsWith("{{");
  if (trigger !== '"' && trigger !== "'") return true;
  return string?.start === offset || /(?:[=!]=|include)\s*\\?["']$/.test(textBefore.slice(-32));
}

/** What can be written at an offset, likeliest first. `trigger` is the character whose typing asked for it. */
export function completionsAt(
  snapshot: Snapshot,
  path: string,
  offset: number,
  trigger?: string,
): Completions | undefined {
  const place = placeAt(snapshot, path, offset);
  const vocabulary = place && (trigger === undefined || isInvited(place, trigger)) && vocabularyAt(place);
  if (!vocabulary) return undefined;
  const { span } = vocabulary;
  const next = place.file.text.charAt(span.end);
  // The `.` or `/` that a term would bring may be there already.
  const fitted = (term: Term) =>
    term.continues && /[./]/.test(next) && term.snippet?.endsWith(next)
      ? { ...term, snippet: undefined, continues: false }
      : term;
  const terms = vocabulary.terms.filter(({ offer }) => offer !== "never").map(fitted);
  const indentation = /^ */.exec(place.textBefore)?.[0] ?? "";
  return { span, indentation, terms: terms.sort((a, b) => rankOf(a) - rankOf(b)) };
}
