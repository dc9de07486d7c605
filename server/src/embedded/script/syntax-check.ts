import { MappedText } from "../../text/mapped-text";
import { checkJavascript } from "./javascript-syntax";
import { checkPython } from "./python-syntax";
import { type ScriptLanguage, scriptOf } from "./script";
import type { SyntaxCheck } from "./verdict";

/** Checks a finished text by parsing it. Nothing is run. It may miss an error, but does not invent one. */
export function checkScriptSyntax(text: string, language: ScriptLanguage): SyntaxCheck {
  if (language === "javascript") return checkJavascript(text);
  return checkPython(scriptOf({ text: MappedText.detached(text), gaps: [] }, language));
}
