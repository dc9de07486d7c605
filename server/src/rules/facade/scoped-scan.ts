import { masked } from "../../embedded/code";
import { isTestBuiltin } from "../../embedded/shell/builtins";
import { scriptOf } from "../../embedded/script/script";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import { ancestorsOf, type Command, piecesOf, type ShellNode } from "../../embedded/shell/tree";
import { assignedValueOf } from "../../embedded/shell/variables";
import { isWhollyKnown } from "../../flow/certainty";
import { isCountedOn } from "../../flow/guards";
import { writerBefore } from "../../flow/landing";
import { modelCountsOf } from "../../flow/model-counts";
import { scanningTools } from "../../flow/roles";
import { type Scan, scanOfCommand, skipsOf } from "../../flow/scans";
import { listsDependencies } from "../../flow/heuristics/commands";
import { runsOf } from "../../flow/tools/runs";
import { isCondition, isFailingExit, isNegated, lastCarrierOf, pipelineOf } from "../../flow/tools/status";
import { toolFactsOf } from "../../flow/tools/tool";
import { toolBodies, type ToolBody } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { remove } from "../../text/edits";
import type { MappedText } from "../../text/mapped-text";
import { suggestion } from "../../text/remedy";
import { listOf } from "../../text/words";
import { HEADINGS } from "../headings";
import { defineRule } from "../rule";
import { bot, builder, tool } from "./examples";

const example = (body: string) => bot([builder(), tool("scan", body)], "build -> scan", "scan -> done");

export const scopedScan = defineRule({
  id: "facade/scoped-scan",
  severity: "info",
  certainty: "suspected",
  summary: "A search for what must be gone leaves a folder out.",
  why: "Moving the code into that folder satisfies the search as well as removing it does, and is much less work.",
  mend: "Search the folder too, or add a tool that checks the manifest or the dependency graph, such as `go list -deps`.",
  upstreamHeading: HEADINGS.practicalRules,
  examples: () => ({
    flagged: [
      example("! grep -rq --exclude-dir=vendor oldlib ."),
      example('found=$(git grep -l oldlib | grep -v third_party)\n[ -z "$found" ]'),
    ],
    quiet: [
      example("! grep -rq --exclude-dir=vendor oldlib . && ! grep -q oldlib go.mod"),
      example("! grep -rq --exclude-dir=node_modules oldlib ."),
      example("grep -rq --exclude-dir=vendor newlib ."),
    ],
  }),
  check(unit, report) {
    const scans = [...toolScansOf(unit), ...promptScansOf(unit)].filter(({ scan }) => skipsOf(scan).length > 0);
    if (scans.length === 0 || looksAtDependencies(unit)) return;
    for (const { node, text, scan } of scans) {
      const skips = skipsOf(scan);
      const folders = [...new Set(skips.map(({ folder }) => folder))];
      const cuts = skips.flatMap(({ cut }) => (cut && text.isEditable(cut) ? [remove(text.site(cut))] : []));
      report({
        at: text.site(scan),
        about: node,
        message: `This search leaves out ${listOf(folders)}, so code that is only moved there counts as gone.`,
        remedies: () =>
          cuts.length === skips.length
            ? [suggestion(`Search ${listOf(folders)} too`, "A match there now counts as work left to do.", cuts)]
            : [],
      });
    }
  },
});

interface AbsenceScan {
  readonly node: BotNode;
  readonly text: MappedText;
  readonly scan: Scan;
}

function toolScansOf(unit: Unit): AbsenceScan[] {
  const tested = new Map<Shell, ReadonlySet<ShellNode>>();
  const testedIn = (shell: Shell) => getOrAdd(tested, shell, () => testedForEmptiness(shell));
  return scanningTools(unit).flatMap((node) =>
    toolFactsOf(node).scans.flatMap(({ command: { syntax } }) => {
      if (!syntax || !writerBefore(unit, node)) return [];
      const { shell, command } = syntax;
      const isForAbsence =
        isCountedOn(unit, node) ||
        failsOnMatch(command) ||
        ancestorsOf(command).some((holder) => testedIn(shell).has(holder));
      return isForAbsence ? [{ node, text: shell.text, scan: scanOfCommand(command) }] : [];
    }),
  );
}

function promptScansOf(unit: Unit): AbsenceScan[] {
  return [...modelCountsOf(unit)].flatMap(([node, counts]) => {
    const absences = counts.filter(
      ({ field, words }) => field.type === "int" || [...words].some((word) => /^(?:zero|nothing|empty)$/i.test(word)),
    );
    return [...new Map(absences.map(({ scan, prompt }) => [scan, prompt]))].flatMap(([scan, text]) =>
      scan ? [{ node, text, scan }] : [],
    );
  });
}

function exitsWithFailure(node: ShellNode | undefined): boolean {
  if (node?.kind === "group") return exitsWithFailure(node.body);
  if (node?.kind === "list") return node.statements.some(isFailingExit);
  return node !== undefined && isFailingExit(node);
}

/** `! scan`, `scan && exit 1`, or `if scan; then exit 1; fi`. */
function failsOnMatch(command: Command): boolean {
  const statement = pipelineOf(command);
  const leadsToExit = exitsAfter(lastCarrierOf(statement));
  return isNegated(statement) ? !leadsToExit && !ancestorsOf(statement).some(isCondition) : leadsToExit;
}

/** Its success leads straight to a non-zero `exit`. */
function exitsAfter(last: ShellNode): boolean {
  const { parent } = last;
  if (parent?.kind === "if")
    return exitsWithFailure(parent.branches[parent.conditions.findIndex((list) => list === last)]);
  if (parent?.kind !== "and-or") return false;
  const index = parent.operands.findIndex((operand) => operand === last);
  const rescue = parent.operators.indexOf("||", index);
  return parent.operands.slice(index + 1, rescue < 0 ? undefined : rescue + 1).some(exitsWithFailure);
}

/** The words that `-z` tests, and those assigned to the variables in them. */
function testedForEmptiness(shell: Shell): ReadonlySet<ShellNode> {
  // Where finding nothing fails the tool, the search is for what must be present.
  const tests = shell.commands.filter(
    (test) => isTestBuiltin(test.name) && (isNegated(test) || !exitsAfter(lastCarrierOf(test))),
  );
  const operands = tests.flatMap(({ words }) =>
    words.filter((_, index) => words[index - 1]?.value === "-z" && words[index - 2]?.value !== "!"),
  );
  const assigned = operands
    .flatMap(piecesOf)
    .flatMap((piece) => (piece.kind === "parameter" && assignedValueOf(shell, piece)) || []);
  return new Set([...operands, ...assigned]);
}

const MANIFEST = /\b(?:go\.mod|package\.json|Cargo\.toml|pyproject\.toml|requirements\.txt|pom\.xml)\b/;

function readsDependencies(body: ToolBody): boolean {
  if (runsOf(body).some(({ argv }) => listsDependencies(argv))) return true;
  const { language, text } = body;
  const { comments } = language === "python" || language === "javascript" ? scriptOf(text, language) : shellOf(text);
  return MANIFEST.test(masked(body.text.text, comments, " "));
}

/** Or may, in a part of the bot that we cannot read. */
const looksAtDependencies = (unit: Unit) => !isWhollyKnown(unit) || toolBodies(unit).some(readsDependencies);
