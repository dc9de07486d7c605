import { hasKnownEdges, isWhollyKnown } from "../../flow/certainty";
import { logicOf, unlessTooComplex } from "../../flow/gates/logic";
import { canMove } from "../../flow/gates/objections";
import { ALWAYS } from "../../embedded/summary/values/conditions";
import { edgesTakenWithout } from "../../flow/reach";
import { ownName, ownNameOf } from "../../flow/roles";
import { joinsOf, search } from "../../flow/routes";
import { toolBodiesOf } from "../../model/bodies";
import { branchesRunning } from "../../model/branches";
import { type BotEdge, type BotNode, isIteration, mappingsOf } from "../../model/graph";
import { isAgentOrJudge } from "../../model/nodes";
import { passagesOfEdge, passagesOfNode } from "../../model/passages";
import { type Read, readsOf, siteOfRead } from "../../model/reads";
import { nodeNameIn } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { loneReference } from "../../syntax/strings/template";
import { groupBy } from "../../text/collections";
import { bot, tool } from "../facade/examples";
import { isInComment } from "../references";
import { defineRule } from "../rule";

// What holds on only some paths.

/** The references of a node that stay as they are written when they have no value. */
function literalReadsOf(unit: Unit, node: BotNode): Read[] {
  const bodies = toolBodiesOf(node).filter(({ field }) => field !== "script");
  return passagesOfNode(unit, node).flatMap((passage) => {
    const body = bodies.find(({ text }) => text === passage.text);
    if (body) return readsOf(passage).filter((read) => !isInComment(body, read));
    return passage.place === "prompt" && isAgentOrJudge(node) ? readsOf(passage) : [];
  });
}

const readerOf = ({ passage }: Read) => (passage.place === "prompt" ? "the model" : "the shell");

/** A model can often tell that a value is missing, and a command cannot. */
const severityOf = ({ passage }: Read) => (passage.place === "prompt" ? "info" : undefined);

const skipping = (command: string, shortCut = "", mapping = "") =>
  bot(
    [tool("look", "./stale", "stale: bool"), tool("build", "./build", "path: string"), tool("upload", command)],
    "look -> build when stale",
    `look -> upload else${shortCut}`,
    `build -> upload${mapping}`,
    "upload -> done",
  );

const MAPPED = ' with { path: "{{outputs.build.path}}" }';
const MAPPED_ON_BOTH = skipping("./upload {{input.path}}", ' with { path: "app.tar" }', MAPPED);

export const unmappedOnPath = defineRule({
  id: "wiring/unmapped-on-path",
  severity: "warning",
  certainty: "decided",
  summary: "One edge into a node lacks an input that another maps, and the node reads it.",
  why: "A run that comes by that edge hands the shell the text `{{input.x}}`. In a prompt it is an info. What only a loop's edge maps is meant to be missing at first.",
  mend: "Map the key on every edge, if only to an empty text.",
  examples: () => ({ flagged: [skipping("./upload {{input.path}}", "", MAPPED)], quiet: [MAPPED_ON_BOTH] }),
  checkNode(node, report, unit) {
    const edges = unit.incoming(node.name).filter((edge) => !isIteration(edge));
    if (edges.length < 2 || node.name === unit.entry || joinsOf(unit).has(node.name)) return;
    const reads = literalReadsOf(unit, node).filter(
      ({ namespace, path }) => namespace === "input" && !path[0]?.startsWith("_"),
    );
    for (const [key, [read]] of groupBy(reads, ({ path }) => path[0])) {
      const maps = (edge: BotEdge) => mappingsOf(edge).some((entry) => entry.key.text === key);
      const edge = edges.some(maps)
        ? edges.find((one) => !maps(one) && edgesTakenWithout(unit, "").has(one))
        : undefined;
      if (!edge) continue;
      report({
        at: siteOfRead(read),
        severity: severityOf(read),
        message: `The edge from ${ownNameOf(unit, edge.from)} does not map ${key}, so on that way ${readerOf(read)} gets the text ${read.reference?.source}.`,
        related: [{ at: edge.syntax.site, label: `this edge does not map ${key}` }],
      });
    }
  },
});

