import { lineEndAt, lineStartAt } from "../../text/lines";
import type { Site } from "../../text/site";

const TRACES: readonly (readonly [RegExp, string])[] = [
  [/^\uFEFF?```/, "is a Markdown code fence: remove it"],
  [/^\uFEFF?([<=>])\1{6}/, "is the marker of a merge conflict"],
  [/[\u00a0\u2007\u202f]/, "has a no-break space, which YAML does not take for a space"],
  [/[“”‘’]/, "has a curly quote, which YAML does not take for a quote"],
];

/** A message about a YAML or JSON file, and its likely cause if pasting or merging has left a trace on that line. */
export function withLikelyCause(message: string, { anchor: { text }, start }: Site): string {
  const line = text.slice(lineStartAt(text, start), lineEndAt(text, start));
  const cause = TRACES.find(([trace]) => trace.test(line))?.[1];
  return cause ? `${message.replace(/(?<![.?])$/, ".")} This line ${cause}.` : message;
}
