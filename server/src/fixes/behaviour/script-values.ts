import { pythonNodesOf } from "../../embedded/script/python-tree";
import { originsOf } from "../../flow/origins";
import type { ToolBody } from "../../model/bodies";
import { bodyScope } from "../../model/resolve";
import { json, textOrJson } from "../../model/values/format";
import { type Reference, referencesOf } from "../../syntax/strings/template";
import type { TextEdit } from "../../text/edits";
import { lastAtMost } from "../../text/search";
import { contains, type Span } from "../../text/span";
import { programOf } from "../uses/javascript-uses";
import { isBoundAt, scriptUsesOf } from "../uses/script-uses";
import { cannotFollow, differsWith, type Doubt, doubtAboutUses } from "./doubt";
import type { Trial, Trials } from "./trials";

// After these fixes a reference is a string literal of its own. What matters is what it is today.

type Language = "python" | "javascript";

const parses = (expression: string, language: Language) =>
  (language === "python" ? pythonNodesOf : programOf)(`x = ${expression}\n`) !== undefined;

/** Lower-case names that need no definition. Any name with a capital may be one too. */
const PREDEFINED = new Set(
  `true false null undefined this new typeof void await function async process require module exports console global
  fetch crypto performance not lambda abs all any bin bool bytes chr dict dir divmod enumerate eval exit filter float
  format frozenset getattr hash hex id input int iter len list map max min next object oct open ord pow print range
  repr reversed round set slice sorted str sum tuple type vars zip`.split(/\s+/),
);

/** Whether pasted text can run: it parses, and does not start with a name that nothing defines. */
function mayRun(code: string, language: Language, script: string): boolean {
  const name = /^[a-z]+(?![\w'"$])/.exec(code)?.[0];
  const ownText = script.replace(/\{\{[^{}]*\}\}/g, "");
  if (name && !PREDEFINED.has(name) && !/[=;\n]| (?:if|for) /.test(code) && !/import \*/.test(ownText)) {
    if (!ownText.split(/\W+/).includes(name)) return false;
  }
  // Only a number with further dots, as in a version, is sure to be no part of any program.
  return (
    !/^\d+(?:\.\d+){2,}/.test(code) &&
    (!/^[\w -]+$/.test(code) || / (?:and|or|in|is|if) /.test(code) || parses(code, language))
  );
}

/** `x = {{!ref}}` */
function doubtAboutCode(trials: Trials, body: ToolBody, language: Language, reference: Reference): Doubt | undefined {
  const scope = bodyScope(body);
  const values = trials.of(scope, reference);
  const working = values.find(({ value }) => typeof value !== "string" || mayRun(value, language, body.text.text));
  if (working && working.value !== undefined) return differsWith(working);
  if (originsOf(trials.unit, scope, reference).some(({ kind }) => kind === "tool" || kind === "unknown")) {
    return { reason: "unknown-use", detail: "The value may be written as code or JSON by the node that gives it." };
  }
  // With no written value to show that it is text, only printing gives the same for a number or a list.
  const isText = values.some(({ isWritten }) => isWritten);
  const uses = scriptUsesOf(body.text, language).ofExpression(reference);
  return doubtAboutUses(uses, isText ? ["printed", "data", "compared", "emptiness"] : ["printed"]);
}

/** `x = "{{!ref}}"`, which gives the same string unless the literal reads something in the value. */
function doubtAboutRaw(values: readonly Trial[], quote: string, language: Language): Doubt | undefined {
  const isRead = (text: string) =>
    /\\|\r/.test(text) || text.includes(quote.charAt(0)) || (quote === "`" && text.includes("${"));
  const differing = values.find(
    ({ value }) => typeof value !== "string" || (isRead(value) && parses(quote + value + quote, language)),
  );
  return differing && differsWith(differing);
}

/** `x = '{{ref}}'`, which gives the value as JSON text. Between double quotes it does not parse. */
function doubtAboutQuoted(
  values: readonly Trial[],
  body: ToolBody,
  language: Language,
  literal: Span,
  quote: string,
): Doubt | undefined {
  const working = values.filter(({ value }) => parses(quote + json(value ?? null) + quote, language));
  const other = working.find(
    ({ value }) => typeof value !== "string" || quote === '"' || /^(?:-|$)/.test(textOrJson(value)),
  );
  // An empty string opens a triple quote in Python, which cannot have been meant.
  if (other && !(quote === '"' && other.value === "")) return differsWith(other);
  const uses = scriptUsesOf(body.text, language).ofExpression(literal);
  return doubtAboutUses(
    uses,
    quote === '"' ? ["printed", "data", "emptiness", "compared", "unknown"] : ["printed", "data", "emptiness"],
  );
}

export function doubtAboutScript(
  trials: Trials,
  body: ToolBody,
  language: Language,
  changes: readonly TextEdit[],
): Doubt | undefined {
  const { text } = body.text;
  const changed = {
    start: Math.min(...changes.map(({ start }) => start)),
    end: Math.max(...changes.map(({ end }) => end)),
  };
  if (text.startsWith("${", changed.start)) {
    const detail = "The script's own variable is not set at this point, so it may be the engine's that is meant.";
    return isBoundAt(body.text, changed.start + "${".length) ? undefined : { reason: "value-differs", detail };
  }
  const references = referencesOf(body.text);
  const reference = references[lastAtMost(references, changed.end - 1, ({ start }) => start)];
  if (reference && contains(reference, changed)) return doubtAboutCode(trials, body, language, reference);
  if (!reference || !contains(changed, reference)) return cannotFollow("more than one literal");
  const quote = text.slice(changed.start, reference.start);
  const values = trials.of(bodyScope(body), reference);
  return reference.raw
    ? doubtAboutRaw(values, quote, language)
    : doubtAboutQuoted(values, body, language, changed, quote);
}
