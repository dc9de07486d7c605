import { dirname, isAbsolute, join } from "pathe";
import { query } from "../incremental/query";
import type { Property } from "../syntax/ast";
import { propertyOf } from "../syntax/properties";
import { type Include, templateOf } from "../syntax/strings/template";
import { alikeRecords } from "../text/alike";
import type { MappedText } from "../text/mapped-text";
import { byteLength } from "../text/utf8";
import type { BotNode } from "./graph";
import { withParameters } from "./groups";
import { documentInside, isUnreadable, type Unreadable } from "./sources";
import type { Unit } from "./unit";
import type { Prompt } from "./unit-contents";

export const MAX_INCLUDE_BYTES = 256 * 1024;
export const MAX_INCLUDES_IN_PROMPT = 1000;

export const PROMPT_FIELDS = ["system", "user", "instructions", "interaction_prompt"] as const;
export type PromptField = (typeof PROMPT_FIELDS)[number];

export interface NodePrompt {
  readonly field: PromptField;
  readonly property: Property;
  /** Absent for a prompt written in place. */
  readonly prompt?: Prompt;
  /** Joined, these are the prompt with its includes and group parameters filled in. Each lies in one file. */
  readonly pieces: readonly MappedText[];
}

export const includePath = (text: MappedText, include: Include): string =>
  join(dirname(text.anchor.path), include.path.text);

/** The file that an `{{include}}` in this text pastes. */
export function includedText(unit: Unit, text: MappedText, include: Include): MappedText | Unreadable {
  if (isAbsolute(include.path.text)) return { problem: "outside", reason: "is named by an absolute path" };
  const document = documentInside(unit.sources, dirname(text.anchor.path), includePath(text, include));
  if (isUnreadable(document) || sizeOf(document) <= MAX_INCLUDE_BYTES) return document;
  return { problem: "too-large", reason: "is larger than 256 KiB" };
}

const sizeOf = query((document: MappedText) => byteLength(document.text));

/** Each include with the text before it, and then the rest. */
const cutAtIncludes = query((text: MappedText) => {
  let done = 0;
  const cuts = templateOf(text).flatMap((include) => {
    if (include.kind !== "include") return [];
    const before = text.slice({ start: done, end: include.start });
    done = include.end;
    return [{ before, include, marker: text.slice(include) }];
  });
  return { cuts, rest: done === 0 ? text : text.slice({ start: done, end: text.text.length }) };
});

/** An include that cannot be read, or that includes itself, stays as written. */
export function withIncludes(unit: Unit, prompt: MappedText): MappedText[] {
  const pieces: MappedText[] = [];
  let pastes = 0;
  const paste = (text: MappedText, open: readonly MappedText[]) => {
    const { cuts, rest } = cutAtIncludes(text);
    for (const { before, include, marker } of cuts) {
      pieces.push(before);
      const included = includedText(unit, text, include);
      if (isUnreadable(included) || open.includes(included) || ++pastes > MAX_INCLUDES_IN_PROMPT) pieces.push(marker);
      else paste(included, [...open, included]);
    }
    pieces.push(rest);
  };
  paste(prompt, [prompt]);
  return pieces;
}

/** The prompts that a node names or holds. A name that nothing declares is left out. */
export const promptsOf = query(
  (unit: Unit, node: BotNode): readonly NodePrompt[] =>
    PROMPT_FIELDS.flatMap((field) => {
      const property = propertyOf(node, field);
      if (!property) return [];
      const prompt = property.value?.kind === "word" ? unit.prompts.get(property.value.text) : undefined;
      // A string of the node itself has had its parameters filled in already.
      const written = propertyOf(node.declaration, field)?.value;
      const text = written?.kind === "string" ? written.value : prompt?.text;
      if (!text) return [];
      const pieces = withIncludes(unit, text).map((piece) => withParameters(piece, node.instance));
      return [{ field, property, prompt, pieces }];
    }),
  alikeRecords,
);
