import type { Rule } from "../rule";
import { inlineProgram } from "./inline-program";
import { listInScalar } from "./list-in-scalar";
import { pythonLiteral } from "./python-literal";
import { quotedRef } from "./quoted-ref";
import { refInHeredoc } from "./ref-in-heredoc";
import { scriptQuotedRef } from "./script-quoted-ref";
import { shellScriptRef } from "./shell-script-ref";
import { verbatimEscape } from "./verbatim-escape";
import { quotedMeaning } from "./quoted-meaning";

export const quotingRules: readonly Rule[] = [
  quotedRef,
  refInHeredoc,
  listInScalar,
  scriptQuotedRef,
  shellScriptRef,
  pythonLiteral,
  verbatimEscape,
  inlineProgram,
  quotedMeaning,
];
