import type { Body } from "../../model/bodies";
import { propertyOf } from "../../syntax/properties";
import { type Edit, insertBefore, replace } from "../../text/edits";
import { refuse, type Remedy, safeFix, suggestion } from "../../text/remedy";
import { indentationAt } from "../../text/site";
import { bodySuggestion, put, rewriteOf } from "../edits/body";
import { commandTool, scriptTool } from "../examples";
import { defineRule, type Report } from "../rule";
import { type Bashism, firstBashismIn } from "./bashisms";
import { type DashText, dashTextsOf } from "./dash-texts";

const EFFECTS: Record<Bashism["effect"], string> = {
  stops: "it stops with status 2",
  fails: "this command fails, and the script goes on",
  misreads: "it reads this as something else, with no message",
};

export const bashismInSh = defineRule({
  id: "portability/bashism-in-sh",
  severity: "error",
  certainty: "decided",
  summary: "A text that `sh` runs uses something that only bash has.",
  why:
    "A `script:` with no `language:`, a `post_create:` and `sh -c` run under dash, whatever their `#!` line says. " +
    "dash stops at arrays, `<<<` and `set -o pipefail`; fails at `[[` and `source` and goes on; and misreads " +
    "`&>`, so that `false &>/dev/null && echo passed` prints `passed`.",
  mend: "Set `language: bash`, or write it the POSIX way. The fix sets the language. It is a suggestion under a `#!/bin/sh` line, and where dash runs something that bash reads differently, such as an `echo` that may be given a backslash.",
  upstreamHeading: "Rule: every `command:` string must be POSIX-portable",
  examples: () => ({
    flagged: [
      scriptTool("sh", "if [[ -f go.mod ]]; then echo go; fi"),
      scriptTool("sh", "command -v jq &>/dev/null && echo found"),
      commandTool("sh -c 'source env.sh; run'"),
    ],
    quiet: [
      scriptTool("bash", "if [[ -f go.mod ]]; then echo go; fi"),
      commandTool("if [[ -f go.mod ]]; then echo go; fi"),
      scriptTool("sh", 'f() { local n=$((1 + 2)); echo "[[ ${n%0} ]]"; }\nf'),
      scriptTool("sh", "(set -o pipefail) 2>/dev/null && set -o pipefail"),
    ],
  }),
  checkBody: check,
  checkSetup: check,
});

function check(body: Body, report: Report): void {
  for (const text of dashTextsOf(body)) {
    const bashism = firstBashismIn(text.shell);
    if (!bashism) continue;
    const subject = text.launcher ? "This sh -c program" : `This ${body.field}`;
    return report({
      at: text.shell.text.site(bashism),
      message: `${subject} runs under dash, which has no ${bashism.what}: ${EFFECTS[bashism.effect]}.`,
      remedies: () => remediesFor(body, text),
    });
  }
}

function languageBash({ node, property }: Body): Edit {
  const language = propertyOf(node, "language")?.value;
  const { site } = property.key;
  return language ? replace(language.site, "bash") : insertBefore(site, `language: bash\n${indentationAt(site)}`);
}

function remediesFor(body: Body, { launcher }: DashText): Remedy[] {
  if (launcher) {
    return [
      refuse("sh-c", "The body itself asks for sh here, and bash may not be where this runs."),
      ...bodySuggestion(body, "Run it with bash", "bash must be installed there.", [put(launcher, "bash")]),
    ];
  }
  if (body.field === "post_create") {
    return [refuse("post-create", "A post_create: always runs under sh. Write it the POSIX way, or call bash -c.")];
  }
  const title = "Set language: bash";
  const edits = [languageBash(body)];
  if (!/^#!\s*\S*[/ ](?:env\s+)?(?:da)?sh\b/.test(body.text.text))
    return [safeFix(title, edits, rewriteOf(body, "language: bash"))];
  return [
    refuse("sh-shebang", "The #! line says that this script is meant for sh."),
    suggestion(title, "The whole script is read by bash.", edits),
  ];
}
