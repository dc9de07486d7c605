import { textOf } from "../../syntax/properties";
import { commandTool, withVar } from "../examples";
import { wordsInCommand } from "../references";
import { defineRule } from "../rule";

const example = (value: string, body: string) => withVar(`given: string = "${value}"`, commandTool(body));

export const quotedMeaning = defineRule({
  id: "quoting/quoted-meaning",
  severity: "warning",
  certainty: "suspected",
  summary: "The quotes that the engine puts round a value change what it means.",
  why: "A reference arrives as one single-quoted word. The shell does not expand a `~` in it or split it into options, and to the right of `=~` it matches as plain text.",
  mend: "Write `${HOME}` for `~`, make a list of options a `string[]`, and put a pattern in a variable first: `RE={{vars.x}}; [[ $A =~ $RE ]]`.",
  examples: () => ({
    flagged: [
      example("~/notes", "cat {{vars.given}}"),
      example("-k 2 -r", "sort {{vars.given}} list"),
      example("^v[0-9]+", "[[ $TAG =~ {{vars.given}} ]]"),
    ],
    quiet: [
      example("${HOME}/notes", "cat {{vars.given}}"),
      example("^v[0-9]+", "RE={{vars.given}}; [[ $TAG =~ $RE ]]"),
    ],
  }),
  checkBody(body, report, unit) {
    for (const { reference, quotes, word, command, assignment, heredoc } of wordsInCommand(body)) {
      if (quotes || heredoc) continue;
      const { source, start, end } = reference;
      const given = reference.namespace === "vars" ? unit.vars.get(reference.path[0] ?? "") : undefined;
      const value = textOf(given?.value) === "string" ? textOf(given?.default) : undefined;
      const isArgument =
        !assignment &&
        word?.start === start &&
        command?.name !== undefined &&
        !/^(?:echo|printf|python[\d.]*|eval|(?:ba)?sh|ssh)$/.test(command.name);
      const isOptionValue = / --?[\w-]+ +$/.test(body.text.text.slice(Math.max(0, start - 40), start));
      const message =
        /\[\[[^\]\n]*\s=~\s+$/.test(body.text.text.slice(Math.max(0, start - 200), start)) &&
        (value === undefined || /[\^$[(|*+?\\]/.test(value))
          ? `${source} arrives in quotes, so =~ matches it as plain text and not as a pattern.`
          : isArgument && value?.startsWith("~/")
            ? `${source} arrives in quotes, so the ~ of its default is not expanded.`
            : isArgument && word.end === end && !isOptionValue && /^--?\w\S* +\S/.test(value ?? "")
              ? `${source} arrives as one word, so ${command.name} gets the options of its default as one argument.`
              : undefined;
      if (message) report({ at: body.text.site(reference), message });
    }
  },
});
