import { type InnerProgram, innerProgramsOf } from "../../embedded/shell/inner-programs";
import { shellOf } from "../../embedded/shell/shell";
import type { Literal, Substitution } from "../../embedded/shell/tree";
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
  summary: "A double-quoted `python -c` or `node -e` program has a bare quote or backticks in it.",
  why:
    'The shell reads the program first. An inner `"` is dropped or ends the program, and text in backticks is run ' +
    "as a command. The program's own comments are no exception.",
  mend: "Move the program to `script:`, where no shell reads it, or put a backslash before each inner quote and backtick.",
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
