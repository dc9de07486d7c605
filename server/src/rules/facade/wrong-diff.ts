import { isWhollyKnown } from "../../flow/certainty";
import { promptLinesOf } from "../../flow/prompt-lines";
import { commitsOwnWork, commitToolsOf, ownName, reviewersOf, writersOf } from "../../flow/roles";
import { search } from "../../flow/routes";
import type { BotNode } from "../../model/graph";
import { promptsOf } from "../../model/prompts";
import type { Unit } from "../../model/unit";
import { replace } from "../../text/edits";
import type { MappedText } from "../../text/mapped-text";
import { suggestion } from "../../text/remedy";
import { sliceOf } from "../../text/span";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, decides, prompted, reviewer } from "./examples";
import { pointAt } from "./wording";

const example = (prompt: string) =>
  bot(
    [builder(), reviewer(["approved: bool"], ...prompted(prompt))],
    "build -> review",
    ...decides("review", "approved"),
  );

export const wrongDiff = defineRule({
  id: "facade/wrong-diff",
  severity: "warning",
  certainty: "suspected",
  summary: "A reviewer is told to read the last commit, but the work is not committed.",
  why: "`git show HEAD` and `git diff HEAD^..HEAD` show the commit that was there before the agent started. The reviewer judges that, and the loop never converges or passes the wrong thing. `git diff HEAD^` mixes that commit in with the work.",
  mend: "Tell it to run `git diff HEAD`. That leaves out new files until they are staged, so mention `git status` too.",
  upstreamHeading: HEADINGS.convergence,
  examples: () => ({
    flagged: [example("Judge the output of git diff HEAD^..HEAD."), example("Start with `git show HEAD`.")],
    quiet: [example("Judge the output of git diff HEAD."), example("Never use git diff HEAD^..HEAD here.")],
  }),
  check(unit, report) {
    let writers: ReturnType<typeof uncommittedWorkIn> | undefined;
    for (const node of reviewersOf(unit)) {
      const orders = promptsOf(unit, node).flatMap(({ pieces }) => pieces.flatMap(lastCommitOrdersIn));
      const writer = orders.length > 0 ? (writers ??= uncommittedWorkIn(unit)).get(node.name) : undefined;
      if (!writer) continue;
      for (const { prompt, command, verb, revision } of orders) {
        const shown = sliceOf(prompt.text, command);
        const includesWork =
          sliceOf(prompt.text, verb) === "diff" && /^HEAD(?:\^|~1?)$/.test(sliceOf(prompt.text, revision));
        const work = `the work of ${ownName(writer)}`;
        report({
          at: prompt.site(command),
          about: node,
          message: includesWork
            ? `Nothing has committed ${work}, so ${shown} mixes it with the commit before it.`
            : `Nothing has committed ${work}, so ${shown} shows the commit before it and none of the work.`,
          related: [pointAt(writer, "its changes are only in the working tree")],
          remedies: () => [
            suggestion(
              "Use git diff HEAD",
              "The reviewer sees the uncommitted changes, but not new files that are unstaged.",
              [replace(prompt.site(verb), "diff"), replace(prompt.site(revision), "HEAD")],
            ),
          ],
        });
      }
    }
  },
});

const LAST_COMMIT =
  /\bgit(?: +-C +\S+)? +(?:(diff)(?: +-[\w=-]+)* +(HEAD(?:\^|~1?)(?:(?:\.{2,3}| +)HEAD)?)|(show)(?: +-[\w=-]+)* +(HEAD))(?![\w^~@]|:\S)/dg;
const WARNS_OFF = /\b(?:not|never|don['’]t|avoid|instead)\b/i;

const lastCommitOrdersIn = (prompt: MappedText) =>
  (prompt.text.includes("HEAD") ? promptLinesOf(prompt) : []).flatMap((line, index, lines) => {
    const [match] = line.text.matchAll(LAST_COMMIT);
    if (!match || WARNS_OFF.test(`${lines[index - 1]?.text ?? ""} ${line.text}`)) return [];
    const [command, verb, revision] = (match.indices ?? []).flatMap((range) =>
      range ? [{ start: line.start + range[0], end: line.start + range[1] }] : [],
    );
    return command && verb && revision ? [{ prompt, command, verb, revision }] : [];
  });

/** For each node that a writer reaches with no commit on the way: that writer. */
function uncommittedWorkIn(unit: Unit): ReadonlyMap<string, BotNode | undefined> {
  const writers = writersOf(unit);
  if (!isWhollyKnown(unit) || [...writers.values()].some((writer) => commitsOwnWork(unit, writer))) return new Map();
  const passes = (name: string) => !commitToolsOf(unit).has(name) && unit.signature(name)?.kind !== "subbot";
  return new Map([...search(unit, writers.keys(), { passes })].map(([name, { start }]) => [name, writers.get(start)]));
}
