import { insertAfter } from "../../text/edits";
import { lineEndAt } from "../../text/lines";
import { type Remedy, suggestion } from "../../text/remedy";
import { type Anchor, type Site, siteIn } from "../../text/site";
import { sliceOf, type Span } from "../../text/span";
import type { Profile, SyntaxFault } from "../ast";
import type { ParseNode } from "../tree/parse-node";
import { strayText } from "../faults/stray-text";

/** A fault that holds only if another line follows at the same level. */
export interface OwedFault extends SyntaxFault {
  readonly unlessBlankLine?: boolean;
}

/** Whether an owed fault falls due, given the text between it and the line that follows. */
export const isDue = (owed: OwedFault, between: string): boolean =>
  !owed.unlessBlankLine || !/\n[ \t]*\r?\n/.test(between);

/** The reading of one anchor's nodes, left to right, and the faults that it meets. */
export class Reading {
  readonly faults: SyntaxFault[] = [];
  /** Left by the line last read, for whoever knows what follows it. */
  owed?: OwedFault;
  /** Holds if another declaration follows: a block that the engine would read to the end of the file. */
  runaway?: SyntaxFault;
  /** The line last read makes no sense or leaves something open, so nonsense right after it is the same mistake. */
  spills = false;
  /** Text that may declare a name was not read. */
  unread = false;
  /** Counts silent errors too. Whatever was read while it grew is broken. */
  errors = 0;
  private quietUntil = -1;

  constructor(
    readonly anchor: Anchor,
    readonly profile: Profile,
  ) {}

  get isUneventful(): boolean {
    return this.faults.length === 0 && !this.owed && !this.runaway && !this.unread;
  }

  site({ start, end }: Span): Site {
    return siteIn(this.anchor, start, end);
  }

  source(span: Span): string {
    return sliceOf(this.anchor.text, span);
  }

  /** An error after which parts may be missing. Only the first on a line is shown. */
  fail(code: string, message: string, span: Span, ...remedies: Remedy[]): void {
    this.report({ code, message, at: this.site(span), remedies });
  }

  report(fault: SyntaxFault): void {
    this.errors++;
    if (fault.at.start <= this.quietUntil) return;
    this.faults.push(fault);
    this.quietUntil = lineEndAt(this.anchor.text, fault.at.end);
  }

  /** Shows no more errors up to an offset. */
  silence(until: number): void {
    this.quietUntil = Math.max(this.quietUntil, until);
  }
}

const CLOSERS = new Set([":", ")", "]", "}"]);

/** The children of a node, taken in order. The grammar lets a line stop anywhere; this says what should have come. */
export class Parts {
  private index = 0;

  constructor(
    private readonly reading: Reading,
    private readonly node: ParseNode,
  ) {}

  /** The next part on the node's own line. */
  get next(): ParseNode | undefined {
    const part = this.node.children[this.index];
    return part?.type === "body" ? undefined : part;
  }

  /** The part taken last. */
  get last(): ParseNode {
    return this.node.children[this.index - 1] ?? this.node;
  }

  /** From the start of the node to the end of the part taken last. */
  get site(): Site {
    return this.reading.site({ start: this.node.start, end: this.last.end });
  }

  /** The next part, if it has one of the types. With no types, whatever it is. */
  take(...types: readonly string[]): ParseNode | undefined {
    return this.takeOneOf(types);
  }

  takeOneOf(types: readonly string[]): ParseNode | undefined {
    const { next } = this;
    if (!next || (types.length > 0 && !types.includes(next.type))) return undefined;
    this.index++;
    return next;
  }

  /** As `take`, but anything else is an error. `what` follows the word "Expected". */
  expect(what: string, ...types: readonly string[]): ParseNode | undefined {
    const part = this.takeOneOf(types);
    if (part) return part;
    if (this.next) this.reading.report(strayText(this.reading.site(this.next), what, "E002"));
    else this.failAtLineEnd(what, types[0] ?? "");
    return undefined;
  }

  /** Anything left on the line is an error. */
  finish(what = "the end of the line"): void {
    if (this.next) this.reading.report(strayText(this.reading.site(this.next), what, "E001"));
  }

  private failAtLineEnd(what: string, type: string): void {
    const edits = [insertAfter(this.reading.site(this.last), type)];
    const remedies = CLOSERS.has(type)
      ? [suggestion(`Add the \`${type}\``, "The line is taken as complete.", edits)]
      : [];
    this.reading.fail("E002", `Expected ${what}, but the line ends.`, this.last, ...remedies);
  }
}
