import type { Rule } from "../rule";

export const bracedEnvRules: readonly Rule[] = [];
