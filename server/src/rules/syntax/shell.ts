import { masked, spanAt } from "../../embedded/code";
import { lineEndAt } from "../../embedded/script/verdict";
import { shellOf } from "../../embedded/shell/shell";
import type { Body } from "../../model/bodies";
import { builtInVerdict } from "../../shell/verdict";
import { memo } from "../../text/memo";
import type { Span } from "../../text/span";
import { commandTool, withVar } from "../examples";
import { defineRule, type Report } from "../rule";
import { isFree, type Program, programsOf } from "./programs";

export const shellSyntax = defineRule({
  id: "syntax/shell",
  severity: "error",
  certainty: "decided",
  summary: "A shell body, or the program of `sh -c`, does not parse.",
  why:
    "The compiler does not look inside a body. The shell runs the lines before the fault, then stops and fails the " +
    "node. The rule is silent where a raw reference could supply the missing part.",
  mend: "Correct the text at the underlined place.",
  examples: {
    flagged: [commandTool("if [ -f go.mod ]; then go build ./..."), commandTool("echo it's done")],
    quiet: [
      commandTool("if [ -f go.mod ]; then go build ./...; fi"),
      withVar('rest: string = "fi"', commandTool("if true; then ./build; {{!vars.rest}}")),
    ],
  },
  checkBody: checkPrograms,
  checkSetup: checkPrograms,
});

function checkPrograms(body: Body, report: Report): void {
  for (const program of programsOf(body)) {
    const fault = program.language === "shell" ? faultOf(program) : undefined;
    if (!fault) continue;
    report({
      at: program.text.site(fault.span),
      message: `${program.interpreter} cannot parse this ${program.isInner ? "program" : "text"}: ${fault.error}.`,
    });
    // The programs inside a text that does not parse are not what they seem.
    if (!program.isInner) return;
  }
}

const faultOf = memo((program: Program): { error: string; span: Span } | undefined => {
  const text = masked(program.text.text, program.gaps, "_");
  const verdict = builtInVerdict(text, "bash");
  // These change how later lines are parsed.
  if (verdict.parses || /\b(?:extglob|alias)\b/.test(text)) return undefined;
  // What only dash rejects is a matter of portability.
  if (program.interpreter !== "bash" && builtInVerdict(text, "dash").parses) return undefined;

  const { comments } = shellOf(program);
  const isDecided = /^unexpected token/.test(verdict.error);
  const reach = isDecided ? lineEndAt(text, verdict.span.end) : text.length;
  const suppliers = program.gaps.filter(
    (gap) => isFree(program, gap) && (gap.template !== undefined || program.isInner),
  );
  return suppliers.some(({ start }) => start <= reach && !spanAt(comments, start)) ? undefined : verdict;
});
