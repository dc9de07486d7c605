import { argvOf } from "../../embedded/shell/invocation";
import { ancestorsOf } from "../../embedded/shell/tree";
import { behindStatus, fieldsOf, originsOf } from "../../embedded/summary/dependencies";
import type { Source } from "../../embedded/summary/values/values";
import { isKnownFrom } from "../../flow/certainty";
import { gates } from "../../flow/guards";
import { isNodeOrigin } from "../../flow/origins";
import { originsGivenTo } from "../../flow/read-fields";
import { ownName, reviewersOf } from "../../flow/roles";
import { gitCommandOf } from "../../flow/heuristics/commands";
import { isPartlyUnread, type Run } from "../../flow/tools/runs";
import { summaryOf } from "../../flow/tools/summary";
import { hasPostcondition, toolFactsOf } from "../../flow/tools/tool";
import type { ToolBody } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import type { TextEdit } from "../../text/edits";
import { bodySuggestion, putAt } from "../edits/body";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, decides, prompted, reviewer, tool } from "./examples";
import { headerOf, pointAt } from "./wording";

const COLLECT = "git diff main | jq -Rs '{diff: .}'";

const example = (body: string) =>
  bot(
    [
      tool("collect", body, "diff: string"),
      reviewer(["safe: bool"], ...prompted("Audit this: {{outputs.collect.diff}}")),
    ],
    "collect -> review",
    ...decides("review", "safe"),
  );

export const emptyInputPass = defineRule({
  id: "facade/empty-input-pass",
  severity: "info",
  certainty: "suspected",
  summary: "A reviewer is handed a diff that may be empty.",
  why: "With the wrong base, with work that was never written, or once it is narrowed to some paths, the diff is empty. A guard on the whole diff says nothing of the narrowed one. The reviewer finds nothing wrong with it, and approves.",
  mend: "Fail the tool on an empty diff, or print `is_empty` and route on it.",
  upstreamHeading: HEADINGS.emptyInput,
  examples: () => ({
    flagged: [
      example(COLLECT),
      example(`if git diff --quiet main; then exit 1; fi\nD=$(git diff main -- src/)\njq -n --arg d "$D" '{diff: $d}'`),
    ],
    quiet: [example(`if git diff --quiet main; then exit 1; fi\n${COLLECT}`)],
  }),
  checkNode(node, report, unit) {
    const diff =
      node.kind === "tool"
        ? (narrowedDiffOf(unit, node) ?? (gates(unit, node) ? undefined : unguardedDiffOf(node)))
        : undefined;
    const reader = diff && isKnownFrom(unit, node) ? reviewerFedBy(unit, node) : undefined;
    if (!diff || !reader) return;
    const { body, run } = diff;
    report({
      at: headerOf(node),
      about: node,
      message: `If the diff of ${ownName(node)} is empty, ${ownName(reader)} has nothing to object to and passes it.`,
      related: [{ at: run.site, label: "the diff" }, pointAt(reader, "the reviewer that reads it")],
      remedies: () =>
        bodySuggestion(
          body,
          "Fail on an empty diff",
          "The run fails here when there is nothing to review.",
          guardAgainstEmpty(body, run),
        ),
    });
  },
});

const asksIfEmpty = ({ argv }: Run) =>
  gitCommandOf(argv)[0] === "diff" && argv.some((word) => word === "--quiet" || word === "--exit-code");

function unguardedDiffOf(node: BotNode): { body: ToolBody; run: Run } | undefined {
  const { body, runs } = toolFactsOf(node);
  const run = runs.find(({ argv }) => gitCommandOf(argv)[0] === "diff");
  if (!body || !run || hasPostcondition(node) || runs.some(asksIfEmpty) || isPartlyUnread(body)) return undefined;
  // What is tested may be the diff, or a file or a count that is made from it.
  const summary = summaryOf(body);
  return summary.uses.some(({ kind }) => kind === "test") ||
    summary.exits.some(({ cause, succeeds }) => cause === "exit" && !succeeds)
    ? undefined
    : { body, run };
}

/** A diff of some paths only, which is printed, while all that the tool or its edges test comes of other commands. */
function narrowedDiffOf(unit: Unit, node: BotNode): { body: ToolBody; run: Run } | undefined {
  const { body, runs } = toolFactsOf(node);
  const diffs = runs.filter(({ argv }) => gitCommandOf(argv)[0] === "diff");
  const isNarrowed = ({ argv }: Run) => argv.slice(0, -1).includes("--");
  const [run, ...others] = diffs.filter(isNarrowed);
  if (
    !body ||
    !run ||
    others.length > 0 ||
    diffs.length < 2 ||
    asksIfEmpty(run) ||
    hasPostcondition(node) ||
    isPartlyUnread(body)
  )
    return undefined;
  const summary = summaryOf(body);
  const restsOnIt = (source: Source) =>
    originsOf(source).some((origin) => origin.kind === "output" && origin.command === run.command);
  const fields = [...fieldsOf(summary)].filter(([, { value }]) => restsOnIt(value));
  const isTested = behindStatus(summary).output.has(run.command) || fields.some(([name]) => gates(unit, node, name));
  return fields.length > 0 && !isTested ? { body, run } : undefined;
}

/** A gating reviewer that is given the node's output. */
const reviewerFedBy = (unit: Unit, { name }: BotNode) =>
  reviewersOf(unit).findLast(
    (reader) =>
      gates(unit, reader) &&
      originsGivenTo(unit, reader)
        .filter(isNodeOrigin)
        .some(({ node }) => node.name === name),
  );

/** Asks git the same question with `--quiet`, just before the statement that collects the diff. */
function guardAgainstEmpty({ text: { text } }: ToolBody, run: Run): TextEdit[] | undefined {
  const command = run.command.parent ? undefined : run.command.syntax?.command;
  if (!command) return undefined;
  const around = [command, ...ancestorsOf(command)];
  const [statement, verb] = [around.at(-2), command.words[argvOf(command).indexOf("diff")]];
  if (
    !statement ||
    !verb ||
    around.some(({ kind }) => /^(?:and-or|subshell|group|if|for|while|case|function)$/.test(kind))
  )
    return undefined;
  const quiet = `${text.slice(command.start, verb.end)} --quiet${text.slice(verb.end, command.words.at(-1)?.end)}`;
  const separator = text.trim().includes("\n") ? "\n" : "; ";
  return [putAt(statement.start, `if ${quiet}; then echo 'The diff is empty' >&2; exit 1; fi${separator}`)];
}
