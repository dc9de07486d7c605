import type { Rule } from "../rule";
import { firstMatchWins } from "./form-rule";
import { insideLiteral } from "./inside-literal";
import { nestedDefault } from "./nested-default";
import { scriptTemplate } from "./script-template";
import { secretInlined } from "./secret-inlined";
import { shadowedLocal } from "./shadowed-local";
import { shellOwned } from "./shell-owned";
import { varOnlyName } from "./var-only-name";

export const bracedEnvRules: readonly Rule[] = firstMatchWins([
  nestedDefault,
  shadowedLocal,
  scriptTemplate,
  secretInlined,
  shellOwned,
  varOnlyName,
  insideLiteral,
]);
