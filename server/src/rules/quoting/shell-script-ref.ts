import { isShellCode } from "../../embedded/shell/consumers";
import type { ShellReference } from "../../embedded/shell/context";
import type { ToolBody } from "../../model/bodies";
import { refuse, type Remedy } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { mixedQuotes } from "../edits/mixed-quotes";
import { outOfQuotes } from "../edits/quotes";
import { moveToVariable, unquotedDelimiter } from "../edits/variables";
import { scriptTool, withVar } from "../examples";
import { referencesInShell } from "../references";
import { defineRule } from "../rule";

const title = (body: string) => withVar('title: string = "Update"', scriptTool("sh", body));

export const shellScriptRef = defineRule({
  id: "quoting/shell-script-ref",
  severity: "error",
  certainty: "decided",
  summary: "A reference in a shell script stands in single quotes or a quoted heredoc.",
  why:
    "In a `sh` or `bash` script a reference becomes a read of a variable, which the shell does not expand there, so " +
    "the value never arrives. Engines before November 2026 pasted JSON instead, so a quoted heredoc that used to " +
    "work breaks on an upgrade.",
  mend:
    "Write the reference bare, in double quotes or in a heredoc whose delimiter is not quoted. The safe fix removes " +
    "single quotes that hold nothing else, and refuses otherwise.",
  overlaps: ["C343"],
  examples: () => ({
    flagged: [title("git commit -m '{{vars.title}}'"), title("cat > title.json <<'EOF'\n{{vars.title}}\nEOF")],
    quiet: [
      title("git commit -m {{vars.title}}"),
      title('git commit -m "docs: {{vars.title}}"'),
      title("sh -c 'git commit -m {{vars.title}}'"),
    ],
  }),
  checkBody(body, report) {
    for (const found of body.field === "script" ? referencesInShell(body) : []) {
      const { reference, quotes, heredoc, hugged } = found;
      const single = quotes?.kind === "single-quoted" ? quotes : undefined;
      if (reference.raw || reference.namespace === "secrets" || !(single || heredoc?.quoted)) continue;
      // A shell that is handed this text inherits the variable, and does the read itself.
      if (isShellCode(found)) continue;
      report({
        at: body.text.site(single && hugged ? single : reference),
        message: `The value of ${reference.source} never arrives: it is passed in a variable, which ${
          single ? "single quotes do" : "a quoted heredoc does"
        } not expand.`,
        note: "The text there is the read itself, which starts with ${__ITERION_DATA_.",
        remedies: () => remedies(body, found),
      });
    }
  },
});

function remedies(body: ToolBody, found: ShellReference): Remedy[] {
  const { reference, quotes, heredoc, hugged } = found;
  if (hugged) return [bodyFix(body, "Remove the quotes", outOfQuotes(quotes, reference))];
  if (!heredoc) return mixedQuotes(body, found);
  return [
    refuse("quoted-heredoc", "Unquoting the delimiter makes the shell expand the whole heredoc."),
    ...moveToVariable(body, found),
    ...bodySuggestion(
      body,
      "Unquote the delimiter",
      "The heredoc gets the value as JSON: a string has double quotes around it.",
      unquotedDelimiter(body.text.text, heredoc),
    ),
  ];
}
