import { completion } from "./completion";
import { nodeDryRun } from "./dry-run";
import type { Feature } from "./feature";
import { findingHover } from "./finding-hover";
import { fixAllAction } from "./fix-all";
import { formatting } from "./formatting";
import { workflowGraph } from "./graph";
import { inlayHints } from "./inlay-hints";
import { languageHover } from "./language-hover";
import { navigation } from "./navigation";
import { outline } from "./outline";
import { quickFixes } from "./quick-fixes";
import { refactorings } from "./refactorings";
import { renaming } from "./rename";
import { semanticColours } from "./semantic-colours";
import { shellCheckOnSave } from "./shellcheck";
import { workflowDryRun } from "./workflow-dry-run";

/** Hover sections, lenses and actions are shown in this order. */
// prettier-ignore
export const FEATURES: readonly Feature[] = [
  findingHover,
  languageHover,
  completion,
  inlayHints,
  semanticColours,
  quickFixes,
  fixAllAction,
  shellCheckOnSave,
  nodeDryRun,
  workflowDryRun,
  workflowGraph,
  formatting,
  navigation,
  outline,
  renaming,
  refactorings,
];
