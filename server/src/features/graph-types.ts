import type { Place } from "../dry-run/report";
import type { Grade } from "../flow/gates/grades";
import type { Severity } from "../rules/finding";
import type { NodeKind } from "../syntax/ast";

// A workflow as data, for `botwright graph` and for a client that draws it. It holds no code.

export type { Grade };

export interface GraphFinding extends Place {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  /** For a fault of a gate. */
  readonly witness?: GraphWitness;
}

/** A run in which bad work lands. */
export interface GraphWitness {
  /** In the author's names. */
  readonly story: string;
  /** The text of a saved path that replays it. Absent if none was asked for, or no values were found for it. */
  readonly savedPath?: string;
}

/** `done`, the built-in `fail` and a name that nothing declares have no place. */
export interface GraphNode extends Partial<Place> {
  readonly name: string;
  readonly kind: NodeKind | "done" | "undeclared";
  /** A `check` is a tool that tests or measures the work. */
  readonly role?: "writer" | "reviewer" | "publisher" | "commit" | "check";
  /** A router's. */
  readonly mode?: string;
  /** The name of the `use` that it comes from. */
  readonly group?: string;
  /** For a writer whose work lands. */
  readonly grade?: Grade;
  readonly findings: readonly GraphFinding[];
}

export interface GraphEdge extends Place {
  readonly from: string;
  readonly to: string;
  /** `passed`, `not passed`, an expression, or `else`. */
  readonly condition?: string;
  /** `retry(3)` or `foreach scan`. */
  readonly loop?: string;
  readonly grade: Grade;
  /** What gives it that grade. Absent for Open. */
  readonly reason?: string;
  readonly findings: readonly GraphFinding[];
}

export interface GraphPath {
  readonly grade: Grade;
  /** Names, from a writer to a landing point. */
  readonly weakestPath: readonly string[];
  /** The same path, as indexes in `edges`. */
  readonly weakestEdges: readonly number[];
  /** The most that stands in the way on it, as a sentence. */
  readonly reason: string;
  /** What would raise the grade. Absent for Enforced. */
  readonly advice?: string;
  /** Below Enforced, unless the search was cut short. */
  readonly witness?: GraphWitness;
  /** For Enforced: what holds each way to a landing point, and what is taken on trust. */
  readonly holds?: readonly string[];
  readonly trusted?: readonly string[];
}

export interface GraphVisits {
  readonly visits: number | "unbounded";
  /** The loops or the budget that set the bound, or what leaves it open. */
  readonly by: readonly string[];
}

export interface GraphWriter extends GraphPath {
  readonly name: string;
}

/** With no work that lands, it has no grade and no path. */
export interface WorkflowGraph extends Partial<GraphPath> {
  readonly workflow: string;
  readonly entry?: string;
  /** False if part of the bot is half typed or missing, so that the grades may be wrong. */
  readonly complete: boolean;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  /** One whose work always goes on to another writer is graded with that one, and is not listed. */
  readonly writers: readonly GraphWriter[];
  /** The worst case of each node that calls a model, of each model, and of all. */
  readonly spend: {
    readonly nodes: readonly (GraphVisits & { readonly name: string; readonly model: string })[];
    readonly models: readonly (GraphVisits & { readonly model: string })[];
    readonly total: GraphVisits;
  };
}
