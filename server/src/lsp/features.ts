import { completion } from "./assistance/completion";
import { configFiles } from "./documents/config-files";
import { nodeDryRun } from "./reports/node-dry-run";
import type { Feature } from "./feature";
import { findingHover } from "./diagnostics/finding-hover";
import { fixAllAction } from "./actions/fix-all";
import { formatting } from "./actions/formatting";
import { botTests } from "./reports/tests";
import { workflowGraph } from "./reports/graph";
import { inlayHints } from "./assistance/inlay-hints";
import { languageHover } from "./assistance/language-hover";
import { navigation } from "./assistance/navigation";
import { outline } from "./assistance/outline";
import { proseLines } from "./assistance/prose";
import { quickFixes } from "./actions/quick-fixes";
import { refactorings } from "./actions/refactorings";
import { renaming } from "./actions/rename";
import { semanticColours } from "./assistance/semantic-colours";
import { shellCheckOnSave } from "./diagnostics/shellcheck";
import { workflowDryRun } from "./reports/workflow-dry-run";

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
  botTests,
  formatting,
  navigation,
  outline,
  renaming,
  refactorings,
  proseLines,
  configFiles,
];
