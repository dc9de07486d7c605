import { type CodeLanguage, codeOf } from "../embedded/code";
import { summarize } from "../embedded/summary/summarize";
import type { Assumptions, Exit, ToolSummary } from "../embedded/summary/summary";
import { ALWAYS } from "../embedded/summary/values/conditions";
import { type Item, stringOf, typeOf, type Value } from "../embedded/summary/values/values";
import { MappedText } from "../text/mapped-text";

export const summaryFor = (language: CodeLanguage, text: string, assumptions?: Assumptions): ToolSummary =>
  summarize({ code: codeOf(MappedText.detached(text)) }, language, assumptions);

const shownItem = ({ value, when, many }: Item) => (many ? "…" : shown(value) + (when === ALWAYS ? "" : "?"));

/** A value in short: `<string>` is an unknown string, `a|b` a choice, `x?` is optional, and `…` is more. */
export function shown(value: Value): string {
  switch (value.kind) {
    case "constant":
      return JSON.stringify(value.value) ?? "undefined";
    case "text":
      return `\`${value.parts.map((part) => stringOf(part) ?? shown(part)).join("")}\``;
    case "encoded":
      return `${value.format}(${shown(value.value)})`;
    case "choice":
      return value.options
        .map((option) => shown(option.value))
        .sort()
        .join("|");
    case "list":
      return `[${value.items.map(shownItem).join(", ")}]`;
    case "object": {
      const entries = [...value.entries].map(
        ([key, entry]) => `${key}${entry.when === ALWAYS ? "" : "?"}: ${shown(entry.value)}`,
      );
      return `{${[...entries, ...(value.more ? ["…"] : [])].join(", ")}}`;
    }
    default:
      return `<${typeOf(value) ?? "any"}>`;
  }
}

export function shownExit({ status, output, cause }: Exit): string {
  const beside = output.kind === "object" && output.others.length > 0 ? " and more" : "";
  return `${cause === "unread" ? "unread" : shown(status)} ${output.kind === "object" ? shown(output.answer) + beside : output.kind}`;
}

/** Each different exit, as its status and its output. */
export const exitsIn = ({ exits }: ToolSummary): string[] => [...new Set(exits.map(shownExit))].sort();

export const commandsIn = ({ commands }: ToolSummary): string[] =>
  commands.map(({ argv }) => argv.map(shownItem).join(" ").replaceAll('"', ""));
