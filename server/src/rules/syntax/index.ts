import type { Rule } from "../rule";

export const syntaxRules: readonly Rule[] = [];
