import type { Unreadable } from "../model/sources";
import { MAX_FILE_BYTES } from "../syntax/limits";

export const TOO_LARGE: Unreadable = { problem: "too-large", reason: "is larger than the engine's limit of 10 MiB" };

export const UTF16: Unreadable = { problem: "encoding", reason: "is saved as UTF-16; save it as UTF-8" };

/** The text of a UTF-8 file, with its BOM. Any other file is refused, as the engine refuses it. */
export function decodeFile(bytes: Uint8Array): string | Unreadable {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const text = decode(bytes, "utf-8");
  if (text !== undefined) return text;
  if (fromUtf16(bytes) !== undefined) return UTF16;
  const lossy = new TextDecoder().decode(bytes);
  const line = lossy.slice(0, lossy.search(/[\0\uFFFD]/)).split("\n").length;
  const reason = `is not UTF-8: line ${line} holds a byte that UTF-8 text never has there; save it as UTF-8`;
  return { problem: "encoding", reason };
}

/** The text, without its BOM, of a file whose BOM says that it is UTF-16. */
export function fromUtf16(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return decode(bytes, "utf-16le")?.slice(1);
  return first === 0xfe && second === 0xff ? decode(bytes, "utf-16be")?.slice(1) : undefined;
}

/** Undefined for bytes that the encoding forbids, and for a NUL, which is in no text file. */
function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
