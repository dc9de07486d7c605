import type { Rule } from "../rule";
import { repeatedProperty } from "./repeated-property";
import { unusedPrompt, unusedSchema, unusedVar } from "./unused";

export const hygieneRules: readonly Rule[] = [repeatedProperty, unusedPrompt, unusedSchema, unusedVar];