export const outputOnSomePaths = defineRule({
  id: "wiring/output-may-be-missing",
  severity: "warning",
  certainty: "suspected",
  summary: "A run can get to a reference without having run the node that it names.",
  why: "The shell then gets the reference as it is written. In a prompt it is an info, and feedback from a later node is not reported. Conditions that rule the path out are followed.",
  mend: "Map the value on each edge into the node, and read `{{input.x}}`.",
  examples: () => ({ flagged: [skipping("./upload {{outputs.build.path}}")], quiet: [MAPPED_ON_BOTH] }),
  checkNode(node, report, unit) {
    const reads = literalReadsOf(unit, node).filter(({ namespace }) => namespace === "outputs");
    for (const [producer, [read]] of groupBy(reads, ({ passage, path }) => nodeNameIn(unit, passage, path).name)) {
      const edges = unit.incoming(node.name);
      if (
        edges.every(({ from }) => from === producer) ||
        !unit.nodes.has(producer) ||
        branchesRunning(unit, producer).length > 0
      )
        continue;
      const edge = edges.find((one) => edgesTakenWithout(unit, producer).has(one));
      const crosses = (one: BotEdge) => read.passage.place !== "prompt" || !isIteration(one);
      if (!edge || !search(unit, [producer], { crosses }).has(node.name)) continue;
      report({
        at: siteOfRead(read),
        severity: severityOf(read),
        message: `A run can come from ${ownNameOf(unit, edge.from)} before ${ownNameOf(unit, producer)} has run, and ${readerOf(read)} then gets the text ${read.reference?.source}.`,
        related: [{ at: edge.syntax.site, label: "the way in" }],
      });
    }
  },
});

const stamped = (reference: string) =>
  bot(
    [
      'agent ask:\n  model: "m"\n',
      'schema flag:\n  degraded: bool\n\ncompute note:\n  output: flag\n  expr:\n    degraded: "outputs.ask._fallback_used == true"\n',
      tool("report", `DEGRADED={{outputs.${reference}}} ./report`),
    ],
    "ask -> note -> report -> done",
  );

const isStamp = ({ namespace, path }: Pick<Read, "namespace" | "path">) =>
  namespace === "outputs" && /^_(?:fallback_used|skipped)$/.test(path.at(-1) ?? "");

export const absentStamp = defineRule({
  id: "wiring/absent-stamp",
  severity: "warning",
  certainty: "decided",
  summary: "A command reads `_fallback_used` or `_skipped`, which is usually absent.",
  why: "The engine adds them only when a fallback served. On an ordinary run the shell gets the reference as it is written, which is not empty and not `false`.",
  mend: "Read it in a compute, as `outputs.NODE._fallback_used == true`, and hand the command that bool.",
  examples: () => ({ flagged: [stamped("ask._fallback_used")], quiet: [stamped("note.degraded")] }),
  checkNode(node, report, unit) {
    for (const read of node.kind === "tool" ? literalReadsOf(unit, node) : []) {
      const mappings = read.namespace === "input" ? unit.incoming(node.name).flatMap(passagesOfEdge) : [];
      const mapped = mappings.flatMap(
        ({ field, property, text }) =>
          (field === "with" && property?.key.text === read.path[0] && loneReference(text)) || [],
      );
      const stamp = [read, ...mapped].find(isStamp);
      if (!stamp) continue;
      const message = `${stamp.path.at(-1)} is absent unless a fallback served, so ${ownName(node)} usually gets the text ${read.reference?.source}.`;
      report({ at: siteOfRead(read), message });
    }
  },
});

const counted = (second: string) =>
  bot([tool("scan", "./scan", "hits: int")], 'scan -> fail when "hits > 0"', `scan -> done when "${second}"`);

export const deadEdge = defineRule({
  id: "wiring/dead-edge",
  severity: "warning",
  certainty: "decided",
  summary: "An edge's condition can never take it.",
  why: "It is always false, or an earlier edge takes every case that it would. It is an info while some other edge leads to its target.",
  mend: "Mend the condition, or put the narrower edge first.",
  examples: () => ({ flagged: [counted("hits > 5")], quiet: [counted("hits == 0")] }),
  check(unit, report) {
    const logic = hasKnownEdges(unit) && isWhollyKnown(unit) ? logicOf(unit) : undefined;
    for (const edge of logic?.conditions.keys() ?? []) {
      const { when } = edge.syntax;
      const moves = logic?.moves.get(edge.from)?.filter((move) => move.edge === edge) ?? [];
      // A test of a field or an input that is not there has its own finding.
      const isOwn = when?.kind === "expression" && unit.signature(edge.from)?.kind !== "router";
      if (!logic || !isOwn || unlessTooComplex(() => moves.some((move) => canMove(logic, move, ALWAYS))) !== false)
        continue;
      report({
        at: when.site,
        about: edge,
        severity: unit.incoming(edge.to).length > 1 ? "info" : undefined,
        message: `This condition never holds once the edges above it are tried, so no run goes from ${ownNameOf(unit, edge.from)} to ${ownNameOf(unit, edge.to)} this way.`,
      });
    }
  },
});
