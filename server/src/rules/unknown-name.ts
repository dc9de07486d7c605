import { replace } from "../text/edits";
import { type Remedy, suggestion } from "../text/remedy";
import { type Site, sourceOf } from "../text/site";
import { didYouMean, listOf, nearest } from "../text/words";
import type { Finding } from "./finding";

const MOST_NAMES_LISTED = 8;
/** Each unknown name is compared with every known one, so in a huge bot the guess is left out. */
const MOST_NAMES_COMPARED = 2000;

export interface UnknownName extends Omit<Finding, "remedies"> {
  readonly name: string;
  /** The names that would do. Pass a map or a set that you already hold, not a copy of its keys. */
  readonly known: ReadonlyMap<string, unknown> | ReadonlySet<string> | readonly string[];
  /** The name that was meant, where spelling alone does not show it. */
  readonly meant?: string;
  /** Further remedies, such as declaring the name. */
  readonly remedies?: () => readonly Remedy[];
}

function namesIn(known: UnknownName["known"]): readonly string[] {
  if (("has" in known ? known.size : known.length) > MOST_NAMES_COMPARED) return [];
  return "has" in known ? [...known.keys()] : known;
}

/** A word in place of the text at a site. If that text is in quotes, they stay. */
export function respell(at: Site, word: string): Remedy {
  const quote = /^["`]/.exec(sourceOf(at))?.[0] ?? "";
  return suggestion(`Change to ${word}`, `It becomes ${word}, which is a guess at what was meant.`, [
    replace(at, quote + word + quote),
  ]);
}

/**
 * A finding on a name that is not one of the known ones. `message` is a whole sentence. "Did you mean …?" is added to
 * it, with a suggestion; if no name is near, the note lists a short set of names.
 */
export function unknownName({ name, known, meant: given, remedies, ...finding }: UnknownName): Finding {
  const names = namesIn(known);
  const meant = given ?? nearest(name, names);
  if (meant !== undefined) {
    const message = finding.message + didYouMean(meant);
    return { ...finding, message, remedies: () => [respell(finding.at, meant), ...(remedies?.() ?? [])] };
  }
  const listed = names.length > 0 && names.length <= MOST_NAMES_LISTED;
  return { note: listed ? `It can be ${listOf(names, "or")}.` : undefined, ...finding, remedies };
}
