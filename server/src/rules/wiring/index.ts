import type { Rule } from "../rule";

export const wiringRules: readonly Rule[] = [];
