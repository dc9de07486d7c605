import { nodeDryRun } from "./dry-run";
import type { Feature } from "./feature";
import { findingHover } from "./finding-hover";
import { fixAllAction } from "./fix-all";
import { formatting } from "./formatting";
import { workflowGraph } from "./graph";
import { quickFixes } from "./quick-fixes";
import { shellCheckOnSave } from "./shellcheck";

/** Hover sections, lenses and actions are shown in this order. */
// prettier-ignore
export const FEATURES: readonly Feature[] = [
  findingHover,
  quickFixes,
  fixAllAction,
  shellCheckOnSave,
  nodeDryRun,
  workflowGraph,
  formatting,
];
