import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { placeAt, scriptOf } from "../../embedded/script/script";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import { isText, type Literal, type Parameter, piecesOf, type Substitution } from "../../embedded/shell/tree";
import { maySet } from "../../embedded/shell/variables";
import { isShell, type ToolBody } from "../../model/bodies";
import { lineEndAt } from "../../text/lines";
import { sliceOf } from "../../text/span";
import { excerpt } from "../../text/words";
import { bodySuggestion, putAt } from "../edits/body";
import { commandTool } from "../examples";
import type { Finding } from "../finding";
import { defineRule } from "../rule";

export const inlineProgram = defineRule({
  id: "quoting/inline-program",
  severity: "warning",
  certainty: "decided",
  summary: "A double-quoted `python -c` or `node -e` program has a bare quote, backticks or a stray `$NAME` in it.",
  why:
    'The shell reads the program first. An inner `"` is dropped or ends the program, and text in backticks is run ' +
    "as a command. A `$NAME` in one of the program's strings is replaced, even by a secret. The program's own comments are no exception.",
  mend: "Move the program to `script:`, where no shell reads it, or put a backslash before each inner quote, backtick and `$`.",
  examples: () => ({
    flagged: [commandTool('python3 -I -c "print("all good")"'), commandTool('node -e "\n// reads `config`\nrun()\n"')],
    quiet: [
      commandTool('python3 -I -c "print(\\"all good\\")"'),
      commandTool("python3 -I -c 'print(\"all good\")'"),
      commandTool('python3 -I -c "print("$COUNT")"'),
    ],
  }),
  checkBody(body, report) {
    for (const program of isShell(body) ? innerProgramsOf(shellOf(body.text)) : []) {
      const part = leakIn(program);
      if (part) report(part.kind === "literal" ? bareQuote(body, program, part) : backticks(body, program, part));
      else
        for (const parameter of strayParametersIn(shellOf(body.text), program))
          report(expansion(body, program, parameter));
    }
  },
});

/** The first bare text after a closing quote, or the first backticks, of a program that starts with `"`. */
function leakIn({ language, word: { parts } }: InnerProgram): Literal | Substitution | undefined {
  if (language === "shell" || parts[0]?.kind !== "double-quoted") return undefined;
  for (const [index, part] of parts.entries()) {
    if (part.kind === "literal" && parts[index - 1]?.kind === "double-quoted") return part;
    for (const piece of part.kind === "double-quoted" ? part.parts : [part]) {
      if (piece.kind === "substitution" && piece.opener === "`") return piece;
    }
  }
  return undefined;
}

const SECRET = /token|secret|passw|credential|(?:^|_)key$/i;

/** Each `$NAME` that is part of a longer string of the program, and that the body never sets; or that holds a secret. */
function strayParametersIn(shell: Shell, program: InnerProgram): Parameter[] {
  const { language, word, gaps } = program;
  if (language === "shell" || gaps.length === 0) return [];
  return piecesOf(word)
    .filter((piece) => !isText(piece))
    .flatMap((piece, index) => {
      const gap = gaps[index];
      if (piece.kind !== "parameter" || piece.operator || !gap) return [];
      const place = placeAt(scriptOf(program, language), gap);
      const isSet = maySet(shell, piece.name) || /^(?:HOME|PWD|TMPDIR|USER|ITERION_\w+|[$?])$/.test(piece.name);
      return place?.kind === "string" && (SECRET.test(piece.name) || (!isSet && !place.hugged)) ? piece : [];
    });
}

function expansion(body: ToolBody, { invocation }: InnerProgram, parameter: Parameter): Finding {
  const source = sliceOf(body.text.text, parameter);
  return {
    at: body.text.site(parameter),
    message: `The shell replaces ${source} before ${invocation.program} starts, so its value becomes part of the program's text.`,
    note: SECRET.test(parameter.name)
      ? "Anyone who lists the processes can then read it. Read it from the environment instead."
      : undefined,
    remedies: () =>
      bodySuggestion(body, "Escape the $", `${invocation.program} gets ${source} as it is written.`, [
        putAt(parameter.start, "\\"),
      ]),
  };
}

function bareQuote(body: ToolBody, { invocation }: InnerProgram, bare: Literal): Finding {
  const { text } = body.text;
  const quote = bare.start - 1;
  const partner = text.indexOf('"', bare.end);
  const quotes = partner >= 0 && partner < lineEndAt(text, quote) ? [quote, partner] : [quote];
  return {
    at: body.text.site({ start: quote, end: bare.end }),
    message: `The shell takes this quote for the end of the program's own, so ${invocation.program} never sees it.`,
    note: "A space before the next quote cuts the program off there.",
    remedies: () =>
      bodySuggestion(
        body,
        "Escape the inner quotes",
        `${invocation.program} gets the quotes.`,
        quotes.map((offset) => putAt(offset, "\\")),
      ),
  };
}

function backticks(body: ToolBody, { invocation }: InnerProgram, span: Substitution): Finding {
  return {
    at: body.text.site(span),
    message: `The shell runs ${excerpt(sliceOf(body.text.text, span), 40)} as a command before ${invocation.program} starts.`,
    note: "Its output takes the place of that text in the program.",
    remedies: () =>
      bodySuggestion(body, "Escape the backticks", `${invocation.program} gets the backticks, and nothing is run.`, [
        putAt(span.start, "\\"),
        putAt(span.end - 1, "\\"),
      ]),
  };
}
