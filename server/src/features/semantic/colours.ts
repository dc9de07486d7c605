import type { Snapshot } from "../../analysis/snapshot";
import { codeOf, type Source } from "../../embedded/code";
import { type ScriptLanguage, scriptOf } from "../../embedded/script/script";
import { innerProgramsOf } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import { query } from "../../incremental/query";
import { type Body, setupBodyOf, toolBodiesOf } from "../../model/bodies";
import type { Holder } from "../../syntax/properties";
import { referencesOf } from "../../syntax/strings/template";
import type { MappedText } from "../../text/mapped-text";
import { lastAtMost } from "../../text/search";
import { sourceOf } from "../../text/site";
import { overlaps, type Span } from "../../text/span";
import { nodesWrittenIn } from "../written-nodes";
import { type Colour, scriptColours } from "./script-colours";

/** `bash -c 'python3 -c "…"'` is two deep. */
const DEEPEST_SHELL = 2;

/** A colour in the offsets of the text's anchor, cut into lines without their indentation. */
function inSource(text: MappedText, colour: Colour): Colour[] {
  const site = text.site(colour);
  return [...sourceOf(site).matchAll(/\S(?:.*\S)?/g)].map(({ 0: run, index }) => ({
    ...colour,
    start: site.start + index,
    end: site.start + index + run.length,
  }));
}

/** What is left of a colour around the gaps, which are in order. */
function around(gaps: readonly Span[], colour: Colour): Colour[] {
  const pieces: Colour[] = [];
  let { start } = colour;
  for (
    let index = Math.max(
      0,
      lastAtMost(gaps, start, (gap) => gap.start),
    );
    ;
    index++
  ) {
    const gap = gaps[index];
    const end = Math.min(colour.end, gap?.start ?? Infinity);
    if (start < end) pieces.push({ ...colour, start, end });
    if (!gap || gap.end >= colour.end) return pieces;
    start = Math.max(start, gap.end);
  }
}

function programColours(source: Source, language: ScriptLanguage | "shell", depth = 0): Colour[] {
  if (language === "shell") {
    const inner = depth < DEEPEST_SHELL ? innerProgramsOf(shellOf(source)) : [];
    return inner.flatMap((program) => programColours(program, program.language, depth + 1));
  }
  const { text, gaps } = codeOf(source);
  return scriptColours(scriptOf(source, language))
    .flatMap((colour) => around(gaps, colour))
    .flatMap((colour) => inSource(text, colour));
}

const referenceColours = (text: MappedText): Colour[] =>
  referencesOf(text).flatMap(({ start, end, raw }) =>
    inSource(text, { start, end, type: raw ? "macro" : "variable", modifier: raw ? "raw" : "quoted" }),
  );

function coloursOf({ text, language, field }: Body): Colour[] {
  const references = field === "post_create" ? [] : referenceColours(text);
  const code = programColours(text, language === "sh" || language === "bash" ? "shell" : language);
  const sorted = [...references, ...code].sort((a, b) => a.start - b.start);
  const apart: Colour[] = [];
  for (const colour of sorted) if (colour.start >= (apart.at(-1)?.end ?? 0)) apart.push(colour);
  return apart;
}

const bodyColours = query(coloursOf);

const setupOf = query((holder: Holder) => setupBodyOf(holder));

/** In order, each on one line, and none overlapping. The grammar's own colours stay wherever there is none. */
export function coloursIn(snapshot: Snapshot, path: string, span: Span): Colour[] {
  const unit = snapshot.unitOf(path);
  const file = unit?.file(path);
  if (!unit || !file) return [];
  const nodes = nodesWrittenIn(unit, { path, ...span });
  const setups = [unit.workflow, ...nodes].flatMap((holder) => (holder && setupOf(holder)) ?? []);
  return [...nodes.flatMap(toolBodiesOf), ...setups.filter(({ text }) => text.anchor.path === path)]
    .flatMap((body) => {
      const shift = file.locate({ anchor: body.text.anchor, start: 0, end: 0 }).start;
      return bodyColours(body).map((colour) => ({ ...colour, start: colour.start + shift, end: colour.end + shift }));
    })
    .filter((colour) => overlaps(colour, span))
    .sort((a, b) => a.start - b.start);
}
