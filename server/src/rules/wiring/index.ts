import type { Rule } from "../rule";
import { bareCommand } from "./bare-command";
import { literalType } from "./literal-type";
import { nonStringInList } from "./non-string-in-list";
import { parallelWriters } from "./parallel-writers";
import { unknownInWhen } from "./unknown-in-when";
import { unmappedInput } from "./unmapped-input";
import { inputNotShown } from "./input-not-shown";
import { inputInProse } from "./input-in-prose";
import { singleBraces } from "./single-braces";
import { unmappedOnPath, outputOnSomePaths, absentStamp, deadEdge } from "./some-paths";
import { concatText, logicGivesBool, integerDivision, bracesInExpression } from "./expressions";
import { bareModel, inertCapability, readonlyWriter, readonlyDeliverable } from "./model-settings";
import { missingSkill } from "./missing-skill";
import { childSecret } from "./child-secret";
import { failQuotesOther } from "./fail-quotes-other";
import { budgetBelowLoop, loopWithoutBudget } from "./budgets";

export const wiringRules: readonly Rule[] = [
  unmappedInput,
  literalType,
  bareCommand,
  unknownInWhen,
  nonStringInList,
  parallelWriters,
  inputNotShown,
  inputInProse,
  singleBraces,
  unmappedOnPath,
  outputOnSomePaths,
  absentStamp,
  deadEdge,
  concatText,
  logicGivesBool,
  integerDivision,
  bracesInExpression,
  bareModel,
  inertCapability,
  readonlyWriter,
  readonlyDeliverable,
  missingSkill,
  childSecret,
  failQuotesOther,
  budgetBelowLoop,
  loopWithoutBudget,
];
