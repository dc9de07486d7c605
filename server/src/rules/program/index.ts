import type { Rule } from "../rule";
import { deadFailureBranch } from "./dead-failure-branch";
import { environmentMismatch, unreadValue } from "./environment";
import { ignoredStatus } from "./ignored-status";
import { treeNoiseArgument } from "./tree-noise-argument";
import { undefinedName } from "./undefined-name";

export const programRules: readonly Rule[] = [
  undefinedName,
  environmentMismatch,
  unreadValue,
  ignoredStatus,
  deadFailureBranch,
  treeNoiseArgument,
];
