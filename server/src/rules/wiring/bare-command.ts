import { propertyOf } from "../../syntax/properties";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { defineRule } from "../rule";

const SCRIPT = /\.(?:sh|py)$/;
const PROGRAM =
  /^(?:make|task|just|yarn|pytest|tox|tsc|eslint|mypy|ruff|jest|vitest|pwd|ls|true|false|date|env|whoami|hostname)$/;

const tool = (lines: string) => `tool build:\n  ${lines}\n`;

export const bareCommand = defineRule({
  id: "wiring/bare-command",
  severity: "error",
  certainty: "decided",
  summary: "A `command:` of one word names a program, and the engine looks for a tool.",
  why: "A command with no space, slash, quote, reference or shell operator is not run by a shell. It is the name of a built-in or MCP tool, and the node fails because none is registered under that name.",
  mend: "Give the command an argument or a path, as in `make all` or `./verify.sh`. A suggestion adds `./` to a script, and `command` before a program.",
  examples: () => ({
    flagged: [tool('command: "verify.sh"'), tool("command: make")],
    quiet: [
      tool('command: "./verify.sh"'),
      tool('command: "read_file"'),
      tool('command: "make"\n  postcondition: "test -f out"'),
    ],
  }),
  checkBody({ namesTool, text, node, property }, report) {
    if (!namesTool || !property.value) return;
    const name = text.text.trim();
    if (!(SCRIPT.test(name) || PROGRAM.test(name)) || propertyOf(node, "postcondition")) return;
    const { site } = property.value;
    const forms = SCRIPT.test(name)
      ? [`./${name}`, `${name.endsWith(".py") ? "python3" : "bash"} ${name}`]
      : [`command ${name}`];
    const start = text.text.indexOf(name);
    const word = { start, end: start + name.length };
    const editFor = (form: string) =>
      property.value?.kind === "string" ? replace(text.site(word), form) : replace(site, `"${form}"`);
    report({
      at: text.site(word),
      message: `A command of one word is the name of a tool, so ${name} fails as an unregistered tool and never runs.`,
      remedies: () =>
        forms.map((form) => suggestion(`Change to ${form}`, "A shell runs the command.", [editFor(form)])),
    });
  },
});
