import type { Rule } from "../rule";
import { javascriptSyntax } from "./javascript";
import { pythonSyntax } from "./python";
import { shellSyntax } from "./shell";

export const syntaxRules: readonly Rule[] = [shellSyntax, pythonSyntax, javascriptSyntax];
