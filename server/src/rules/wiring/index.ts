import type { Rule } from "../rule";
import { bareCommand } from "./bare-command";
import { literalType } from "./literal-type";
import { nonStringInList } from "./non-string-in-list";
import { parallelWriters } from "./parallel-writers";
import { unknownInWhen } from "./unknown-in-when";
import { unmappedInput } from "./unmapped-input";

export const wiringRules: readonly Rule[] = [
  unmappedInput,
  literalType,
  bareCommand,
  unknownInWhen,
  nonStringInList,
  parallelWriters,
];
