import { type Gap, masked } from "../../embedded/code";
import { isFree, type ParsedProgram, parsedProgramsOf } from "../../embedded/parsed-programs";
import { contextAt } from "../../embedded/shell/context";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import type { Body } from "../../model/bodies";
import { builtInVerdict } from "../../shell/verdict";
import { lineEndAt, lineStartAt } from "../../text/lines";
import { sliceOf, type Span } from "../../text/span";
import { commandTool, withVar } from "../examples";
import { defineRule, type Report } from "../rule";
import { isPlain } from "./plain-shell";

export const shellSyntax = defineRule({
  id: "syntax/shell",
  severity: "error",
  certainty: "decided",
  summary: "A shell body, or the program of `sh -c`, does not parse.",
  why:
    "The compiler does not look inside a body. The shell runs the lines before the fault, then stops and fails the " +
    "node. The rule is silent where a raw reference could supply the missing part.",
  mend: "Correct the text at the underlined place.",
  examples: () => ({
    flagged: [commandTool("if [ -f go.mod ]; then go build ./..."), commandTool("echo it's done")],
    quiet: [
      commandTool("if [ -f go.mod ]; then go build ./...; fi"),
      withVar('rest: string = "fi"', commandTool("if true; then ./build; {{!vars.rest}}")),
    ],
  }),
  checkBody: checkPrograms,
  checkSetup: checkPrograms,
});

function checkPrograms(body: Body, report: Report): void {
  for (const program of parsedProgramsOf(body)) {
    const fault = program.language === "shell" ? faultOf(program) : undefined;
    if (!fault) continue;
    report({
      at: program.code.text.site(fault.span),
      message: `${program.interpreter} cannot parse this ${program.isInner ? "program" : "text"}: ${fault.error}.`,
    });
    // The programs inside a text that does not parse are not what they seem.
    if (!program.isInner) return;
  }
}

interface Fault {
  readonly error: string;
  readonly span: Span;
}

function faultOf(program: ParsedProgram): Fault | undefined {
  const { code } = program;
  const shell = shellOf(code);
  if (isPlain(shell)) return undefined;
  const text = masked(code.text.text, code.gaps, "_");
  const verdict = builtInVerdict(text, "bash");
  // These change how later lines are parsed.
  if (verdict.parses || /\b(?:extglob|alias)\b/.test(text)) return undefined;
  // What only dash rejects is a matter of portability.
  if (program.interpreter !== "bash" && builtInVerdict(text, "dash").parses) return undefined;

  const reach = verdict.error.startsWith("unexpected token") ? lineEndAt(text, verdict.span.end) : text.length;
  const mayMend = (gap: Gap) => {
    if (gap.start > reach || !isFree(program, gap) || !(gap.template || program.isInner)) return false;
    const context = contextAt(shell, gap);
    return !context?.inComment && !context?.quotes && !context?.heredoc;
  };
  return code.gaps.some(mayMend) ? undefined : { error: verdict.error, span: placeOf(shell, text, verdict) };
}

/** The text to underline: an unclosed construct from its opening, and otherwise the token at fault. */
function placeOf({ unknown }: Shell, text: string, { error, span }: Fault): Span {
  if (error.startsWith("unterminated")) return { start: span.start, end: lineEndAt(text, span.start) };
  const opening = unknown[0]?.start ?? text.length;
  const opener = /^(?:(?:if|while|until|for|case)\b|\[\[|[{(])/.exec(text.slice(opening, opening + 6))?.[0];
  const endsTooSoon = error.startsWith("expected") && span.end >= text.trimEnd().length;
  if (opener && endsTooSoon) return { start: opening, end: opening + opener.length };
  if (!endsTooSoon && sliceOf(text, span).trim() !== "") return span;
  const end = text.slice(0, span.end).trimEnd().length;
  return { start: Math.max(lineStartAt(text, end), text.lastIndexOf(" ", end - 1) + 1), end };
}
