import { bracedEnvRules } from "./braced-env";
import { facadeRules } from "./facade";
import { hygieneRules } from "./hygiene";
import { outputRules } from "./output";
import { portabilityRules } from "./portability";
import { programRules } from "./program";
import { quotingRules } from "./quoting";
import { rawRefRules } from "./raw-ref";
import type { Rule } from "./rule";
import { syntaxRules } from "./syntax";
import { wiringRules } from "./wiring";

/** In the order of the docs. */
export const RULES: readonly Rule[] = [
  ...facadeRules,
  ...bracedEnvRules,
  ...rawRefRules,
  ...quotingRules,
  ...portabilityRules,
  ...outputRules,
  ...programRules,
  ...wiringRules,
  ...syntaxRules,
  ...hygieneRules,
];
