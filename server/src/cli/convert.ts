import { readFileSync } from "node:fs";
import { fromUtf16 } from "../analysis/decode";
import type { Diagnostic } from "../analysis/diagnostic";
import { HOW_TO_CONVERT } from "../analysis/file-faults";
import type { Snapshot } from "../analysis/snapshot";
import { isUnreadable } from "../model/sources";
import { type Fix, refuse, type Refusal, safeFix } from "../text/remedy";

/** The way out for a bot that is not saved as UTF-8. No edit can spell it, since the text stays the same. */
export interface Conversion {
  readonly diagnostic: Diagnostic;
  readonly bytes: Uint8Array;
  /** Undefined if the file does not say which encoding it has. */
  readonly text: string | undefined;
}

export const FROM_UTF16: Fix = safeFix("Convert from UTF-16 to UTF-8", []);

export const GUESSED_ENCODING: Refusal = refuse(
  "guessed-encoding",
  `The file is not UTF-8, and does not say which encoding it has. ${HOW_TO_CONVERT}`,
);

export function conversionOf(snapshot: Snapshot, path: string): Conversion | undefined {
  const text = snapshot.text(path);
  const [diagnostic] = isUnreadable(text) && text.problem === "encoding" ? snapshot.diagnostics(path) : [];
  if (!diagnostic) return undefined;
  const bytes = readFileSync(path);
  return { diagnostic, bytes, text: fromUtf16(bytes) };
}
