import type { Rule } from "../rule";
import { inQuotes } from "./in-quotes";
import { inScript } from "./in-script";
import { reparsed } from "./reparsed";
import { untrusted } from "./untrusted";
import { triggerVar } from "./trigger-var";

export const rawRefRules: readonly Rule[] = [untrusted, inQuotes, inScript, reparsed, triggerVar];
