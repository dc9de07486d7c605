import type { Diagnostic } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import type { Place } from "../dry-run/report";
import { sourcesOf } from "../dry-run/values/given";
import { NO_FIXTURES } from "../dry-run/workflow/fixtures";
import { savedPathOf } from "../dry-run/workflow/replay";
import { witnessOf } from "../dry-run/workflow/search/witness";
import { isWhollyKnown } from "../flow/certainty";
import { gateOf, GRADE_OF_GATE, type Graded, strengthOf } from "../flow/gates/grades";
import { storyOf } from "../flow/gates/story";
import { edgesOn, gatesOf, namesOn, type Way } from "../flow/gates/ways";
import { type Bound, spendOf } from "../flow/spend";
import { commitToolsOf, rolesOf } from "../flow/roles";
import { type BotEdge, type BotNode, isEndNode } from "../model/graph";
import { routerModeOf } from "../model/routers";
import type { Unit } from "../model/unit";
import type { Edge } from "../syntax/ast";
import { textOf } from "../syntax/properties";
import { getOrAdd, groupBy } from "../text/collections";
import { InputError } from "../text/input-error";
import { type Location, type Site, spanning } from "../text/site";
import { contains } from "../text/span";
import { edgeReason, explanationOf } from "../flow/gates/explanation";
import type { GraphEdge, GraphFinding, GraphNode, GraphPath, GraphWitness, WorkflowGraph } from "./graph-types";

function roleOf(unit: Unit, node: BotNode): GraphNode["role"] {
  const isCheck = gatesOf(unit)?.explorer.conducts.get(node.name)?.judge === "check";
  return (
    rolesOf(unit).get(node.name) ?? (commitToolsOf(unit).has(node.name) ? "commit" : isCheck ? "check" : undefined)
  );
}

function conditionLabel({ when, else: otherwise }: Edge): string | undefined {
  if (when?.kind === "field") return `${when.negated ? "not " : ""}${when.field.text}`;
  return when ? when.source.value.text.trim().replace(/\s*\n\s*/g, " ") : otherwise && "else";
}

function loopLabel({ loop, foreach }: Edge): string | undefined {
  if (!loop) return foreach && `foreach ${foreach.name.text}`;
  return `${loop.name.text}(${[textOf(loop.cap), loop.fuel?.text].filter(Boolean).join(" ")})`;
}

const visitsOf = <Item extends Bound>({ most, ...rest }: Item) => ({
  ...rest,
  visits: Number.isFinite(most) ? most : ("unbounded" as const),
});

type Part = BotNode | BotEdge;

const siteOf = (part: Part): Site => ("name" in part ? part.declaration.site : part.syntax.site);

/** A diagnostic belongs to what it is about, or else to the node or edge in which it lies. */
function diagnosticsByPart(snapshot: Snapshot, unit: Unit): Map<Part, Diagnostic[]> {
  const byAnchor = groupBy([...unit.nodes.values(), ...unit.edges], (part) => siteOf(part).anchor);
  const byPart = new Map<Part, Diagnostic[]>();
  const prompts = [...(unit.bundle?.prompts.values() ?? [])].map(({ anchor }) => anchor.path);
  for (const diagnostic of [...unit.files.map(({ path }) => path), ...prompts].flatMap((path) =>
    snapshot.diagnostics(path),
  )) {
    const { about, site } = diagnostic;
    const parts = about.length > 0 ? about : byAnchor.get(site.anchor)?.filter((part) => contains(siteOf(part), site));
    for (const part of parts ?? []) getOrAdd(byPart, part, () => []).push(diagnostic);
  }
  return byPart;
}

function savedPathFor(snapshot: Snapshot, unit: Unit, header: Site, way: Way): string | undefined {
  const program = { snapshot, unit, header, sources: sourcesOf({}), fixtures: NO_FIXTURES, prefix: "", parents: [] };
  const walk = witnessOf(program, way);
  return walk && savedPathOf(walk.trace);
}

/** The nodes, edges and gate strength of a bot. A saved path for each witness takes a search of its own. */
export function graphOf(
  snapshot: Snapshot,
  unit: Unit,
  place: (location: Location) => Place,
  { savedPaths = false } = {},
): WorkflowGraph {
  if (!unit.workflow) throw new InputError("This bot has no workflow, so there is no graph.");
  const { writers, weakest } = strengthOf(unit);
  const spend = spendOf(unit);
  const diagnostics = diagnosticsByPart(snapshot, unit);
  const header = unit.workflow.name.site;
  const witnesses = new Map<Way, GraphWitness>();
  const witnessFor = (way: Way) =>
    getOrAdd(witnesses, way, () => ({
      story: storyOf(unit, way),
      savedPath: savedPaths ? savedPathFor(snapshot, unit, header, way) : undefined,
    }));
  const findingsOf = (part: Part): GraphFinding[] =>
    (diagnostics.get(part) ?? []).map(({ code, severity, message, location, way }) => ({
      code,
      severity,
      message,
      witness: way && witnessFor(way),
      ...place(location),
    }));

  const declared = [...unit.nodes.values()].map((node): GraphNode => ({
    name: node.name,
    kind: node.kind,
    role: roleOf(unit, node),
    mode: routerModeOf(node),
    group: node.instance?.prefix,
    grade: writers.get(node.name)?.grade,
    ...place(unit.locate(spanning(node.declaration.keyword.site, node.declaration.name.site))),
    findings: findingsOf(node),
  }));
  const named = new Set([...(unit.entry ? [unit.entry] : []), ...unit.edges.flatMap(({ from, to }) => [from, to])]);
  const others = [...named]
    .filter((name) => !unit.nodes.has(name))
    .map((name): GraphNode => ({ name, kind: isEndNode(name) ? name : "undeclared", findings: [] }));

  const edges = unit.edges.map((edge): GraphEdge => {
    const gate = gateOf(unit, edge);
    return {
      from: edge.from,
      to: edge.to,
      condition: conditionLabel(edge.syntax),
      loop: loopLabel(edge.syntax),
      grade: GRADE_OF_GATE[gate.by],
      reason: edgeReason(unit, gate),
      ...place(unit.locate(edge.syntax.site)),
      findings: findingsOf(edge),
    };
  });

  const indexes = new Map(unit.edges.map((edge, index) => [edge, index]));
  const describe = (graded: Graded): GraphPath => {
    const { story, ...explanation } = explanationOf(unit, graded);
    return {
      grade: graded.grade,
      weakestPath: namesOn(graded.way),
      weakestEdges: edgesOn(graded.way).flatMap((edge) => indexes.get(edge) ?? []),
      ...explanation,
      witness: story === undefined ? undefined : witnessFor(graded.way),
    };
  };
  return {
    workflow: unit.workflow.name.text,
    entry: unit.entry,
    complete: isWhollyKnown(unit),
    nodes: [...declared, ...others],
    edges,
    writers: [...writers].map(([name, path]) => ({ name, ...describe(path) })),
    spend: { nodes: spend.nodes.map(visitsOf), models: spend.models.map(visitsOf), total: visitsOf(spend.total) },
    ...(weakest && describe(weakest)),
  };
}
