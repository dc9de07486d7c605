import { MappedText } from "../../text/mapped-text";
import { type ScriptLanguage, scriptOf } from "./script";
import type { SyntaxCheck } from "./verdict";

/** Checks a finished text by parsing it. Nothing is run. It may miss an error, but does not invent one. */
export function checkScriptSyntax(text: string, language: ScriptLanguage): SyntaxCheck {
  return scriptOf({ text: MappedText.detached(text), gaps: [] }, language).syntax();
}
