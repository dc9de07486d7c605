import type { Span } from "../../text/span";

export interface SyntaxFailure {
  readonly status: "error";
  /** A phrase in lower case, with no full stop. */
  readonly message: string;
  readonly span: Span;
  /** No change from this offset on can mend it. */
  readonly decidedAt: number;
}

/** `ok` means that no error was found. */
export type SyntaxCheck = { readonly status: "ok" | "unchecked" } | SyntaxFailure;

export const OK: SyntaxCheck = { status: "ok" };
export const UNCHECKED: SyntaxCheck = { status: "unchecked" };

export const failure = (message: string, { start, end }: Span, decidedAt = end): SyntaxFailure => ({
  status: "error",
  message,
  span: { start, end },
  decidedAt,
});

/** The offset of the line break at or after an offset, or the end of the text. */
export function lineEndAt(text: string, offset: number): number {
  const found = text.indexOf("\n", offset);
  return found < 0 ? text.length : found;
}
