import { descendantsOf, type ShellNode } from "../../embedded/shell/tree";
import { lostAssignmentsOf } from "../../flow/tools/lost-assignments";
import { shellOfBody } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion, cut, put, putAt } from "../edits/body";
import { commandTool } from "../examples";
import { defineRule } from "../rule";

const example = (statement: string) => commandTool(`OK=true\n${statement}\nprintf '{"passed":%s}' "$OK"`);

export const lostAssignment = defineRule({
  id: "facade/lost-assignment",
  severity: "warning",
  certainty: "decided",
  summary: "A variable is set in a subshell or a pipeline, and read after it.",
  why: "`( … )` and each command of a pipeline run in a process of their own. The assignment ends with that process, so the later read gets the earlier value.",
  mend: "Use `{ …; }` in place of `( … )`. Feed a loop with `done < file` or `done < <(command)` in place of a pipe.",
  examples: () => ({
    flagged: [
      example("(grep -q FIXME main.go && OK=false)"),
      example('git ls-files | while read -r f; do [ -s "$f" ] || OK=false; done'),
    ],
    quiet: [
      example("{ grep -q FIXME main.go && OK=false; }"),
      example('while read -r f; do [ -s "$f" ] || OK=false; done < files.txt'),
    ],
  }),
  checkBody(body, report) {
    const shell = shellOfBody(body);
    for (const { write, scope, read } of shell ? lostAssignmentsOf(shell) : []) {
      const isPiped = scope.parent?.kind === "pipeline";
      report({
        at: body.text.site(write.node),
        message: `${write.name} is set in a ${isPiped ? "pipeline" : "subshell"}, so afterwards it still has its earlier value.`,
        related: [{ at: body.text.site(read), label: "this reads the earlier value" }],
        remedies: () => (isPiped ? withoutPipe(body, scope) : withBraces(body, scope)),
      });
    }
  },
});

/** These would act on the whole script once they were out of their own process. */
const needsOwnProcess = (scope: ShellNode) =>
  descendantsOf(scope).some(
    (node) => node.kind === "command" && /^(?:cd|exit|exec|set|trap|umask)$/.test(node.name ?? ""),
  );

function withBraces(body: ToolBody, scope: ShellNode): Suggestion[] {
  if (scope.kind !== "subshell" || scope.background || needsOwnProcess(scope)) return [];
  const { text } = body.text;
  const close = text.lastIndexOf(")", (scope.redirections[0]?.start ?? scope.end) - 1);
  const isEnded = /[;&\n]\s*$/.test(text.slice(scope.body.end, close));
  return bodySuggestion(body, "Use { } in place of ( )", "The assignments in it last.", [
    put({ start: scope.start, end: scope.start + 1 }, /\s/.test(text[scope.start + 1] ?? "") ? "{" : "{ "),
    put({ start: isEnded ? close : scope.body.end, end: close + 1 }, isEnded ? " }" : "; }"),
  ]);
}

function withoutPipe(body: ToolBody, scope: ShellNode): Suggestion[] {
  const pipeline = scope.parent;
  if (pipeline?.kind !== "pipeline" || pipeline.stages.at(-1) !== scope || pipeline.operators.at(-1) !== "|") return [];
  const hasHeredoc = descendantsOf(pipeline).some(({ kind }) => kind === "heredoc");
  if (body.language !== "bash" || scope.kind === "subshell" || hasHeredoc || needsOwnProcess(scope)) return [];
  const feeder = body.text.text.slice(pipeline.start, pipeline.stages.at(-2)?.end);
  return bodySuggestion(
    body,
    "Feed it with < <( ) in place of the pipe",
    "It runs in the script's own shell, so its assignments last.",
    [cut(pipeline.start, scope.start), putAt(scope.end, ` < <(${feeder})`)],
  );
}
