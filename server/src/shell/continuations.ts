import type { ParsedScript } from "unbash";
import { isBackquoted, walk } from "./tree";

// A shell drops each backslash-newline before it looks at a `$`. unbash does not, and misreads a name that holds one.

const BREAKS = String.raw`(?:\\\n)*`;
/** From a `$` up to the operator of its expansion. */
const HEAD = String.raw`\$${BREAKS}(?:\{${BREAKS}(?:[#!]${BREAKS})?(?:\w${BREAKS})*(?::${BREAKS})?)?`;
const HEADS = new RegExp(String.raw`\\[^]|${HEAD}`, "g");

/** The offsets and texts of the heads that hold a line continuation. */
const brokenHeadsIn = (text: string) =>
  [...text.matchAll(HEADS)].filter(([found]) => found.startsWith("$") && found.includes("\n"));

/** The text with each such continuation moved to before its `$`, which keeps the meaning and all other offsets. */
export function withWholeExpansions(text: string, script: ParsedScript): string {
  if (!text.includes("\\\n") || brokenHeadsIn(text).length === 0) return text;
  const characters = text.split("");
  const mend = (head: string, start: number) => {
    const whole = head.replaceAll("\\\n", "");
    const mended = "\\\n".repeat((head.length - whole.length) / 2) + whole;
    for (let at = 0; at < mended.length; at++) characters[start + at] = mended.charAt(at);
  };
  walk(script, (node) => {
    const isPlain = node.type === "Literal" || (node.type === "Word" && !node.parts);
    if (isPlain || node.type === "ParameterExpansion") {
      for (const { 0: head, index } of brokenHeadsIn(text.slice(node.pos, node.end)))
        if (isPlain || index === 0) mend(head, node.pos + index);
    }
    return !isBackquoted(node);
  });
  return characters.join("");
}
