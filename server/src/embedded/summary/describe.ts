import { excerpt } from "../../text/words";
import type { Exit } from "./summary";
import { ALWAYS } from "./values/conditions";
import { type Item, stringOf, typeOf, type Value } from "./values/values";

// Values in short: `‹string›` is one that only a real run knows, `a | b` a choice, `x?` may be absent, and `…` is more.

const LONGEST_TEXT = 80;

const describeItem = ({ value, when, many }: Item, describe: (value: Value) => string) =>
  many ? "…" : describe(value) + (when === ALWAYS ? "" : "?");

/** A string without its quotes. */
export function describeText(value: Value): string {
  if (value.kind === "text") return value.parts.map(describeText).join("");
  if (value.kind === "choice")
    return `‹${[...new Set(value.options.map((option) => describeText(option.value)))].join(" | ")}›`;
  return stringOf(value) ?? (value.kind === "encoded" ? describeValue(value.value) : "‹…›");
}

export function describeValue(value: Value): string {
  switch (value.kind) {
    case "constant":
      return JSON.stringify(
        typeof value.value === "string" ? excerpt(value.value, LONGEST_TEXT) : (value.value ?? null),
      );
    case "text":
      return JSON.stringify(excerpt(describeText(value), LONGEST_TEXT));
    case "choice":
      return [...new Set(value.options.map((option) => describeValue(option.value)))].sort().join(" | ");
    case "list":
      return `[${value.items.map((item) => describeItem(item, describeValue)).join(", ")}]`;
    case "object": {
      const entries = [...value.entries].map(
        ([key, entry]) => `${JSON.stringify(key)}${entry.when === ALWAYS ? "" : "?"}: ${describeValue(entry.value)}`,
      );
      return `{${[...entries, ...(value.more ? ["…"] : [])].join(", ")}}`;
    }
    default:
      return `‹${typeOf(value) ?? "any"}›`;
  }
}

export const describeArgv = (argv: readonly Item[]): string[] => argv.map((word) => describeItem(word, describeText));

/** What an exit has printed. */
export function describeOutput({ output, prints }: Exit): string {
  if (output.kind === "blank") return "nothing";
  if (output.kind === "object")
    return describeValue(output.answer) + (output.others.length > 0 ? ", and perhaps other text" : "");
  return output.kind === "unknown"
    ? "‹…›"
    : `text that is no JSON object: ${excerpt(
        prints
          .map(({ value }) => describeText(value))
          .join("")
          .trim(),
        LONGEST_TEXT,
      )}`;
}
