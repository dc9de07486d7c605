import type { Snapshot } from "../analysis/snapshot";
import { placeAt } from "./vocabulary/place";
import { valueSpecAt } from "./vocabulary/values";

/** Whether the line that starts at an offset lies in a string that has no comments, as a prompt has none. */
export function isProseLine(snapshot: Snapshot, path: string, lineStart: number): boolean {
  const place = placeAt(snapshot, path, lineStart);
  if (!place?.string) return false;
  // A comment in column 1 may stand between a prompt's header and its text.
  if (place.string.form === "prompt") return !place.textAfter.startsWith("#");
  const code = valueSpecAt(place)?.code;
  return code === undefined || code === "expression";
}
