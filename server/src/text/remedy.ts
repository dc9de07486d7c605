import type { Edit } from "./edits";

/** Has one right result, and may run under "fix all". It is proven before it is offered. */
export interface SafeFix {
  readonly kind: "fix";
  readonly safety: "safe";
  readonly title: string;
  readonly edits: readonly Edit[];
}

/** An edit that changes what the bot does, or leaves something to fill in. Never automatic. */
export interface Suggestion {
  readonly kind: "fix";
  readonly safety: "suggestion";
  readonly title: string;
  readonly edits: readonly Edit[];
  /** What behaves differently afterwards, in one sentence. */
  readonly changes: string;
}

/** Why a rule that has a safe fix does not offer it here. */
export interface Refusal {
  readonly kind: "refusal";
  /** A short stable name, such as `mixed-quotes`. */
  readonly reason: string;
  readonly detail: string;
}

export type Fix = SafeFix | Suggestion;
export type Remedy = Fix | Refusal;

export const safeFix = (title: string, edits: readonly Edit[]): SafeFix => ({
  kind: "fix",
  safety: "safe",
  title,
  edits,
});

export const suggestion = (title: string, changes: string, edits: readonly Edit[]): Suggestion => ({
  kind: "fix",
  safety: "suggestion",
  title,
  edits,
  changes,
});

export const refuse = (reason: string, detail: string): Refusal => ({ kind: "refusal", reason, detail });
