import { type Reference, templateOf } from "../syntax/strings/template";
import { InputError } from "../text/input-error";
import { type MappedText, MappedTextBuilder } from "../text/mapped-text";
import { lastAtMost } from "../text/search";
import type { Span } from "../text/span";
import type { FilledHole, ReferenceHole, Rendering, Resolved } from "./rendering";

/** A value and the text written for it. With no text, the reference stays as written. */
export interface Filling extends Resolved {
  readonly text?: string;
  readonly variable?: string;
}

/** `at` is where the reference starts in the text that the pass reads. */
export type Filler = (reference: Reference, at: number) => Filling;

const LONGEST_RENDERING = 2 ** 27;

/** A span of the pass's input, and the length of what replaced it from `offset` on. */
interface Replacement extends Span {
  readonly offset: number;
  readonly length: number;
}

/**
 * Replaces the references of `written` in `earlier`, which an earlier pass made of it. The engine finds the spans
 * anew, and replaces those whose exact text the author wrote somewhere.
 */
export function referencePass(
  written: MappedText,
  fill: Filler,
  earlier: Rendering = { text: written, holes: [] },
): Rendering {
  const input = earlier.text;
  const listed = new Set(templateOf(written).map((part) => part.source));
  const output = new MappedTextBuilder(input);
  const replacements: Replacement[] = [];
  const holes: ReferenceHole[] = [];
  let done = 0;
  for (const part of templateOf(input)) {
    if (!listed.has(part.source) || (part.kind !== "reference" && part.kind !== "literal-braces")) continue;
    const { start, end, source } = part;
    const offset = output.copy(done, start).length;
    if (part.kind === "literal-braces") output.replace(start, end, "{{");
    else {
      const { text = source, ...resolved } = fill(part, start);
      if (offset + text.length > LONGEST_RENDERING) throw new InputError(`${source} makes the text too long to show.`);
      output.replace(start, end, text);
      holes.push({ ...resolved, kind: "reference", reference: part, source, text, offset, site: input.site(part) });
    }
    replacements.push({ start, end, offset, length: output.length - offset });
    done = end;
  }
  const text = output.copy(done, input.text.length).build();
  const carried = earlier.holes.map((hole) => moved(hole, replacements, text.text));
  return { text, holes: [...carried, ...holes].sort((a, b) => a.offset - b.offset) };
}

/** An earlier pass's hole in the final text. It grows to take in a reference that it overlaps. */
function moved(hole: FilledHole, replacements: readonly Replacement[], text: string): FilledHole {
  const place = (at: number, side: "start" | "end") => {
    const before = replacements[lastAtMost(replacements, at - 1, ({ start }) => start)];
    if (!before) return at;
    if (at < before.end && side === "start") return before.offset;
    return before.offset + before.length + Math.max(0, at - before.end);
  };
  const offset = place(hole.offset, "start");
  return { ...hole, offset, text: text.slice(offset, place(hole.offset + hole.text.length, "end")) };
}
