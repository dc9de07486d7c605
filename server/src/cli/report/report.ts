import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { SEVERITIES } from "../../rules/finding";
import type { Location } from "../../text/site";

/** What `check` found in one file. */
export interface CheckedFile {
  readonly snapshot: Snapshot;
  readonly path: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** One output format. It is given each file as it is checked, and keeps no snapshot. */
export interface Reporter {
  add(file: CheckedFile): void;
  finish(): void;
}

export interface ReportOptions {
  /** For the formats that people read: list the hints too. */
  readonly hints: boolean;
}

/** The gravest first, and in file order within each severity. */
export const listedFirst = (diagnostics: readonly Diagnostic[], { hints }: ReportOptions): Diagnostic[] =>
  SEVERITIES.flatMap((wanted) =>
    wanted === "hint" && !hints ? [] : diagnostics.filter(({ severity }) => severity === wanted),
  );

/** From 1, in UTF-16 units. A BOM takes no column. */
export function placeOf(snapshot: Snapshot, path: string, offset: number): { line: number; column: number } {
  const lines = snapshot.lines(path);
  const { line, character } = lines.positionAt(offset);
  const afterBom = line === 0 && character > 0 && lines.text.startsWith("\uFEFF");
  return { line: line + 1, column: afterBom ? character : character + 1 };
}

export const rangeOf = (snapshot: Snapshot, { path, start, end }: Location) => ({
  start: placeOf(snapshot, path, start),
  end: placeOf(snapshot, path, end),
});
