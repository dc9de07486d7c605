import type { ShellReference } from "../../embedded/shell/context";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { isInProgram, mixedQuotes } from "../edits/mixed-quotes";
import { outOfQuotes, retypeAsJson } from "../edits/quotes";
import { moveToVariable } from "../edits/variables";
import { commandTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { REFUSED_IN_QUOTES, typeOf, wordsInCommand } from "../references";
import { defineRule } from "../rule";

const branch = (body: string) => withVar('branch: string = "main"', commandTool(body));

export const quotedRef = defineRule({
  id: "quoting/quoted-ref",
  severity: "warning",
  certainty: "decided",
  summary: "A reference in a command sits inside quotes.",
  why:
    "The engine puts its own single quotes around each value. Your single quotes cancel them, so `''a b''` is two " +
    "words and the value is parsed as shell. Your double quotes keep them as data: the program gets `'main'`, and " +
    "`[ -n \"''\" ]` is true. It is an error for `artifacts`, `attachments` and `loop`, which the engine rejects there.",
  mend: "Leave the reference bare. The fix removes quotes that hold nothing else. It refuses when they hold more, and for a `string[]`, which would become several words. It is a suggestion where the quotes may be needed, as for `ssh` or `eval`.",
  overlaps: ["C137"],
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [branch("git checkout '{{vars.branch}}'"), branch('git push origin "HEAD:{{vars.branch}}"')],
    quiet: [
      branch("git checkout {{vars.branch}}"),
      branch('echo "at $(git rev-parse {{vars.branch}})"'),
      branch("git push origin 'HEAD:'{{vars.branch}}"),
      branch("# it's the branch to use\ngit checkout {{vars.branch}}"),
    ],
  }),
  checkBody(body, report, unit) {
    for (const found of wordsInCommand(body)) {
      const { reference, quotes, hugged } = found;
      if (!quotes) continue;
      const single = quotes.kind === "single-quoted";
      report({
        at: body.text.site(hugged ? quotes : reference),
        severity: REFUSED_IN_QUOTES.includes(reference.namespace) ? "error" : undefined,
        message: `${reference.source} is already quoted by the engine; ${
          single ? "these quotes undo that" : "inside double quotes, its quotes become part of the value"
        }.`,
        note: single
          ? "With the value a b, the shell reads ''a b'': two arguments."
          : "With the value main, the program gets 'main', quotes included, and a $(…) in a value is run.",
        remedies: () => remedies(unit, body, found),
      });
    }
  },
});

function remedies(unit: Unit, body: ToolBody, found: ShellReference): Remedy[] {
  const { reference, quotes, hugged } = found;
  const type = typeOf(unit, body, reference);
  const bare = outOfQuotes(quotes, reference);
  if (type === "string[]") {
    const refusal = refuse("list", "Without the quotes, a string[] is one word for each element, and none if empty.");
    if (!hugged) return [refusal];
    const asWords = bodySuggestion(body, "Remove the quotes", "Each element becomes an argument of its own.", bare);
    return [refusal, ...(found.assignment ? [] : asWords), ...retypeAsJson(unit, body, reference, bare)];
  }
  if (!hugged) return mixedQuotes(body, found);
  const isPartOfProgram = found.word?.parts.length !== 1 && isInProgram(body, found);
  return [...(isPartOfProgram ? moveToVariable(body, found) : []), bodyFix(body, "Remove the quotes", bare)];
}
