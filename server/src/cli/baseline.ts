import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "pathe";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { absolutePath, causeOf } from "../host/node-disk";
import { replaceFiles } from "../host/replace-file";
import { InputError } from "../text/input-error";
import { excerpt, messageOf } from "../text/words";

const VERSION = 1;

/** A finding with no line number or message, so that neither an edit elsewhere nor a new wording makes it new. */
interface Entry {
  /** From the baseline's folder. */
  readonly path: string;
  readonly code: string;
  /** The node, or the source of the edge, that it is about. */
  readonly node: string;
  /** The start of the underlined text. */
  readonly text: string;
}

const FIELDS = ["path", "code", "node", "text"] as const;

const lineOf = (entry: Entry) => JSON.stringify(entry, [...FIELDS]);

const isEntry = (entry: unknown): entry is Entry =>
  FIELDS.every((field) => typeof (entry as Entry | null)?.[field] === "string");

/** The findings that a team has accepted for now. */
export class Baseline {
  private readonly counts = new Map<string, number>();

  constructor(private readonly file: string) {}

  static read(file: string): Baseline {
    const baseline = new Baseline(file);
    for (const entry of readEntries(file)) baseline.count(lineOf(entry), 1);
    return baseline;
  }

  add(snapshot: Snapshot, diagnostic: Diagnostic): void {
    this.count(this.lineFor(snapshot, diagnostic), 1);
  }

  /** Whether it is an old finding. Each entry answers for one. */
  take(snapshot: Snapshot, diagnostic: Diagnostic): boolean {
    const line = this.lineFor(snapshot, diagnostic);
    const isOld = Boolean(this.counts.get(line));
    if (isOld) this.count(line, -1);
    return isOld;
  }

  /** One sorted line for each finding, which merges well. Gives their number. */
  write(): number {
    const lines = [...this.counts].flatMap(([line, count]) => Array<string>(count).fill(`\n    ${line}`)).sort();
    const text = `{\n  "version": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
    const exists = existsSync(this.file);
    // Never write over what is not a baseline, such as a bot named by a slip.
    if (exists && !/"findings"/.test(readFileSync(this.file, "utf8")))
      throw new InputError(`${this.file} exists, and is not a baseline.`);
    try {
      if (exists) replaceFiles([{ path: this.file, before: readFileSync(this.file), after: text }]);
      else writeFileSync(this.file, text);
    } catch (error) {
      throw new InputError(`${this.file} was not written: ${causeOf(error)}.`);
    }
    return lines.length;
  }

  private count(line: string, change: number): void {
    this.counts.set(line, (this.counts.get(line) ?? 0) + change);
  }

  private lineFor(snapshot: Snapshot, { code, location, about: [use] }: Diagnostic): string {
    const marked = snapshot.lines(location.path).text.slice(location.start, location.end);
    return lineOf({
      path: relative(dirname(absolutePath(this.file)), location.path),
      code,
      node: use && "name" in use ? use.name : (use?.from ?? ""),
      text: excerpt(marked.replace(/\s+/g, " ").trim(), 80),
    });
  }
}

function readEntries(file: string): Entry[] {
  let data: { version?: unknown; findings?: unknown } | null;
  try {
    data = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")) as typeof data;
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not JSON (${messageOf(error)})` : causeOf(error);
    throw new InputError(`The baseline ${file} cannot be read: ${cause}. --write-baseline makes one.`);
  }
  if (typeof data?.version === "number" && data.version > VERSION) {
    throw new InputError(`The baseline ${file} has version ${data.version}, which needs a newer Botwright.`);
  }
  if (Array.isArray(data?.findings) && data.findings.every(isEntry)) return data.findings;
  throw new InputError(`${file} is not a baseline: it needs "findings", each with ${FIELDS.join(", ")}.`);
}
