import { query } from "../../incremental/query";
import { isShell, type ToolBody } from "../../model/bodies";
import { sliceOf, type Span } from "../../text/span";
import { argvOf, invocationOf } from "./invocation";
import { type Shell, shellOf } from "./shell";
import type { Command, Word } from "./tree";

/** The first `\"` of a body that was meant as a quote, and keeps its backslash. */
export function keptEscapeIn(body: ToolBody) {
  const { literal, text } = body;
  const keepsEscapes = literal?.form === "quoted" && !literal.escapes;
  return keepsEscapes && isShell(body) && text.text.includes('\\"') ? faultOf(shellOf(text)) : undefined;
}

/** In `echo \{\"a\": \"$X\"\}` the escapes are meant for the shell. */
export function printsBareJson({ text }: Shell, command: Command): boolean {
  const args = command.name === "echo" || command.name === "printf" ? command.words.slice(1) : [];
  const opening = args.findIndex((word) => /^\\?\{(?!\{)/.test(sliceOf(text.text, word)));
  return (
    opening >= 0 &&
    args.slice(opening).some(({ parts }) => parts.some((part) => part.kind === "escape" && part.value === '"'))
  );
}

const faultOf = query((shell: Shell): (Span & { effect: string }) | undefined => {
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
