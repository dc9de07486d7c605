import { keptEscapeIn, printsBareJson } from "../../embedded/shell/kept-escapes";
import { shellOf } from "../../embedded/shell/shell";
import type { Body } from "../../model/bodies";
import type { StringLiteral } from "../../syntax/ast";
import { replace } from "../../text/edits";
import { refuse, type Remedy, safeFix, suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { cut, rewriteOf } from "../edits/body";
import { defineRule } from "../rule";

const quoted = (body: string) => `tool run:\n  command: "${body}"\n`;

export const verbatimEscape = defineRule({
  id: "quoting/verbatim-escape",
  severity: "error",
  certainty: "decided",
  summary: 'A `"…"` body uses `\\"` as a quote, in a file that does not decode escapes.',
  why:
    'Without `dsl: 2` or `strict-escape: on`, `\\"` keeps its backslash. The shell then passes on a literal quote: ' +
    '`\\"a b\\"` is the two words `"a` and `b"`. Inside a single-quoted program, the backslash itself arrives.',
  mend:
    'Write the body in backticks, with plain `"`. The safe fix does that. It refuses when the body has a backtick or ' +
    'another backslash, or prints JSON whose `\\"` is meant for the shell.',
  examples: () => ({
    flagged: [quoted('ls \\"$HOME\\"'), quoted("jq 'select(.kind == \\\"bug\\\")' issues.json")],
    quiet: [
      'tool run:\n  command: `ls "$HOME"`\n',
      `dsl: 2\n\n${quoted('ls \\"$HOME\\"')}`,
      quoted('echo \\{\\"n\\":1\\}'),
    ],
  }),
  checkBody(body, report) {
    const { literal, text } = body;
    const fault = keptEscapeIn(body);
    if (!literal || !fault) return;
    report({
      at: text.site(fault),
      message: `This file keeps the backslash of \\", so ${fault.effect}.`,
      note: "Escapes are decoded only under dsl: 2 or strict-escape: on.",
      remedies: () => remedies(body, literal),
    });
  },
});

function remedies(body: Body, literal: StringLiteral): Remedy[] {
  const shell = shellOf(body.text);
  const content = sourceOf(literal.site)
    .slice(1, -1)
    .replace(/\\(.)/g, (escape, character) => (character === '"' ? character : escape));
  if (content.includes("`")) {
    return [refuse("backtick", 'The body has a backtick of its own. Write it as a | block, with plain ".')];
  }
  const title = "Write the body in backticks, with plain quotes";
  const edits = [replace(literal.site, `\`${content}\``)];
  if (shell.commands.some((command) => printsBareJson(shell, command))) {
    const detail =
      'The \\" of the JSON that it prints is meant for the shell. Use backticks, and keep only those escaped.';
    return [refuse("printed-json", detail)];
  }
  const backslashes = [...body.text.text.matchAll(/\\"/g)].map(({ index }) => cut(index, index + 1));
  if (!content.includes("\\")) return [safeFix(title, edits, rewriteOf(body, backslashes))];
  return [
    refuse("other-escapes", "The body has other backslashes, which may also have been meant as escapes."),
    suggestion(title, 'Each \\" becomes a quote. Every other backslash still reaches the shell.', edits),
  ];
}
