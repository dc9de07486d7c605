import type { Passage } from "../../../../model/passages";
import type { Slot } from "../../../../model/types";
import type { Expression } from "../../../../syntax/expressions/expression";
import { didYouMean, excerpt, listOf, nearest } from "../../../../text/words";
import { put } from "../../../edits/body";
import type { Finding } from "../../../finding";
import { aboutOf } from "../references/checked-reads";
import { rewrite } from "./rewrite";

const MOST_VALUES_OFFERED = 5;

/** A finding if the expression is a string literal that the field's enum lacks. */
export function outsideEnum(
  passage: Passage,
  slot: Slot,
  literal: Expression,
  consequence: string,
): Finding | undefined {
  const { values = [], name, declaration } = slot;
  if (literal.kind !== "literal" || typeof literal.value !== "string") return undefined;
  if (values.length === 0 || declaration.broken || values.includes(literal.value)) return undefined;
  const meant = nearest(literal.value, values);
  const shown = values.slice(0, MOST_VALUES_OFFERED);
  const inside = { start: literal.start + 1, end: literal.end - 1 };
  return {
    at: passage.text.site(literal),
    message: `"${excerpt(literal.value)}" is not in the enum of ${name}, so ${consequence}.${didYouMean(meant)}`,
    note: shown.length === values.length ? `It can be ${listOf(values, "or")}.` : undefined,
    related: [{ at: declaration.site, label: "the enum" }],
    about: aboutOf(passage),
    remedies: () =>
      (meant ? [meant] : shown)
        .filter((value) => !/['"\\`\n]/.test(value))
        .flatMap((value) =>
          rewrite(passage, `Change to ${value}`, "This is a guess at what was meant.", [put(inside, value)]),
        ),
  };
}
