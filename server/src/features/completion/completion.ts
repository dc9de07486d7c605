import type { Snapshot } from "../../analysis/snapshot";
import { type Place, placeAt } from "../vocabulary/place";
import { audienceAt } from "../vocabulary/strings";
import type { Term, Vocabulary } from "../vocabulary/term";
import { vocabularyAt } from "../vocabulary/vocabulary";

/** The characters after which a list opens by itself. */
export const TRIGGERS = [".", "{", "!", "/", '"', "'", "[", " "];

export interface Completions extends Vocabulary {
  /** The spaces before the cursor's line, which the later lines of a snippet need too. */
  readonly indentation: string;
}

const rankOf = ({ offer }: Term): number => (offer === "first" ? 0 : offer === "last" ? 2 : 1);

/** An open list takes the Enter key, so a space or a quote opens one only where something must follow. */
function isInvited(place: Place, trigger: string): boolean {
  const { before, string, comment, textBefore } = place;
  if (trigger === "{") return textBefore.endsWith("{{");
  if (trigger === '"') return string !== undefined && audienceAt(place)?.place !== "expression";
  if (trigger === "'" || trigger === "!" || trigger === "/") {
    return string === undefined ? comment !== undefined : /(?:\{\{\s*!|[=]\s*'|\w\/|\.\/)$/.test(textBefore.slice(-16));
  }
  if (trigger === "[") return !string;
  if (trigger !== " ") return true;
  if (comment) return /(?:botwright:|ignore|ignore-file|,) $/.test(textBefore.slice(-16));
  const last = before.at(-1)?.text ?? "";
  return !string && textBefore.trim() !== "" && [":", "->", "when", "not", "use", "=", "{", ",", "-"].includes(last);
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
