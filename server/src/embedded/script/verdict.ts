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
