import type { GraphFinding, GraphPath, WorkflowGraph } from "../../../server/src/features/graph-types";

/** The findings about gates that come with a way for bad work to land. */
export const witnessedFindingsOf = ({ nodes, edges }: WorkflowGraph): GraphFinding[] =>
  [...nodes, ...edges].flatMap(({ findings }) => findings.filter(({ witness }) => witness));

/** That of a writer, or else the workflow's. */
export const weakestPathIn = (graph: WorkflowGraph, writer: string | undefined): Partial<GraphPath> =>
  graph.writers.find(({ name }) => name === writer) ?? graph;
