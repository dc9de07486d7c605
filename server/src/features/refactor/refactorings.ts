import type { Snapshot } from "../../analysis/snapshot";
import { itemsAround, membersOf } from "../../syntax/items";
import { literalsIn } from "../../syntax/strings/literals";
import type { FileEdits } from "../../text/edits";
import { type Refusal, refuse } from "../../text/remedy";
import type { Location } from "../../text/site";
import { contains } from "../../text/span";
import { extractPrompt } from "./extract-prompt";
import { pythonToScript } from "./python-script";
import { prove, type Refactoring, type Target } from "./refactoring";
import { stringForms } from "./string-form";

export interface OfferedRefactoring extends Pick<Refactoring, "kind" | "title"> {
  /** What is known to stand in its way without a proof. */
  readonly refusal?: Refusal;
  /** Runs the proof, so leave it until the edits are wanted. */
  provenEdits(): FileEdits | Refusal;
}

/** The string that holds the selection, or the one whose key does. */
function targetAt(snapshot: Snapshot, selection: Location): Target | undefined {
  const unit = snapshot.unitOf(selection.path);
  const file = unit?.file(selection.path);
  const around = file ? itemsAround(file, selection.start) : [];
  const inner = around.at(-1);
  if (!unit || !file || !inner || !contains(inner, selection)) return undefined;
  const { item } = inner;
  if (
    item.kind !== "edge" &&
    (item.kind !== "property" || (membersOf(item).length > 0 && item.value?.kind !== "string"))
  )
    return undefined;
  const own = item.kind === "property" && item.value?.kind === "string" ? item.value : undefined;
  const literal = own ?? literalsIn(item).find(({ site }) => contains(file.locate(site), selection));
  return literal && { unit, file, items: around.map((holder) => holder.item), literal };
}

export function refactoringsAt(snapshot: Snapshot, selection: Location): OfferedRefactoring[] {
  const target = targetAt(snapshot, selection);
  if (!target) return [];
  const unparsed =
    target.file.faults.length > 0 ? refuse("syntax", "The file has a syntax error. Mend that first.") : undefined;
  return [pythonToScript, extractPrompt, stringForms]
    .flatMap((refactor) => refactor(target))
    .map(({ kind, title, plan: planned }) => {
      const plan = unparsed ?? planned;
      if (plan.kind === "refusal") return { kind, title, refusal: plan, provenEdits: () => plan };
      return { kind, title, provenEdits: () => prove(snapshot, target, plan) };
    });
}
