import type { Rule } from "../rule";
import { bashismInSh } from "./bashism-in-sh";
import { braceExpansion } from "./brace-expansion";
import { echoEscapes } from "./echo-escapes";

export const portabilityRules: readonly Rule[] = [bashismInSh, braceExpansion, echoEscapes];
