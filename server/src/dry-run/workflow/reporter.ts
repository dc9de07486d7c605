import type { BotEdge } from "../../model/graph";
import type { Unit } from "../../model/unit";
import type { Location, Site } from "../../text/site";
import { compareBytes } from "../../text/utf8";
import type { Place } from "../report";
import { failureText, isFault, type Met } from "./findings";
import { deadBranchesOf, visitedIn } from "./pass-reports";
import { savedPathOf } from "./replay";
import type { PathReport, SearchReport, WorkflowFinding } from "./report";
import type { Search, TitledWalk } from "./search/search";
import { choicesIn } from "./search/steering";
import { whyEdgeUnreached, whyNodeUnreached } from "./search/unreached";
import type { Walk } from "./trace";
import type { VisitValues } from "./visit-values";

/** Turns walks and findings into the parts of a report that have a place in the text. */
export class Reporter {
  private readonly edgeIndexes: ReadonlyMap<BotEdge, number>;

  constructor(
    private readonly unit: Unit,
    private readonly placeOf: (location: Location) => Place,
    private readonly values?: VisitValues,
  ) {
    this.edgeIndexes = new Map(unit.edges.map((edge, index) => [edge, index]));
  }

  /** Sorted as the engine sorts them, with the deaths apart. */
  findings(met: readonly Met[]): Record<"findings" | "deaths", WorkflowFinding[]> {
    const all = met
      .toSorted(
        (a, b) =>
          compareBytes(a.node, b.node) ||
          compareBytes(a.where ?? "", b.where ?? "") ||
          compareBytes(a.detail, b.detail),
      )
      .map(({ unit, at, path, paths, trail, shortest, ...finding }) => ({
        ...finding,
        ...this.place(at, unit),
        on_path: trail.length > 0 ? path : undefined,
        on_paths: trail.length > 0 ? [...paths] : undefined,
        trail,
        shortest: shortest.path === path ? undefined : shortest,
      }));
    return { findings: all.filter(({ kind }) => kind !== "death"), deaths: all.filter(({ kind }) => kind === "death") };
  }

  path({ title, trace, ending }: TitledWalk, origin: PathReport["origin"]): PathReport {
    return {
      origin,
      title,
      end: ending.end,
      end_node: ending.node,
      outcome: ending.end === "deliberate" ? ending.detail : failureText(ending),
      at: ending.end === "finished" ? undefined : this.place(ending.at),
      dead_branches: deadBranchesOf(trace),
      visits: trace.visits.map((visit) => ({
        node: visit.node,
        values: this.unit.nodes.has(visit.node) ? this.values?.indexOf(trace, visit) : undefined,
      })),
      edges: trace.edges.flatMap((edge) => this.edgeIndexes.get(edge) ?? []),
      choices: origin === "search" ? choicesIn(trace.scenario) : [],
      fixtures: savedPathOf(trace),
    };
  }

  search(search: Search, passes: readonly Walk[], met: readonly Met[], stopped?: string): SearchReport {
    const { unit } = this;
    const visited = visitedIn(search.walks);
    const whyEdge = (edge: BotEdge) =>
      (visited.has(edge.from) ? stopped : undefined) ?? whyEdgeUnreached(edge, search.walks, visited);
    const countNodes = (names: ReadonlySet<string>) => [...names].filter((name) => unit.nodes.has(name)).length;
    return {
      ...this.findings(met),
      failing: met.some((one) => isFault(one) && one.doubt === undefined),
      unreached_nodes: [...unit.nodes.values()]
        .filter(({ name }) => !visited.has(name))
        .map(({ name, declaration }) => ({
          node: name,
          why: whyNodeUnreached(unit, name, visited, whyEdge),
          ...this.place(declaration.name.site),
        })),
      unreached_edges: [...this.edgeIndexes]
        .filter(([edge]) => !search.edges.has(edge))
        .map(([edge, index]) => ({
          edge: index,
          from: edge.from,
          to: edge.to,
          why: whyEdge(edge),
          ...this.place(edge.syntax.site),
        })),
      loops_below_cap: [...search.loopsBelowCap].map(([loop, why]) => ({ loop, why })),
      nodes: { total: unit.nodes.size, passes: countNodes(visitedIn(passes)), searched: countNodes(visited) },
      edges: {
        total: unit.edges.length,
        passes: new Set(passes.flatMap(({ trace }) => trace.edges)).size,
        searched: search.edges.size,
      },
      stopped,
    };
  }

  private place(site: Site, unit = this.unit): Place {
    return this.placeOf(unit.locate(site));
  }
}
