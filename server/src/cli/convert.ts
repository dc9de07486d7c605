import { readFileSync } from "node:fs";
import { recode, type Recoding } from "../analysis/decode";
import type { Snapshot } from "../analysis/snapshot";
import type { Diagnostic } from "../analysis/diagnostic";
import { isUnreadable } from "../model/sources";
import { type Fix, refuse, type Refusal, safeFix, suggestion } from "../text/remedy";

/** The way out for a bot that is not saved as UTF-8. No edit can spell it, since the text stays the same. */
export interface Conversion extends Recoding {
  readonly diagnostic: Diagnostic;
  readonly bytes: Uint8Array;
  readonly fix: Fix;
}

export const GUESSED_ENCODING: Refusal = refuse(
  "guessed-encoding",
  "The file does not say which encoding it has. --suggestions reads it as Latin-1 (Windows-1252).",
);

export function conversionOf(snapshot: Snapshot, path: string): Conversion | undefined {
  const text = snapshot.text(path);
  const [diagnostic] = isUnreadable(text) && text.problem === "encoding" ? snapshot.diagnostics(path) : [];
  if (!diagnostic) return undefined;
  const bytes = readFileSync(path);
  const recoding = recode(bytes);
  if (!recoding) return undefined;
  const title = `Convert from ${recoding.from} to UTF-8`;
  const changes = "If the file has another encoding, its accented letters come out wrong.";
  const fix = recoding.from === "UTF-16" ? safeFix(title, []) : suggestion(title, changes, []);
  return { ...recoding, diagnostic, bytes, fix };
}
