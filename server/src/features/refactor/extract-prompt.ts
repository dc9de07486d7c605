import type { Unit } from "../../model/unit";
import { addDeclaration } from "../../rules/edits/declarations";
import { propertySpec } from "../../syntax/language";
import { literalFor } from "../../syntax/strings/encoder";
import { refuse } from "../../text/remedy";
import { freeName } from "../../text/words";
import { occurrencesOf } from "../symbols/symbol-index";
import type { Refactoring, Target } from "./refactoring";
import { lineOf, replaceWith } from "./replace-string";

/** A name that no prompt has, and that nothing gives as a prompt's. */
const freshName = (unit: Unit, stem: string): string =>
  freeName(stem, (name) => occurrencesOf(unit, { kind: "prompt", name }).length > 0);

function whyNot(text: string, dropsBlankLines: boolean): string {
  if (text === "") return "The prompt is empty.";
  if (dropsBlankLines && /\n *\n/.test(text)) return "Without dsl: 2, a prompt declaration loses its blank lines.";
  return "A prompt declaration cannot start with a space or a blank line, or hold a carriage return or a line of only spaces.";
}

export function extractPrompt(target: Target): Refactoring[] {
  const { unit, file, items, literal } = target;
  const [line, holder] = [lineOf(target), items.at(-2)];
  if (!line || !holder || !("name" in holder) || propertySpec(holder.kind, line.key.text)?.type !== "prompt-ref")
    return [];

  // No declared prompt ends in a line end, and every block does.
  const text = literal.value.text.replace(/(?<!\n)\n+$/, "");
  const name = freshName(unit, `${holder.name.text}_${line.key.text}`);
  const title = `Move to prompt ${name}${text === literal.value.text ? "" : " (drops the final line end)"}`;
  const dropsBlankLines = file.profile.version === 1;
  const body = literalFor(text, { form: "prompt", escapes: literal.escapes, indentation: "  ", dropsBlankLines });
  if (body === undefined)
    return [{ kind: "extract", title, plan: refuse("string-form", whyNot(text, dropsBlankLines)) }];

  // The body goes in afterwards, since a declaration is added without the spaces at its end.
  const added = addDeclaration(unit, literal.site, `prompt ${name}:`);
  const edits = [{ ...added, text: added.text.replace(":", () => `:\n  ${body}`) }, replaceWith(target, name)];
  const by = [{ kind: "word", text: name }];
  return [{ kind: "extract", title, plan: { kind: "plan", edits, replaces: literal, by, addsPrompt: { name, text } } }];
}
