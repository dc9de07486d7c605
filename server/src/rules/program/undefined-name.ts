import { NODE_MODULES } from "../../embedded/javascript/program";
import { firstFreeLineOf } from "../../embedded/python/imports";
import { isStandardModule } from "../../embedded/script/python-modules";
import type { Unbound } from "../../embedded/summary/summary";
import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import type { ToolBody } from "../../model/bodies";
import { groupBy } from "../../text/collections";
import type { Remedy } from "../../text/remedy";
import { nearest } from "../../text/words";
import { bodySuggestion, put, putAt } from "../edits/body";
import { changesIn } from "../edits/located";
import { commandTool, scriptTool } from "../examples";
import { defineRule } from "../rule";

const EFFECTS = {
  python: (name: string) => `Nothing defines ${name}, so Python raises NameError when it gets here.`,
  javascript: (name: string) => `Nothing defines ${name}, so Node throws a ReferenceError when it gets here.`,
  jq: (name: string) => `No --arg or --argjson passes $${name}, so jq does not start.`,
  shell: (name: string) => `Nothing sets ${name}, so set -u ends the body here.`,
};

export const undefinedName = defineRule({
  id: "program/undefined-name",
  severity: "error",
  certainty: "decided",
  summary: "A program uses a name that nothing defines.",
  why: "Python, Node and jq stop with an error, and so does a shell under `set -u`. The node fails, often after its work is done. Where the program has a star import, `eval` or `source`, nothing is reported.",
  mend: "Add the import, pass the variable, or correct the name.",
  examples: () => ({
    flagged: [
      scriptTool("py", "print(os.getcwd())"),
      scriptTool("js", "console.log(totl)"),
      commandTool("jq -n '{a: $b}'"),
      commandTool('set -u; url=a; echo "$pr_url"'),
    ],
    quiet: [
      scriptTool("py", "import os\nprint(os.getcwd())"),
      scriptTool("py", "from os import *\nprint(getcwd())"),
      scriptTool("js", "if (typeof Deno === 'object') Deno.exit()"),
      commandTool('set -u; echo "$GH_HOST ${url:-}"'),
    ],
  }),
  checkBody(body, report) {
    if (body.namesTool) return;
    for (const [first, ...others] of groupBy(
      summaryOf(body).unbound,
      ({ name, language }) => `${language} ${name}`,
    ).values()) {
      const elsewhere = others.filter(({ at }) => at.start !== first.at.start);
      report({
        at: siteOf(first.at),
        message: EFFECTS[first.language](first.name),
        related: elsewhere.slice(0, 3).map(({ at }) => ({ at: siteOf(at), label: "it is used here too" })),
        remedies: () => remedies(body, first, elsewhere),
      });
    }
  },
});

function remedies(body: ToolBody, { name, language, at }: Unbound, others: readonly Unbound[]): Remedy[] {
  const { text } = at;
  const isModule =
    text.text[at.end] === "." &&
    (language === "python" ? isStandardModule(name) : language === "javascript" && NODE_MODULES.has(name));
  if (isModule) {
    const line = language === "python" ? `import ${name}` : `const ${name} = require("${name}");`;
    const start = language === "python" ? firstFreeLineOf({ text, gaps: [] }) : 0;
    const end = text.text.trim().includes("\n") || language !== "python" ? "\n" : "; ";
    return bodySuggestion(
      body,
      `Add ${line}`,
      "The program has the module.",
      changesIn(body, text, [putAt(start, line + end)]),
    );
  }
  const written = (language === "jq" ? body.text : text).text.match(/[A-Za-z_]\w*/g) ?? [];
  const meant = nearest(name, new Set(written.filter((word) => word !== name)));
  const changes = [at, ...others.map((other) => other.at)].flatMap((use) => {
    const start = use.text.text.indexOf(name, use.start);
    return use.text === text && meant ? put({ start, end: start + name.length }, meant) : [];
  });
  return bodySuggestion(
    body,
    `Change to ${meant}`,
    `The program reads ${meant}.`,
    meant === undefined ? undefined : changesIn(body, text, changes),
  );
}
