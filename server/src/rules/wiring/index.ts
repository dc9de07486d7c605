import type { Rule } from "../rule";
import { bareCommand } from "./bare-command";
import { literalType } from "./literal-type";
import { unknownInWhen } from "./unknown-in-when";
import { unmappedInput } from "./unmapped-input";

export const wiringRules: readonly Rule[] = [unmappedInput, literalType, bareCommand, unknownInWhen];
