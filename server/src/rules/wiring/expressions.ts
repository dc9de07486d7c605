import { isScalar, staticTypeOf } from "../../model/expression-types";
import type { Passage } from "../../model/passages";
import { typeNamedBy } from "../../model/resolve";
import { fieldOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { type Expression, expressionOf, walkExpression } from "../../syntax/expressions/expression";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { defineRule } from "../rule";
import { computing } from "./examples";

// Expressions that do not mean what they say.

function partsOf({ place, text }: Passage): Expression[] {
  const tree = place === "expression" ? expressionOf(text).expression : undefined;
  return tree ? [...walkExpression(tree)] : [];
}

const typeIn = (unit: Unit, passage: Passage, part: Expression) =>
  staticTypeOf(part, (path) => typeNamedBy(unit, passage, path));

/** As the file has it, and in parentheses if it has an operator of its own. */
function operand({ text }: Passage, part: Expression): string {
  const source = sourceOf(text.site(part));
  return part.kind === "binary" ? `(${source})` : source;
}

export const concatText = defineRule({
  id: "wiring/concat-text",
  severity: "error",
  certainty: "decided",
  summary: "`concat` is given something that is not a list.",
  why: "`concat` joins lists. Any other argument fails the expression when it is evaluated, which may be only on the failure branch.",
  mend: "Join texts with `+`, or put the item in a list: `[x]`.",
  examples: () => ({
    flagged: [computing("string", "concat('fix/', vars.name)")],
    quiet: [computing("string", "'fix/' + vars.name"), computing("string[]", "concat(['a'], [vars.name])")],
  }),
  checkPassage(passage, report, unit) {
    for (const call of partsOf(passage)) {
      if (call.kind !== "call" || call.name.text !== "concat") continue;
      const types = call.args.map((argument) => typeIn(unit, passage, argument));
      const index = types.findIndex(isScalar);
      const argument = call.args[index];
      if (!argument) continue;
      const at = passage.text.site(argument);
      const joined = `(${call.args.map((part) => operand(passage, part)).join(" + ")})`;
      report({
        at,
        message: `concat joins lists and this is of type ${types[index]}, so the expression fails.`,
        remedies: () => [
          types.every((type) => type === "string")
            ? suggestion("Join them with +", "The result is one text.", [replace(passage.text.site(call), joined)])
            : suggestion("Put it in a list", "It becomes one item of the result.", [replace(at, `[${sourceOf(at)}]`)]),
        ],
      });
    }
  },
});

export const logicGivesBool = defineRule({
  id: "wiring/logic-gives-bool",
  severity: "error",
  certainty: "decided",
  summary: "`&&` or `||` fills a field that is not a `bool`.",
  why: "They give `true` or `false`, and never one of their operands as in Python or JavaScript.",
  mend: "Use `if(test, yes, no)`.",
  examples: () => ({
    flagged: [
      computing("string", "vars.name || 'unnamed'"),
      computing("string", "vars.failed > 0 && 'red' || 'green'"),
    ],
    quiet: [
      computing("string", "if(vars.name, vars.name, 'unnamed')"),
      computing("bool", "vars.failed > 0 || vars.total == 0"),
    ],
  }),
  checkPassage(passage, report, unit) {
    const [root] = passage.field === "expr" ? partsOf(passage) : [];
    const slot = root && fieldOf(unit, passage.node, "output", passage.property?.key.text);
    if (root?.kind !== "binary" || !/^[&|]/.test(root.operator) || !slot?.type || /^(?:bool|json)$/.test(slot.type))
      return;
    const { left, right, operator } = root;
    const isChoice = left.kind === "binary" && left.operator === "&&";
    const args = (isChoice ? [left.left, left.right, right] : [left, left, right]).map((part) =>
      operand(passage, part),
    );
    const edit = replace(passage.text.site(root), `if(${args.join(", ")})`);
    report({
      at: passage.text.site(root.operatorSpan),
      message: `${operator} gives a bool and not one of its sides, but ${slot.name} is of type ${slot.type}.`,
      remedies: () =>
        operator === "||" ? [suggestion("Use if()", "The field gets one of the two values.", [edit])] : [],
    });
  },
});

export const integerDivision = defineRule({
  id: "wiring/integer-division",
  severity: "warning",
  certainty: "suspected",
  summary: "Two integers are divided, and the result is then scaled or compared with a fraction.",
  why: "The remainder is dropped first. `failed / total * 100` is 0 with 99 of 100 failing, so a gate on it passes.",
  mend: "Multiply before you divide.",
  examples: () => ({
    flagged: [
      computing("bool", "vars.failed / vars.total * 100 < 5"),
      computing("bool", "vars.failed / vars.total < 0.05"),
    ],
    quiet: [computing("bool", "vars.failed * 100 / vars.total < 5"), computing("int", "vars.total / 10 * 10")],
  }),
  checkPassage(passage, report, unit) {
    for (const part of partsOf(passage)) {
      if (part.kind !== "binary") continue;
      const [ratio, factor] = part.left.kind === "literal" ? [part.right, part.left] : [part.left, part.right];
      if (
        ratio.kind !== "binary" ||
        ratio.operator !== "/" ||
        factor.kind !== "literal" ||
        ratio.right.kind === "literal"
      )
        continue;
      const isScaled = part.operator === "*";
      const isFraction =
        /^[<>]/.test(part.operator) && typeof factor.value === "number" && !Number.isInteger(factor.value);
      if (
        !(isScaled || isFraction) ||
        ![ratio.left, ratio.right].every((side) => typeIn(unit, passage, side) === "int")
      )
        continue;
      const [top, bottom, by] = [ratio.left, ratio.right, factor].map((side) => operand(passage, side));
      const edit = isScaled
        ? replace(passage.text.site(part), `${top} * ${by} / ${bottom}`)
        : replace(passage.text.site(ratio), `${top} * 1.0 / ${bottom}`);
      report({
        at: passage.text.site(ratio),
        message: `Both sides are integers, so this is 0 whenever ${top} is less than ${bottom}.`,
        remedies: () => [suggestion("Multiply first", "The ratio keeps its size.", [edit])],
      });
    }
  },
});

export const bracesInExpression = defineRule({
  id: "wiring/braces-in-expression",
  severity: "warning",
  certainty: "decided",
  summary: "A string in an expression holds a `{{reference}}`.",
  why: "Nothing is rendered in an expression. The string is those very characters, so a comparison with it always comes out the same.",
  mend: "Write the path without quotes and braces.",
  examples: () => ({
    flagged: [computing("bool", "'{{vars.name}}' != 'broken'")],
    quiet: [computing("bool", "vars.name != 'broken'"), computing("bool", "vars.name == '{{vars.name}}'")],
  }),
  checkPassage(passage, report) {
    const parts = passage.text.text.includes("{{") ? partsOf(passage) : [];
    // A value may be compared with the reference that stands in its place when it is missing.
    const isGuard = (literal: Expression) =>
      parts.some(
        (part) =>
          part.kind === "binary" &&
          /^[=!]=/.test(part.operator) &&
          [part.left, part.right].includes(literal) &&
          [part.left, part.right].some(
            (side) =>
              side.kind === "path" && sourceOf(passage.text.site(literal)).includes(side.segments.at(-1)?.text ?? ""),
          ),
      );
    for (const part of parts) {
      const found =
        part.kind === "literal" && typeof part.value === "string"
          ? /\{\{ *((?:vars|input|outputs)\.[\w.]+) *\}\}/.exec(part.value)
          : null;
      if (!found || isGuard(part)) continue;
      const [at, path = ""] = [passage.text.site(part), found[1]];
      report({
        at,
        message: `Nothing is rendered in an expression, so this is the text ${found[0]} and not its value.`,
        remedies: () =>
          found[0] === found.input ? [suggestion(`Write ${path}`, "The value is read.", [replace(at, path)])] : [],
      });
    }
  },
});
