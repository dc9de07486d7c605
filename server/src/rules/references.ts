import { type Place, placeAt, type Script, scriptOf } from "../embedded/script/script";
import { contextAt, type ShellReference, shellReferencesOf } from "../embedded/shell/context";
import { shellOf } from "../embedded/shell/shell";
import { arrivingTypeOf, freeTextOriginsOf } from "../flow/origins";
import { isShell, type ToolBody } from "../model/bodies";
import { bodyScope, slotNamedBy } from "../model/resolve";
import { nodeOf } from "../model/signature";
import type { Slot, TypeName } from "../model/types";
import type { Unit } from "../model/unit";
import { type Reference, referencesOf } from "../syntax/strings/template";
import type { Span } from "../text/span";
import { listOf } from "../text/words";
import type { Finding } from "./finding";

// The references of a body that rules look at: none that is in a comment.

export interface ScriptReference {
  readonly reference: Reference;
  readonly script: Script;
  readonly place: Place;
}

/** The engine never fills `{{each.…}}` in a body. */
const isFilled = ({ namespace }: Reference) => namespace !== "each";

export const referencesInShell = (body: ToolBody): readonly ShellReference[] =>
  isShell(body) ? shellReferencesOf(body.text).filter((found) => !found.inComment && isFilled(found.reference)) : [];

/** Those that the engine writes as single-quoted words. */
export const wordsInCommand = (body: ToolBody): readonly ShellReference[] =>
  body.field === "script" ? [] : referencesInShell(body).filter(({ reference }) => !reference.raw);

export function referencesInScript({ text, language }: ToolBody): readonly ScriptReference[] {
  if (language !== "python" && language !== "javascript") return [];
  return referencesOf(text).flatMap((reference) => {
    const script = scriptOf(text, language);
    const place = placeAt(script, reference);
    return place && place.kind !== "comment" && isFilled(reference) ? [{ reference, script, place }] : [];
  });
}

export function isInComment({ text, language }: ToolBody, span: Span): boolean {
  if (language === "sh" || language === "bash") return contextAt(shellOf(text), span)?.inComment === true;
  return placeAt(scriptOf(text, language), span)?.kind === "comment";
}

export const typeOf = (unit: Unit, body: ToolBody, reference: Reference): TypeName | undefined =>
  arrivingTypeOf(unit, bodyScope(body), reference);

export const slotOf = (unit: Unit, body: ToolBody, reference: Reference): Slot | undefined =>
  slotNamedBy(unit, bodyScope(body), reference);

/** The models and people whose own words a reference can bring. */
export interface Authors {
  readonly names: string;
  readonly related: Finding["related"];
}

const MOST_AUTHORS_NAMED = 3;

/** Undefined unless the reference is free text. */
export function authorsOf(unit: Unit, body: ToolBody, reference: Reference): Authors | undefined {
  const nodes = new Set(freeTextOriginsOf(unit, bodyScope(body), reference).map(({ node }) => node));
  const named = [...nodes].slice(0, MOST_AUTHORS_NAMED);
  if (named.length === 0) return undefined;
  return {
    names: listOf([...named.map(({ name }) => name), ...(nodes.size > named.length ? ["others"] : [])], "or"),
    related: named.map((node) => ({ at: nodeOf(unit, node).declaration.name.site, label: "the text comes from here" })),
  };
}

/** Namespaces that were refused in quotes from the start, so that no older bot has them there. */
export const REFUSED_IN_QUOTES = ["artifacts", "attachments", "loop"];
