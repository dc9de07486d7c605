import type { Word, WordPart } from "unbash";
import { query } from "../../incremental/query";

type Pattern = { type: "Literal" | "Glob" | "BraceExpansion" | "ExtendedGlob" };

/** Unquoted text as it is written, backslashes included, or a quoted string or expansion. */
export type Atom = string | Exclude<WordPart, Pattern>;

/** A word without the parser's view of braces and globs, which only the expanded text can decide. */
export const atomsOf = query((word: Word): readonly Atom[] => merged(word.parts?.flatMap(flatten) ?? [word.text]));

function flatten(part: WordPart): Atom[] {
  switch (part.type) {
    case "Literal":
      return [part.text];
    case "Glob":
    case "BraceExpansion":
    case "ExtendedGlob": {
      const [first, last] = [part.parts?.[0], part.parts?.at(-1)];
      if (!part.parts || !first || !last) return [part.text];
      const [opening, closing] = [part.text.slice(0, first.pos - part.pos), part.text.slice(last.end - part.pos)];
      return [opening, ...part.parts.flatMap(flatten), closing];
    }
    default:
      return [part];
  }
}

/** Joins what stands side by side, as text would be: `$a{b,c}` reads `$ab` and `$ac`, and a name goes on after `\`. */
export function merged(atoms: readonly Atom[]): Atom[] {
  const result: Atom[] = [];
  for (let atom of atoms) {
    const last = result.at(-1);
    if (typeof atom === "string" && typeof last === "object" && /^\$[A-Za-z_]/.test(last.text)) {
      const more = /^(?:\w|\\\n)*/.exec(atom)?.[0] ?? "";
      if (more !== "") result[result.length - 1] = { ...last, text: last.text + more };
      atom = atom.slice(more.length);
    }
    if (typeof atom === "string" && typeof last === "string") result[result.length - 1] = last + atom;
    else if (atom !== "") result.push(atom);
  }
  return result;
}
