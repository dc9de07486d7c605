import type { Rule } from "../rule";
import { notJson } from "./not-json";
import { schemaMismatch } from "./schema-mismatch";
import { stdoutNoise } from "./stdout-noise";
import { unescapedValue } from "./unescaped-value";

export const outputRules: readonly Rule[] = [stdoutNoise, notJson, schemaMismatch, unescapedValue];
