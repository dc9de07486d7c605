import type { Rule } from "../rule";

export const rawRefRules: readonly Rule[] = [];
