import type { FilledHole } from "../../render/rendering";
import type { ShellChecker } from "../../shell/verdict";
import type { Site } from "../../text/site";
import type { HoleReport, Note, Place } from "../report";
import { type NodeValues, UNFORESEEN } from "./node-values";

/** What the parts of one node's dry run share. */
export class Reporter {
  private readonly notesByMessage = new Map<string, Note>();

  constructor(
    readonly values: NodeValues,
    readonly checker: ShellChecker,
    readonly place: (site: Site) => Place,
  ) {}

  get notes(): Note[] {
    return [...this.notesByMessage.values()];
  }

  /** The same message is given once, at its first place. */
  note(severity: Note["severity"], message: string, site?: Site): void {
    if (!this.notesByMessage.has(message))
      this.notesByMessage.set(message, { severity, message, at: site && this.place(site) });
  }

  /** A reference with no value is a fault, unless it is only the dry run that lacks one. */
  noteMissing({ source, site, via }: FilledHole, consequence: string): void {
    if (via === UNFORESEEN.via)
      this.note("info", `${source} ${consequence} here: no type says what it holds. Give it a value.`, site);
    else this.note("warning", `${source} has no value, and ${consequence}.`, site);
  }

  hole(hole: FilledHole): HoleReport {
    const { kind, source, text, offset, from, via, site } = hole;
    const detail = hole.kind === "reference" ? { variable: hole.variable } : { name: hole.name };
    return { kind, source, text, offset, from, via, at: this.place(site), ...detail };
  }
}
