import { compiledTypes, isScalar, type PathTypes, staticTypeOf } from "../../../../model/expression-types";
import type { Passage } from "../../../../model/passages";
import { fieldOf, type Slot } from "../../../../model/types";
import { childrenOf, type Expression, expressionOf } from "../../../../syntax/expressions/expression";
import { defineEngineCheck, type EngineReport } from "../../check";
import { warning } from "../../codes";
import { outsideEnum } from "./enum-literal";
import { compiledExpressions } from "./expression-syntax";
import { retype } from "../fields";
import { rewrite, wrap } from "./rewrite";

/** One entry of `expr:`, with the field of the output schema that it fills. */
interface Computed {
  readonly passage: Passage;
  readonly root: Expression;
  readonly slot: Slot;
  readonly types: PathTypes;
}

const ROUNDINGS = ["round", "floor"];

function unroundedDivision(node: Expression, types: PathTypes): Expression | undefined {
  if (node.kind === "call" && ROUNDINGS.includes(node.name.text)) return undefined;
  const children = childrenOf(node);
  const isDivision = node.kind === "binary" && node.operator === "/";
  if (isDivision && children.some((operand) => staticTypeOf(operand, types) === "float")) return node;
  return children.reduce<Expression | undefined>((found, child) => found ?? unroundedDivision(child, types), undefined);
}

function checkDivision({ passage, root, slot, types }: Computed, report: EngineReport<"C146">): void {
  const division = slot.type === "int" && passage.text.text.includes("/") ? unroundedDivision(root, types) : undefined;
  if (!division) return;
  // In "a / b * 100", rounding the division alone would lose the digits that the product is after.
  const rounded = root.kind === "binary" ? root : division;
  report("C146", {
    at: passage.text.site(division),
    message: `${slot.name} is an int, so the node fails whenever this division leaves a fraction.`,
    about: passage.node,
    remedies: () => [
      ...ROUNDINGS.flatMap((name) =>
        rewrite(passage, `Wrap it in ${name}()`, "The result is a whole number.", wrap(rounded, `${name}(`, ")")),
      ),
      ...retype(slot, "float"),
    ],
  });
}

function checkEnum({ passage, root, slot }: Computed, report: EngineReport<"C183">): void {
  const literals = root.kind === "list" ? root.items : [root];
  if (slot.type !== (root.kind === "list" ? "string[]" : "string")) return;
  if (!literals.every((item) => item.kind === "literal" && typeof item.value === "string")) return;
  for (const literal of literals) {
    const fault = outsideEnum(passage, slot, literal, "the node fails");
    if (fault) report("C183", fault);
  }
}

export const nonStringIn = (items: readonly Expression[], types: PathTypes): Expression | undefined =>
  items.find((item) => (staticTypeOf(item, types) ?? "string") !== "string");

function checkCollection({ passage, root, slot, types }: Computed, report: EngineReport<"C307">): void {
  if ((root.kind !== "list" && root.kind !== "object") || !(isScalar(slot.type) || slot.type === "string[]")) return;
  const isStringList = root.kind === "list" && slot.type === "string[]";
  // The engine gives no type to a reference inside a list.
  const misfit = isStringList ? nonStringIn(root.items, () => undefined) : root;
  if (!misfit) return;
  const given = isStringList ? "an element that is not a string" : root.kind === "list" ? "a list" : "an object";
  report("C307", {
    at: passage.text.site(misfit),
    message: `${slot.name} is of type ${slot.type} and gets ${given}, so the node fails.`,
    related: [{ at: slot.declaration.site, label: "declared here" }],
    about: passage.node,
    remedies: () => retype(slot, staticTypeOf(root, types) === "string[]" ? "string[]" : "json"),
  });
}

export const computeFields = defineEngineCheck({
  codes: {
    C146: warning("An `int` field of a compute divides a float, and does not round."),
    C183: warning("A compute gives a field a string that is not in its enum."),
    C307: warning("A compute gives a field a list or an object that its type cannot hold."),
  },
  check(unit, report) {
    for (const passage of compiledExpressions(unit)) {
      const root = expressionOf(passage.text).expression;
      const slot = fieldOf(unit, passage.node, "output", passage.property?.key.text);
      if (!root || !slot) continue;
      const computed = { passage, root, slot, types: compiledTypes(unit, passage) };
      checkDivision(computed, report);
      checkEnum(computed, report);
      checkCollection(computed, report);
    }
  },
});
