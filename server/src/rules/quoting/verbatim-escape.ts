import { argvOf, invocationOf } from "../../embedded/shell/invocation";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import type { Command, Word } from "../../embedded/shell/tree";
import { isShell, type ToolBody } from "../../model/bodies";
import type { StringLiteral } from "../../syntax/ast";
import { replace } from "../../text/edits";
import { memo } from "../../text/memo";
import { refuse, type Remedy, safeFix, suggestion } from "../../text/remedy";
import { sourceOf } from "../../text/site";
import { sliceOf, type Span } from "../../text/span";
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
  examples: {
    flagged: [quoted('ls \\"$HOME\\"'), quoted("jq 'select(.kind == \\\"bug\\\")' issues.json")],
    quiet: [
      'tool run:\n  command: `ls "$HOME"`\n',
      `dsl: 2\n\n${quoted('ls \\"$HOME\\"')}`,
      quoted('echo \\{\\"n\\":1\\}'),
    ],
  },
  checkBody(body, report) {
    const { literal, text } = body;
    const fault = keptEscapeIn(body);
    if (!literal || !fault) return;
    report({
      at: text.site(fault),
      message: `This file keeps the backslash of \\", so ${fault.effect}.`,
      note: "Escapes are decoded only under dsl: 2 or strict-escape: on.",
      remedies: () => remedies(literal, shellOf(text)),
    });
  },
});

/** The first `\"` of a body that was meant as a quote, and keeps its backslash. */
export function keptEscapeIn(body: ToolBody) {
  const { literal, text } = body;
  const keepsEscapes = literal?.form === "quoted" && !literal.escapes;
  return keepsEscapes && isShell(body) && text.text.includes('\\"') ? faultOf(shellOf(text)) : undefined;
}

/** In `echo \{\"a\": \"$X\"\}` the escapes are meant for the shell. */
function printsBareJson({ text }: Shell, command: Command): boolean {
  const args = command.name === "echo" || command.name === "printf" ? command.words.slice(1) : [];
  const opening = args.findIndex((word) => /^\\?\{(?!\{)/.test(sliceOf(text.text, word)));
  return (
    opening >= 0 &&
    args.slice(opening).some(({ parts }) => parts.some((part) => part.kind === "escape" && part.value === '"'))
  );
}

const faultOf = memo((shell: Shell): (Span & { effect: string }) | undefined => {
  const { text } = shell.text;
  for (const word of shell.nodes) {
    if (word.kind !== "word") continue;
    const command = word.parent?.kind === "command" ? word.parent : undefined;
    if (text.startsWith('\\"$', word.start) && !(command && printsBareJson(shell, command))) {
      return { start: word.start, end: word.start + 2, effect: "the quotes become part of the value" };
    }
    const program = command && interpreterOf(command, word);
    const offset = program && text[word.start] === "'" ? strayEscapeIn(program, word) : undefined;
    if (offset !== undefined)
      return { start: offset, end: offset + 2, effect: `${program} gets \\" in place of a quote` };
  }
  return undefined;
});

/** The interpreter to which a word is an operand. The value of `-F`, `-v` or `--arg` is data. */
function interpreterOf(command: Command, word: Word): string | undefined {
  const program = invocationOf(command)?.program;
  if (!program || !/^(?:jq|[gm]?awk|python[\d.]*|node)$/.test(program)) return undefined;
  const index = command.words.indexOf(word);
  const argv = argvOf(command);
  return /^-[Fv]$/.test(argv[index - 1] ?? "") || argv[index - 2] === "--arg" ? undefined : program;
}

function strayEscapeIn(program: string, { parts }: Word): number | undefined {
  // In a regular expression of awk or node, \" is just a quote.
  const stray = program === "jq" || program.startsWith("python") ? /\\"/ : /(?<![/[^])\\"/;
  for (const piece of parts.flatMap((part) => (part.kind === "single-quoted" ? part.parts : []))) {
    const index = piece.kind === "literal" ? piece.value.search(stray) : -1;
    if (index >= 0) return piece.start + index;
  }
  return undefined;
}

function remedies(literal: StringLiteral, shell: Shell): Remedy[] {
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
  if (!content.includes("\\")) return [safeFix(title, edits)];
  return [
    refuse("other-escapes", "The body has other backslashes, which may also have been meant as escapes."),
    suggestion(title, 'Each \\" becomes a quote. Every other backslash still reaches the shell.', edits),
  ];
}
