import { textOrJson } from "../model/values/format";
import type { Value } from "../model/values/value";
import { loneReference } from "../syntax/strings/template";
import type { MappedText } from "../text/mapped-text";
import { byteLength } from "../text/utf8";
import { referencePass } from "./reference-pass";
import { type Lookup, MISSING, type Rendering } from "./rendering";

// Prompts and mappings: no environment pass and no quoting.

const LONGEST_PROMPT_BYTES = 5 * 2 ** 20;

const prose = (value: Value) => (value === null ? "" : textOrJson(value));

/** A missing value stays as written, and so does a raw reference. */
export function renderPrompt(prompt: MappedText, lookup: Lookup): Rendering {
  const rendering = referencePass(prompt, (reference) => {
    const resolved = reference.raw || reference.namespace === "each" ? MISSING : lookup(reference);
    return { ...resolved, text: resolved.value === undefined ? undefined : prose(resolved.value) };
  });
  return cutToSize(rendering);
}

/** The engine stops after the value that takes a prompt past its limit. */
function cutToSize({ text, holes }: Rendering): Rendering {
  let [bytes, counted] = [0, 0];
  for (const [index, hole] of holes.entries()) {
    const end = hole.offset + hole.text.length;
    bytes += byteLength(text.text.slice(counted, end));
    counted = end;
    if (bytes > LONGEST_PROMPT_BYTES) return { text: text.slice({ start: 0, end }), holes: holes.slice(0, index + 1) };
  }
  return { text, holes };
}

export interface MappingRendering extends Rendering {
  /** The value of a lone reference, with its type. Otherwise the text. */
  readonly value: Value;
}

/** A `with` value or a fail message. A missing value is written as nothing, and is null when it stands alone. */
export function renderMapping(mapping: MappedText, lookup: Lookup): MappingRendering {
  const rendering = referencePass(mapping, (reference) => {
    const resolved = lookup(reference);
    return { ...resolved, text: prose(resolved.value ?? null) };
  });
  return { ...rendering, value: loneReference(mapping) ? (rendering.holes[0]?.value ?? null) : rendering.text.text };
}
