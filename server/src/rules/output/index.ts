import type { Rule } from "../rule";
import { noAnswer } from "./no-answer";
import { notJson } from "./not-json";
import { schemaMismatch } from "./schema-mismatch";
import { stdoutNoise } from "./stdout-noise";
import { unescapedValue } from "./unescaped-value";

export const outputRules: readonly Rule[] = [stdoutNoise, notJson, noAnswer, schemaMismatch, unescapedValue];
