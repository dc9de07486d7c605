import type { ShellReference } from "../../embedded/shell/context";
import { invocationOf } from "../../embedded/shell/invocation";
import type { Word } from "../../embedded/shell/tree";
import type { ToolBody } from "../../model/bodies";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion, put, putAt } from "./body";
import { plainSource, variableFor } from "./variables";

/** The first operand of `jq`. */
function filterAmong(args: readonly Word[]): Word | undefined {
  for (let index = 0; index < args.length; index++) {
    const text = args[index]?.value ?? "";
    if (!text.startsWith("-")) return args[index];
    if (/^--(?:arg|argjson|slurpfile|rawfile)$/.test(text)) index += 2;
    else if (text === "--indent" || text === "-L") index++;
  }
  return undefined;
}

/** Moves a reference out of a single-quoted jq filter. Undefined if it stands in none. */
export function moveToJqArgument(body: ToolBody, found: ShellReference): Suggestion[] | undefined {
  const { reference, quotes, command, word } = found;
  const jq = command && invocationOf(command);
  if (jq?.program !== "jq" || quotes?.kind !== "single-quoted" || word !== filterAmong(jq.args)) return undefined;
  const { text } = body.text;
  const { start, end } = reference;
  const name = variableFor(body, reference).toLowerCase();
  const inString = text.slice(word?.start, start).replace(/\\./g, "").split('"').length % 2 === 0;
  const fillsString = inString && text[start - 1] === '"' && text[start - 2] !== "\\" && text[end] === '"';
  const option = inString ? "--arg" : "--argjson";
  return bodySuggestion(
    body,
    `Pass it to jq with ${option}`,
    inString ? "jq gets the value as a string." : "jq reads the value as JSON. For plain text, write --arg.",
    [
      putAt(jq.word.end, ` ${option} ${name} ${plainSource(reference)}`),
      fillsString
        ? put({ start: start - 1, end: end + 1 }, `$${name}`)
        : put(reference, inString ? `\\($${name})` : `$${name}`),
    ],
  );
}
