import { MappedText } from "../text/mapped-text";
import type { SourceFile } from "./source-file";

/** What says how a thing is written, and not what it means. */
const SPELLING = new Set(["site", "form", "escapes", "indent", "dropsBlankLines", "style", "quoted"]);

/**
 * Whether two files give the engine the same imports and declarations, in the same order, with the same values.
 * Layout, comments and the forms of strings and lists do not count. A file with a syntax fault equals nothing.
 */
export function sameProgram(a: SourceFile, b: SourceFile): boolean {
  const programOf = ({ profile, imports, declarations }: SourceFile) => [profile.version, imports, declarations];
  return a.faults.length === 0 && b.faults.length === 0 && sameSyntax(programOf(a), programOf(b));
}

/** As `sameProgram`, for any two parts of a tree. The reader's limits bound the depth. */
export function sameSyntax(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isRecord(a) || !isRecord(b)) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameSyntax(item, b[at]));
  if (a instanceof MappedText) return a.text === b.text;
  // A site that stands for a keyword, such as `else`.
  if ("anchor" in a) return "anchor" in b;
  const covers = (key: string) => SPELLING.has(key) || sameSyntax(a[key], b[key]);
  return Object.keys(a).every(covers) && Object.keys(b).every((key) => key in a || covers(key));
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
