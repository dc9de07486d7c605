import { renderToolBody } from "../../dry-run/body-rendering";
import { contextAt } from "../../embedded/shell/context";
import { shellOf } from "../../embedded/shell/shell";
import type { ToolBody } from "../../model/bodies";
import type { Passage } from "../../model/passages";
import type { TypeName } from "../../model/types";
import { json } from "../../model/values/format";
import type { Value } from "../../model/values/value";
import { loneReference, type Reference } from "../../syntax/strings/template";
import { markdownCode } from "../../text/escape";

/** How the engine writes a value in place of a reference. */
export interface Quoting {
  /** A word or two, for a hint. */
  readonly label: string;
  /** In Markdown. */
  readonly sentence: string;
}

function inCommand({ text }: ToolBody, reference: Reference, type: TypeName | undefined): Quoting {
  const context = contextAt(shellOf(text), reference);
  if (context?.heredoc) {
    return { label: "quotes kept", sentence: "The engine puts it in single quotes, which a heredoc keeps as text." };
  }
  if (context?.quotes) {
    return { label: "quoted twice", sentence: "The engine puts it in single quotes, inside the quotes written here." };
  }
  if (type === "string[]") {
    return {
      label: "quoted words",
      sentence: "Each element becomes one single-quoted shell word, and an empty list none.",
    };
  }
  // The engine does not look up the type of an artifact's field.
  const mayBeList = type === undefined || (type === "json" && reference.namespace === "artifacts");
  const lists = mayBeList ? " A list of plain values becomes one word for each." : "";
  return { label: "quoted", sentence: `It becomes one single-quoted shell word.${lists}` };
}

/** `type` is the declared type of exactly this path, which is all that the engine goes by. */
export function quotingInBody(body: ToolBody, reference: Reference, type: TypeName | undefined): Quoting {
  if (reference.namespace === "each")
    return { label: "not filled in", sentence: "It stays as written: `each` resolves only in a `with`." };
  if (reference.raw)
    return { label: "raw", sentence: "It is pasted in with **no quoting**, so its text is read as code." };
  if (body.field !== "script") return inCommand(body, reference, type);
  if (reference.namespace === "secrets") return { label: "quoted", sentence: "It becomes one double-quoted string." };
  if (body.language === "sh" || body.language === "bash") {
    const sentence =
      "It becomes a read of a generated variable: the value never enters the script. A list is one word of JSON.";
    return { label: "variable", sentence };
  }
  const caveat = body.language === "python" ? " Python does not know its `true`, `false` and `null`." : "";
  return { label: "JSON", sentence: `It becomes a JSON literal, or \`null\` if it is missing.${caveat}` };
}

function sampleOf(type: TypeName | undefined): Value {
  if (type === "string[]") return ["a b", "c"];
  if (type === "json") return new Map([["a", "b c"]]);
  if (type === "int" || type === "float") return 3;
  return type === "bool" ? true : "it's ok";
}

/** What the renderer makes of a sample, where the text shows it. */
export function exampleInBody(body: ToolBody, reference: Reference, type: TypeName | undefined): string | undefined {
  if (reference.namespace === "secrets" || reference.namespace === "each") return undefined;
  const value = sampleOf(type);
  const alone = { ...body, text: body.text.slice(reference) };
  const { text, data } = renderToolBody(alone, () => ({ value, type, from: "invented" }), new Map());
  return data.size > 0 ? undefined : `The value ${markdownCode(json(value))} gives ${markdownCode(text.text)}.`;
}

/** For every text but a tool's body. */
export function quotingInText({ place, text }: Passage, reference: Reference): string {
  if (place === "prompt" && (reference.raw || reference.namespace === "each")) {
    return `It stays as written: a prompt does not fill in ${reference.raw ? "a raw reference" : "`each`"}.`;
  }
  const keepsType = ["mapping", "collection", "loop-cap"].includes(place) && loneReference(text);
  if (keepsType) return "It stands alone, so the value keeps its type.";
  return "It is inserted as plain text, with no quoting. A list or an object is written as JSON.";
}
