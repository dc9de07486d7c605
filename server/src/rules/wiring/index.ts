import type { Rule } from "../rule";
import { bareCommand } from "./bare-command";
import { literalType } from "./literal-type";
import { unmappedInput } from "./unmapped-input";

export const wiringRules: readonly Rule[] = [unmappedInput, literalType, bareCommand];
