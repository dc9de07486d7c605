import type { Snapshot } from "../../analysis/snapshot";
import { isUnreadable } from "../../model/sources";
import type { Unit } from "../../model/unit";
import type { Declaration, StringLiteral } from "../../syntax/ast";
import type { Item } from "../../syntax/items";
import { sameSyntax } from "../../syntax/same-program";
import type { SourceFile } from "../../syntax/source-file";
import type { Edit, FileEdits } from "../../text/edits";
import { MappedText } from "../../text/mapped-text";
import { type Refusal, refuse } from "../../text/remedy";

/** The string under the cursor. */
export interface Target {
  readonly unit: Unit;
  readonly file: SourceFile;
  /** What holds it, outermost first. */
  readonly items: readonly Item[];
  readonly literal: StringLiteral;
}

/** Edits, and the tree that they must give. */
export interface Plan {
  readonly kind: "plan";
  readonly edits: readonly Edit[];
  /** The one part of the tree that changes, and what stands in its place afterwards. */
  readonly replaces: object;
  readonly by: readonly object[];
  readonly addsPrompt?: { readonly name: string; readonly text: string };
  /** Any further proof, which gives the reason if it fails. */
  readonly disprove?: () => string | undefined;
}

export interface Refactoring {
  readonly kind: "rewrite" | "extract";
  readonly title: string;
  /** Cheap to make, and not yet proven. */
  readonly plan: Plan | Refusal;
}

export const withText = (literal: StringLiteral, text: string): StringLiteral => ({
  ...literal,
  value: MappedText.detached(text),
});

function expectedTree(tree: unknown, plan: Plan): readonly unknown[] {
  if (tree === plan.replaces) return plan.by;
  if (Array.isArray(tree)) return [tree.flatMap((part) => expectedTree(part, plan))];
  if (typeof tree !== "object" || tree === null || tree instanceof MappedText || "anchor" in tree) return [tree];
  const copy: Record<string, unknown> = { ...tree };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = expectedTree(copy[key], plan)[0];
  return [copy];
}

function differenceFrom({ file, items }: Target, plan: Plan, after: SourceFile): string | undefined {
  if (after.faults.length > 0) return "the file would no longer parse";
  const isAdded = (found: Declaration) =>
    found.kind === "prompt" &&
    found.name.text === plan.addsPrompt?.name &&
    found.text.value.text === plan.addsPrompt.text;
  const kept = after.declarations.filter((found) => !isAdded(found));
  const expected = file.declarations.flatMap((found) => (found === items[0] ? expectedTree(found, plan) : [found]));
  const added = after.declarations.length - kept.length;
  if (added !== (plan.addsPrompt ? 1 : 0) || !sameSyntax(expected, kept))
    return "the text around it would change a value";
  const keepsComments =
    file.comments.length === after.comments.length &&
    file.comments.every((comment, index) => comment.text === after.comments[index]?.text);
  return keepsComments ? plan.disprove?.() : "a comment would be lost";
}

/** Applies a plan to a fork and reads the file again. Nothing but what the plan names may differ. */
export function prove(snapshot: Snapshot, target: Target, plan: Plan): FileEdits | Refusal {
  const edits = snapshot.resolve(target.unit, plan.edits);
  const after = snapshot.fork(edits).source(target.file.path);
  const problem = isUnreadable(after) ? `the file ${after.reason}` : differenceFrom(target, plan, after);
  return problem === undefined ? edits : refuse("not-proven", `This cannot be done safely here: ${problem}.`);
}
