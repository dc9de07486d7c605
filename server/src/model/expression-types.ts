import { type CallExpression, type Expression, isComparison, pathOf } from "../syntax/expressions/expression";
import type { Scope } from "./passages";
import { type Path, slotNamedBy } from "./resolve";
import type { Slot, TypeName } from "./types";
import type { Unit } from "./unit";

/** What the text alone says of a value. `collection` is a list or an object of which nothing more is known. */
export type StaticType = "string" | "bool" | "int" | "float" | "string[]" | "collection";

/** Gives the declared type of a path, if it has one. */
export type PathTypes = (path: Path) => TypeName | undefined;

export const isNumeric = (type: string | undefined): boolean => type === "int" || type === "float";

export const isScalar = (type: string | undefined): boolean => isNumeric(type) || type === "string" || type === "bool";

export const isCollectionType = (type: string | undefined): boolean => type === "string[]" || type === "collection";

/** The var or field from which the engine's compiler takes a path's type. It types no other path. */
export function compiledSlotOf(unit: Unit, scope: Scope, path: Path): Slot | undefined {
  const slot = path.namespace === "artifacts" ? undefined : slotNamedBy(unit, scope, path);
  return path.namespace !== "vars" && slot?.name.startsWith("_") ? undefined : slot;
}

/** The types of paths as `iterion validate` sees them. For all that is declared, pass `typeNamedBy` instead. */
export const compiledTypes =
  (unit: Unit, scope: Scope): PathTypes =>
  (path) =>
    compiledSlotOf(unit, scope, path)?.type;

export const staticTypeOfSlot = (type: TypeName | undefined): StaticType | undefined =>
  type === "json" || type === "file" ? undefined : type;

/** Undefined on the slightest doubt: for `json`, for arithmetic, and for a call that is bound to fail. */
export function staticTypeOf(expression: Expression, types: PathTypes): StaticType | undefined {
  switch (expression.kind) {
    case "literal":
      return typeOfLiteral(expression.value);
    case "path": {
      const path = pathOf(expression);
      return path && staticTypeOfSlot(types(path));
    }
    case "unary": {
      if (expression.operator === "!") return "bool";
      const operand = staticTypeOf(expression.operand, types);
      return isNumeric(operand) ? operand : undefined;
    }
    case "binary": {
      const { operator } = expression;
      return isComparison(operator) || operator === "&&" || operator === "||" ? "bool" : undefined;
    }
    case "list":
      return expression.items.every((item) => staticTypeOf(item, types) === "string") ? "string[]" : "collection";
    case "object":
      return "collection";
    case "call":
      return typeOfCall(expression, types);
    default:
      return undefined;
  }
}

function typeOfLiteral(value: string | bigint | number | boolean): StaticType {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  return typeof value === "bigint" ? "int" : "float";
}

function typeOfCall({ name, args }: CallExpression, types: PathTypes): StaticType | undefined {
  const [first] = args;
  switch (name.text) {
    case "length":
      return "int";
    case "contains":
      return "bool";
    case "join":
      return "string";
    case "keys":
    case "values": {
      const fed = first && staticTypeOf(first, types);
      if (first?.kind === "list" || (fed && fed !== "collection")) return undefined;
      return name.text === "keys" ? "string[]" : "collection";
    }
    case "map":
      return typeOfListFrom(args.slice(0, 1), types) && "collection";
    case "sort":
    case "unique":
    case "flatten":
    case "tail":
    case "slice":
    case "filter":
      return typeOfListFrom(args.slice(0, 1), types);
    case "concat":
      return typeOfListFrom(args, types);
    default:
      return undefined;
  }
}

/** The type of a list made from the elements of these. */
function typeOfListFrom(lists: readonly Expression[], types: PathTypes): StaticType | undefined {
  const fed = lists.map((list) => staticTypeOf(list, types));
  if (fed.some(isScalar) || lists.some(({ kind }) => kind === "object")) return undefined;
  return fed.every((type) => type === "string[]") ? "string[]" : "collection";
}

/** As `staticTypeOf`, but it looks through arithmetic: an operand that is no number gives its own type. */
export function arithmeticTypeOf(expression: Expression, types: PathTypes): StaticType | undefined {
  const direct = staticTypeOf(expression, types);
  if (direct || expression.kind !== "binary") return direct;
  const operands = [expression.left, expression.right].map((operand) => arithmeticTypeOf(operand, types));
  const misfit = operands.find((type) => type && type !== "collection" && !isNumeric(type));
  if (misfit || !operands.every(isNumeric)) return misfit;
  return operands.includes("float") ? "float" : "int";
}
