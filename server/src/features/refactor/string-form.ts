import { toolBodiesOf } from "../../model/bodies";
import { refuse } from "../../text/remedy";
import { type Refactoring, type Target, withText } from "./refactoring";
import { lineOf, replaceString } from "./replace-string";

const FORMS = { quoted: "a quoted string", raw: "a raw string", block: "a | block" } as const;
type Form = keyof typeof FORMS;

function whyNot(form: Form, text: string): string {
  if (text.includes("\r")) return "Only a quoted string with escapes can hold a carriage return.";
  if (form === "raw") return "A raw string cannot hold a backtick.";
  if (form === "quoted") return "Without dsl: 2, a quoted string cannot hold a quote, a last backslash or a line end.";
  if (!text.endsWith("\n")) return "A block ends in a line end, which would change this value.";
  if (/^[ \n]/.test(text)) return "A block cannot start with a space or a blank line.";
  return /\n +\n/.test(text) ? "A block cannot hold a line of only spaces." : "A block must end the line of its key.";
}

/** A final line end changes no program, unless a backslash comes before it. It would change the name of a tool. */
function isProgram({ unit, items, literal }: Target): boolean {
  const copies = [...unit.nodes.values()].filter(({ declaration }) => items.includes(declaration));
  const bodies = copies.flatMap(toolBodiesOf).filter(({ property }) => property.site === items.at(-1)?.site);
  return (
    bodies.length > 0 &&
    bodies.every(({ namesTool, text }) => !namesTool && !text.text.endsWith("\\")) &&
    literal.value.text !== ""
  );
}

export function stringForms(target: Target): Refactoring[] {
  const { literal } = target;
  const forms = (Object.keys(FORMS) as Form[]).filter(
    (form) => form !== literal.form && (form !== "block" || lineOf(target)),
  );
  return forms.map((form) => {
    const addsLineEnd = form === "block" && !literal.value.text.endsWith("\n") && isProgram(target);
    const text = addsLineEnd ? `${literal.value.text}\n` : literal.value.text;
    const edit = replaceString(target, text, form);
    return {
      kind: "rewrite",
      title: `Write as ${FORMS[form]}${addsLineEnd ? " (adds a final line end)" : ""}`,
      plan: edit
        ? { kind: "plan", edits: [edit], replaces: literal, by: [withText(literal, text)] }
        : refuse("string-form", whyNot(form, text)),
    };
  });
}
