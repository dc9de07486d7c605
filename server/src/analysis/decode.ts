import type { Unreadable } from "../model/sources";
import { MAX_FILE_BYTES } from "../syntax/limits";

export const TOO_LARGE: Unreadable = { problem: "too-large", reason: "is larger than the engine's limit of 10 MiB" };

/** The text of a UTF-8 file, with its BOM. Any other encoding is refused by name, as the engine refuses it. */
export function decodeFile(bytes: Uint8Array): string | Unreadable {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const utf16 = utf16Of(bytes);
  if (utf16) return { problem: "encoding", reason: "is saved as UTF-16; save it as UTF-8" };
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const lossy = new TextDecoder().decode(bytes);
    const line = lossy.slice(0, lossy.indexOf("\uFFFD")).split("\n").length;
    return { problem: "encoding", reason: `is not UTF-8 (line ${line} looks like Latin-1); save it as UTF-8` };
  }
}

/** By its BOM, or by the zero bytes that UTF-16 puts beside ASCII. */
function utf16Of([a, b, c, d]: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  return (a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d) ? "utf-16be" : undefined;
}

export interface Recoding {
  readonly from: "UTF-16" | "Latin-1";
  /** With no BOM. */
  readonly text: string;
}

/** What a file that is not UTF-8 says. Undefined if it is cut short, or is no text at all. */
export function recode(bytes: Uint8Array): Recoding | undefined {
  const utf16 = utf16Of(bytes);
  try {
    const text = utf16 ? new TextDecoder(utf16, { fatal: true }).decode(bytes) : fromLatin1(bytes);
    return text.includes("\0") ? undefined : { from: utf16 ? "UTF-16" : "Latin-1", text };
  } catch {
    return undefined;
  }
}

/** A file that two editors have saved may hold both encodings, so what is UTF-8 already stays as it is. */
function fromLatin1(bytes: Uint8Array): string {
  const utf8 = new TextDecoder();
  // Unless it streams, Node 20 drops the letters that Windows adds to Latin-1, such as the euro sign.
  const latin1 = new TextDecoder("windows-1252").decode(bytes, { stream: true });
  return latin1.replace(/[\x80-\uffff]+/g, (guessed, at: number) => {
    const decoded = utf8.decode(bytes.subarray(at, at + guessed.length));
    return decoded.includes("\uFFFD") ? guessed : decoded;
  });
}
