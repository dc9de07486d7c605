import type { Snapshot } from "../../analysis/snapshot";
import type { Location } from "../../text/site";
import { sliceOf, type Span } from "../../text/span";
import { type Place, placeAt } from "../vocabulary/place";
import { vocabularyAt } from "../vocabulary/vocabulary";
import { bracedHover } from "./braced";
import { referenceHover } from "./references";
import { toolSummaryAt } from "./tool";

export interface Hover {
  readonly markdown: string;
  readonly location: Location;
}

/** The word at a place means what completion would say of it there. */
function wordHover(place: Place): { markdown: string; span: Span } | undefined {
  const vocabulary = vocabularyAt(place);
  if (!vocabulary) return undefined;
  const word = sliceOf(place.file.text, vocabulary.span);
  const markdown = vocabulary.terms.find(({ name, kind }) => name === word && kind !== "snippet")?.explain();
  return markdown ? { markdown, span: vocabulary.span } : undefined;
}

export function hoverAt(snapshot: Snapshot, path: string, offset: number): Hover | undefined {
  const unit = snapshot.unitOf(path);
  const reference = unit && referenceHover(unit, path, offset);
  if (reference) return reference;
  const place = placeAt(snapshot, path, offset);
  const found = place && (wordHover(place) ?? bracedHover(place));
  const markdown = [found?.markdown, found && unit && toolSummaryAt(unit, path, offset)].filter(Boolean).join("\n\n");
  return found && { markdown, location: { path, start: found.span.start, end: found.span.end } };
}
