import type { Rule } from "../rule";

export const portabilityRules: readonly Rule[] = [];
