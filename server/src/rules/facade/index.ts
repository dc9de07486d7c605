import type { Rule } from "../rule";

export const facadeRules: readonly Rule[] = [];
