import { isShellCode } from "../../embedded/shell/consumers";
import { invocationOf } from "../../embedded/shell/invocation";
import { moveToVariable } from "../edits/variables";
import { afterAgent, commandTool, withVar } from "../examples";
import { authorsOf, typeOf, wordsInCommand } from "../references";
import { defineRule } from "../rule";

/** These take a heredoc as data, so the quotes stay in it. */
const COPIERS = ["cat", "tee", "jq", "git", "gh"];

const version = (body: string) => withVar('version: string = "1.0"', commandTool(body));
const title = (body: string) => afterAgent("title: string", commandTool(body));

export const refInHeredoc = defineRule({
  id: "quoting/ref-in-heredoc",
  severity: "warning",
  certainty: "decided",
  summary: "A reference in a command stands in a heredoc.",
  why:
    "The engine quotes the value as a shell word, and a heredoc does not remove quotes, so a file ends up saying " +
    "`Release '1.0'`. In an inline Python program the quotes pass for a string, until the value has an apostrophe " +
    "or a line break.",
  mend: "Assign the reference to a variable first, and read the variable in the heredoc or from the environment.",
  examples: () => ({
    flagged: [
      version("cat > notes.md <<EOF\nRelease {{vars.version}}\nEOF"),
      title("python3 -I - <<'PY'\nprint({{outputs.plan.title}})\nPY"),
    ],
    quiet: [
      version("VERSION={{vars.version}}\ncat > notes.md <<EOF\nRelease $VERSION\nEOF"),
      version("cat > {{vars.version}}.md <<EOF\nRelease notes\nEOF"),
      title("bash <<'SH'\nmkdir {{outputs.plan.title}}\nSH"),
    ],
  }),
  checkBody(body, report, unit) {
    for (const found of wordsInCommand(body)) {
      const { reference, heredoc, command, quotes } = found;
      if (!heredoc || quotes || isShellCode(found)) continue;
      const reader = command ? invocationOf(command)?.program : "the loop or block";
      const copies = COPIERS.includes(reader ?? "");
      const authors = copies ? undefined : authorsOf(unit, body, reference);
      if (!reader || !(copies || authors)) continue;
      report({
        at: body.text.site(reference),
        message: `A heredoc does not remove the engine's quotes, so ${reader} gets ${reference.source} with them.`,
        note: authors
          ? `When ${authors.names} writes it's, the text there is 'it'\\''s'.`
          : "With the value 1.0, the text there is '1.0'.",
        related: authors?.related,
        remedies: () => (typeOf(unit, body, reference) === "string[]" ? [] : moveToVariable(body, found)),
      });
    }
  },
});
