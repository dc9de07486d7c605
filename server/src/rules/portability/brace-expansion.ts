import { expandingBraces, splitJsonWordsOf } from "../../embedded/shell/json-words";
import { shellOf } from "../../embedded/shell/shell";
import { type Body, isShell } from "../../model/bodies";
import { sliceOf } from "../../text/span";
import { bodySuggestion, putAt } from "../edits/body";
import { singleQuoted } from "../edits/quotes";
import { commandTool } from "../examples";
import { defineRule, type Report } from "../rule";

export const braceExpansion = defineRule({
  id: "portability/brace-expansion",
  severity: "error",
  certainty: "decided",
  summary: "JSON is printed with its braces unquoted.",
  why:
    'bash expands `{a,b}` into two words, so `echo {\\"a\\":1,\\"b\\":2}` prints `"a":1 "b":2`, although dash prints ' +
    "JSON. Without the backslashes both shells also drop the quotes. In an `sh` script, where it may work, this is a warning.",
  mend: "Put the JSON in single quotes. The safe fix does so if it is plain JSON, with no `'`, backslash, `$` or reference.",
  upstreamHeading: "The brace-expansion gotcha (real, observed)",
  examples: () => ({
    flagged: [commandTool('echo {"count":3,"more":false}'), commandTool('echo {\\"count\\":$N,\\"more\\":false}')],
    quiet: [
      commandTool(`echo '{"count":3,"more":false}'`),
      commandTool("echo out/{logs,data}"),
      commandTool('echo \\{\\"a\\":1,\\"b\\":2\\}'),
    ],
  }),
  checkBody: check,
  checkSetup: check,
});

function check(body: Body, report: Report): void {
  for (const { word } of isShell(body) ? splitJsonWordsOf(shellOf(body.text)) : []) {
    const keepsQuotes = !/(?<!\\)":/.test(sliceOf(body.text.text, word));
    const underSh = body.language === "sh";
    const inDash = keepsQuotes
      ? "dash prints this as JSON, but where sh is bash it is split at its commas and loses its braces."
      : "The shell drops the quotes of this word, so no JSON is printed.";
    const escapes = keepsQuotes ? expandingBraces(word).map((offset) => putAt(offset, "\\")) : undefined;
    report({
      at: body.text.site(word),
      message: underSh ? inDash : "bash splits this at its commas and drops the braces, so no JSON is printed.",
      severity: underSh && keepsQuotes ? "warning" : undefined,
      remedies: () => [
        singleQuoted(body, word),
        ...bodySuggestion(body, "Escape the braces", "Both shells print them.", escapes),
      ],
    });
  }
}
