import type { Rule } from "../rule";

export const quotingRules: readonly Rule[] = [];
