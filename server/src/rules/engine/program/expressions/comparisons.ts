import {
  compiledSlotOf,
  compiledTypes,
  isCollectionType,
  isNumeric,
  isScalar,
  type StaticType,
  staticTypeOf,
} from "../../../../model/expression-types";
import type { Passage } from "../../../../model/passages";
import type { Unit } from "../../../../model/unit";
import {
  type BinaryExpression,
  type Expression,
  expressionOf,
  type IndexExpression,
  isComparison,
  pathOf,
  walkExpression,
} from "../../../../syntax/expressions/expression";
import type { Remedy } from "../../../../text/remedy";
import { sliceOf } from "../../../../text/span";
import { excerpt } from "../../../../text/words";
import { put } from "../../../edits/body";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { aboutOf } from "../references/checked-reads";
import { outsideEnum } from "./enum-literal";
import { isCompiledExpression } from "./expression-syntax";
import { rewrite, unquote, wrap } from "./rewrite";

const typedPartsOf = (root: Expression) =>
  [...walkExpression(root)].filter(
    (node): node is BinaryExpression | IndexExpression =>
      node.kind === "index" || (node.kind === "binary" && isComparison(node.operator)),
  );

const sourceIn = ({ text }: Passage, node: Expression) => excerpt(sliceOf(text.text, node), 40);

const differ = (a: StaticType | undefined, b: StaticType | undefined) =>
  !!a && !!b && a !== b && a !== "collection" && b !== "collection" && !(isNumeric(a) && isNumeric(b));

const isCollectionLiteral = ({ kind }: Expression) => kind === "list" || kind === "object";

/** For a number or a bool that is written as a string. */
function dropQuotes(passage: Passage, side: Expression, wanted: StaticType | undefined): Remedy[] {
  if (side.kind !== "literal" || typeof side.value !== "string") return [];
  const fits = isNumeric(wanted)
    ? /^\d+(?:\.\d+)?$/.test(side.value)
    : wanted === "bool" && /^(?:true|false)$/.test(side.value);
  return fits ? rewrite(passage, `Compare with ${side.value}`, "The comparison can then hold.", unquote(side)) : [];
}

function compareLength(passage: Passage, list: Expression, other: Expression): Remedy[] {
  if (other.kind !== "list" || other.items.length > 0) return [];
  const parts = [...wrap(list, "length(", ")"), put(other, "0")];
  return rewrite(passage, "Compare its length with 0", "The comparison tests whether the list is empty.", parts);
}

function checkComparison(unit: Unit, passage: Passage, node: BinaryExpression, report: EngineReport<"C107" | "C306">) {
  const { left, right, operator } = node;
  const types = compiledTypes(unit, passage);
  const [leftType, rightType] = [staticTypeOf(left, types), staticTypeOf(right, types)];
  const isEquality = operator === "==" || operator === "!=";
  const outcome = isEquality ? `is always ${operator === "!="}` : "cannot be evaluated";
  const place = () => ({ at: passage.text.site(node), about: aboutOf(passage) });
  if (differ(leftType, rightType)) {
    report("C107", {
      ...place(),
      message: `${sourceIn(passage, left)} is of type ${leftType} and ${sourceIn(passage, right)} of type ${rightType}, so this ${outcome}.`,
      remedies: () => [...dropQuotes(passage, right, leftType), ...dropQuotes(passage, left, rightType)],
    });
  } else if (isEquality && ([left, right].some(isCollectionLiteral) || [leftType, rightType].every(isCollectionType))) {
    report("C306", {
      ...place(),
      message: `${operator} does not look inside lists or objects, so this ${outcome}.`,
      note: "Compare lengths, elements, or the result of join().",
      remedies: () => [...compareLength(passage, left, right), ...compareLength(passage, right, left)],
    });
  }
}

function checkEnum(unit: Unit, passage: Passage, side: Expression, literal: Expression, report: EngineReport<"C121">) {
  const path = side.kind === "path" && literal.kind === "literal" ? pathOf(side) : undefined;
  const slot = path && path.namespace !== "vars" ? compiledSlotOf(unit, passage, path) : undefined;
  const fault = slot && outsideEnum(passage, slot, literal, "the two are never equal");
  if (fault) report("C121", fault);
}

function checkIndex(unit: Unit, passage: Passage, node: IndexExpression, report: EngineReport<"C120">): void {
  const type = staticTypeOf(node.target, compiledTypes(unit, passage));
  if (!isScalar(type)) return;
  const subscript = { start: passage.text.text.indexOf("[", node.target.end), end: node.end };
  report("C120", {
    at: passage.text.site(subscript),
    message: `${sourceIn(passage, node.target)} is of type ${type}, which has no elements to pick from.`,
    about: aboutOf(passage),
    remedies: () => rewrite(passage, "Remove the subscript", "It reads the whole value.", [put(subscript, "")]),
  });
}

function checkBareNumber(unit: Unit, passage: Passage, root: Expression, report: EngineReport<"C108">): void {
  if (!passage.edge || root.kind !== "path" || !isNumeric(staticTypeOf(root, compiledTypes(unit, passage)))) return;
  const source = sourceIn(passage, root);
  report("C108", {
    at: passage.text.site(root),
    message: `${source} is a number, so this edge is taken whenever it is not 0.`,
    about: passage.edge,
    remedies: () =>
      ["> 0", "== 0"].flatMap((test) =>
        rewrite(
          passage,
          `Change to ${source} ${test}`,
          "The edge depends on the comparison.",
          wrap(root, "", ` ${test}`),
        ),
      ),
  });
}

export const comparisons = defineEngineCheck({
  codes: {
    C107: warning("The two sides of a comparison have different types."),
    C108: warning("A quoted `when` is a number, with no comparison."),
    C120: warning("A string, a bool or a number has a subscript."),
    C121: error("A field is compared with a string that is not in its enum."),
    C306: warning("`==` or `!=` compares a list or an object, and so is constant."),
  },
  checkPassage(passage, report, unit) {
    if (!isCompiledExpression(passage)) return;
    const root = expressionOf(passage.text).expression;
    if (!root) return;
    checkBareNumber(unit, passage, root, report);
    for (const node of typedPartsOf(root)) {
      if (node.kind === "index") checkIndex(unit, passage, node, report);
      else checkComparison(unit, passage, node, report);
      if (node.kind === "index" || (node.operator !== "==" && node.operator !== "!=")) continue;
      checkEnum(unit, passage, node.left, node.right, report);
      checkEnum(unit, passage, node.right, node.left, report);
    }
  },
});
