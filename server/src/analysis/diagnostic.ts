import type { BotEdge, BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import type { Severity } from "../rules/finding";
import type { Remedy } from "../text/remedy";
import type { Location, Site } from "../text/site";
import type { EngineVerdict } from "./findings";

/** One fault, as the editor and the command line show it. */
export interface Diagnostic {
  /** A rule's id, or else the engine's code. */
  readonly code: string;
  readonly engine: readonly EngineVerdict[];
  readonly severity: Severity;
  readonly message: string;
  readonly note?: string;
  readonly unit: Unit;
  readonly site: Site;
  readonly location: Location;
  readonly related: readonly { readonly location: Location; readonly label: string }[];
  /** The nodes or edges that it concerns: several for a group or a shared prompt. */
  readonly about: readonly (BotNode | BotEdge)[];
  readonly unnecessary: boolean;
  /** As the rule proposes them, not yet proven. */
  remedies(): readonly Remedy[];
}

export const inFileOrder = (a: Diagnostic, b: Diagnostic): number =>
  a.location.start - b.location.start || a.location.end - b.location.end || (a.code < b.code ? -1 : 1);
