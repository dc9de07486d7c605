import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import { bodySuggestion, put } from "../edits/body";
import { commandTool } from "../examples";
import { defineRule } from "../rule";

export const deadFailureBranch = defineRule({
  id: "program/dead-failure-branch",
  severity: "warning",
  certainty: "decided",
  summary: "Under `set -e`, `$?` is read after a command whose failure has already ended the body.",
  why: "The status that is read is always 0. What was meant to handle a failure never runs, and the node fails instead.",
  mend: "Take the status in the same statement: `rc=0; npm test || rc=$?`.",
  examples: () => ({
    flagged: [commandTool('set -e\nnpm test\nrc=$?\necho "$rc"')],
    quiet: [
      commandTool('set -e\nrc=0; npm test || rc=$?\necho "$rc"'),
      commandTool('set -e\nset +e\nnpm test\nrc=$?\necho "$rc"'),
    ],
  }),
  checkBody(body, report) {
    const reads = body.namesTool ? [] : summaryOf(body).statusReads;
    const dead = reads.filter(({ at }) =>
      reads.every((other) => other.at.text !== at.text || other.at.start !== at.start || other.isDead),
    );
    for (const { at } of new Map(dead.map((read) => [read.at.start, read])).values()) {
      // As in `npm test`, and on the next line `rc=$?`.
      const line =
        at.text === body.text
          ? /^([ \t]*)([^\n#;&|]*[^\s#;&|])\n\s*(\w+)=$/m.exec(
              at.text.text.slice(
                at.text.text.lastIndexOf("\n", at.text.text.lastIndexOf("\n", at.start) - 1) + 1,
                at.start,
              ),
            )
          : null;
      const [whole = "", margin, command, name] = line ?? [];
      report({
        at: siteOf(at),
        message: "$? is always 0 here: set -e has ended the body if the command before it failed.",
        remedies: () =>
          bodySuggestion(
            body,
            "Take the status with ||",
            "A failure no longer ends the body.",
            line
              ? [put({ start: at.start - whole.length, end: at.start }, `${margin}${name}=0; ${command} || ${name}=`)]
              : undefined,
          ),
      });
    }
  },
});
