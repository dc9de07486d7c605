import { isTestBuiltin } from "../../embedded/shell/builtins";
import type { ShellReference } from "../../embedded/shell/context";
import type { ToolBody } from "../../model/bodies";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion, putAt } from "../edits/body";
import { retypeAsJson } from "../edits/quotes";
import { commandTool, withVar } from "../examples";
import { typeOf, wordsInCommand } from "../references";
import { cellsNamedBy, slotOfCell, sourcesOf } from "../../flow/cells";
import { bodyScope } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import type { Reference } from "../../syntax/strings/template";
import { defineRule } from "../rule";

const files = (body: string) => withVar('files: string[] = "a.go,b.go"', commandTool(body));

export const listInScalar = defineRule({
  id: "quoting/list-in-scalar",
  severity: "error",
  certainty: "decided",
  summary: "A `string[]` stands where the shell takes one word.",
  why:
    "A list becomes one word for each element, and an empty list no word at all. `X='a' 'b' cmd` runs `b` and exits " +
    "127, and `[ -n ]` is true.",
  mend: "Pass the list as arguments, put it in an array, or declare it `json`, which is always one word.",
  examples: () => ({
    flagged: [files("FILES={{vars.files}} ./index"), files("[ -n {{vars.files}} ] && ./index")],
    quiet: [files("./index {{vars.files}}"), files('FILES=({{vars.files}}); ./index "${FILES[@]}"')],
  }),
  checkBody(body, report, unit) {
    for (const found of wordsInCommand(body)) {
      const { reference, quotes, word, assignment, command } = found;
      const assigned = assignment?.value === word ? assignment : undefined;
      const tested = word?.parent === command && isTestBuiltin(command?.name);
      if (quotes || !(assigned || tested) || !mayBeList(unit, body, reference)) continue;
      report({
        at: body.text.site(reference),
        message: `${reference.source} is a list, and becomes one word for each element; ${
          assigned ? `${assigned.name} gets only the first` : "this test takes exactly one"
        }.`,
        note: assigned
          ? noteOnAssignment(found)
          : "Two elements make the test fail, and none leaves it with no operand.",
        remedies: () => [...retypeAsJson(unit, body, reference, []), ...asArray(body, found)],
      });
    }
  },
});

/** On any of the edges that map it. */
function mayBeList(unit: Unit, body: ToolBody, reference: Reference): boolean {
  const type = typeOf(unit, body, reference);
  if (type || reference.namespace !== "input" || reference.path.length > 1) return type === "string[]";
  const sources = cellsNamedBy(unit, bodyScope(body), reference).flatMap((cell) => sourcesOf(unit, cell));
  return sources.some(({ cell, exact }) => exact && slotOfCell(unit, cell)?.type === "string[]");
}

function noteOnAssignment({ assignment, command }: ShellReference): string {
  const isPrefix = command?.assignments.some((prefix) => prefix === assignment);
  return `With a and b, the shell reads ${assignment?.name}='a' 'b'${isPrefix ? " and runs b as a command" : ""}.`;
}

/** An array cannot be handed to another program, so only for a variable that stays in the shell. */
function asArray(body: ToolBody, { reference, assignment, command, word }: ShellReference): Suggestion[] {
  if (!assignment || word?.parts.length !== 1 || command?.words.length !== 0) return [];
  const { name } = assignment;
  return bodySuggestion(body, `Make ${name} an array`, `Read it as "\${${name}[@]}": $${name} is its first element.`, [
    putAt(reference.start, "("),
    putAt(reference.end, ")"),
  ]);
}
