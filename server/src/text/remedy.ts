import type { Edit, TextEdit } from "./edits";

/** What a fix does to one program of a node, so that the proof can compare its behaviour before and after. */
export interface Rewrite {
  /** Absent for the workflow's own `post_create:`. */
  readonly node?: string;
  readonly field: string;
  /** Edits to the decoded text, or a change of interpreter. */
  readonly changes: readonly TextEdit[] | "language: bash";
}

/** Has one right result, and may run under "fix all". It is proven before it is offered. */
export interface SafeFix {
  readonly kind: "fix";
  readonly safety: "safe";
  readonly title: string;
  readonly edits: readonly Edit[];
  readonly rewrite?: Rewrite;
}

/** An edit that changes what the bot does, or leaves something to fill in. Never automatic. */
export interface Suggestion {
  readonly kind: "fix";
  readonly safety: "suggestion";
  readonly title: string;
  readonly edits: readonly Edit[];
  /** What behaves differently afterwards, in one sentence. */
  readonly changes: string;
  /** It leaves a placeholder, discards the author's text, or is one guess among several: never applied in bulk. */
  readonly needsAuthor?: boolean;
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

export const safeFix = (title: string, edits: readonly Edit[], rewrite?: Rewrite): SafeFix => ({
  kind: "fix",
  safety: "safe",
  title,
  edits,
  rewrite,
});

export const suggestion = (title: string, changes: string, edits: readonly Edit[]): Suggestion => ({
  kind: "fix",
  safety: "suggestion",
  title,
  edits,
  changes,
});

export const needingAuthor = (fix: Suggestion): Suggestion => ({ ...fix, needsAuthor: true });

export const refuse = (reason: string, detail: string): Refusal => ({ kind: "refusal", reason, detail });

/** For text that can be read in two ways: the edit that takes one of them, and why it is not safe. */
export const oneOfTwoReadings = (title: string, edits: readonly Edit[], why: string, changes: string): Remedy[] => [
  refuse("two-readings", why),
  needingAuthor(suggestion(title, changes, edits)),
];
