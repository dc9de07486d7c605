import type { Rule } from "../rule";
import { ineffectivePreset, unreadableManifest } from "./bundle-files";
import { noWorkflow } from "./no-workflow";
import { repeatedProperty } from "./repeated-property";
import { sharedLine } from "./shared-line";
import { unusedPrompt, unusedSchema, unusedVar } from "./unused";
import { engineFiles } from "./engine-files";

export const hygieneRules: readonly Rule[] = [
  repeatedProperty,
  sharedLine,
  ineffectivePreset,
  unreadableManifest,
  noWorkflow,
  unusedPrompt,
  unusedSchema,
  unusedVar,
  engineFiles,
];
