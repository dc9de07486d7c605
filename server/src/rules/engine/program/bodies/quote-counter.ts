import { contextAt } from "../../../../embedded/shell/context";
import { shellOf } from "../../../../embedded/shell/shell";
import type { ToolBody } from "../../../../model/bodies";
import { scanTemplate, type TemplatePart } from "../../../../syntax/strings/template";
import { excerpt } from "../../../../text/words";
import { REFUSED_IN_QUOTES } from "../../../references";
import { defineEngineCheck, type EngineFinding } from "../../check";
import { warning } from "../../codes";
import { rewrite, unquote } from "../expressions/rewrite";

/** The spans that the engine takes to be quoted. It counts quotes, and knows no comment, heredoc or `$( )`. */
function spansInQuotes(text: string): TemplatePart[] {
  const found: TemplatePart[] = [];
  const last = text.lastIndexOf("}}");
  let quote: string | undefined;
  for (let at = 0; at + 2 <= last; at++) {
    const character = text[at];
    if (!quote) quote = character === "'" || character === '"' ? character : undefined;
    else if (character === quote) quote = undefined;
    else if (character === "\\" && quote === '"') at++;
    else if (text.startsWith("{{", at)) {
      const end = text.indexOf("}}", at + 2) + 2;
      const [part] = scanTemplate(text.slice(at, end));
      if (part && part.kind !== "literal-braces") found.push({ ...part, start: at, end });
      at = end - 1;
    }
  }
  return found;
}

function findingOn(body: ToolBody, part: TemplatePart): EngineFinding {
  const source = excerpt(part.source);
  const isRaw = part.kind === "reference" && part.raw;
  const isRefused = part.kind === "reference" && !isRaw && REFUSED_IN_QUOTES.includes(part.namespace);
  const place = {
    at: body.text.site(part),
    engineSeverity: isRefused ? "error" : "warning",
  } as const;
  const context = contextAt(shellOf(body.text), part);
  if (context && !context.quotes) {
    return {
      ...place,
      severity: isRefused ? "error" : "hint",
      message: `The shell sees no quotes around ${source}, but the engine will ${isRefused ? "refuse it" : "warn"} all the same.`,
      note: "It counts quote characters, even in comments, in heredocs and around $( ).",
    };
  }
  const quotes = context?.hugged && !isRaw && !context.quotes?.dollar ? context.quotes : undefined;
  return {
    ...place,
    message: isRaw
      ? `${source} is pasted in as it is, so a quote in its value ends these quotes.`
      : `${source} is already quoted by the engine; these quotes undo that.`,
    remedies: () =>
      quotes ? rewrite(body, "Remove the quotes", "The value arrives as one word.", unquote(quotes)) : [],
  };
}

export const quoteCounter = defineEngineCheck({
  codes: {
    C137: warning(
      "A reference in a command or postcondition stands in quotes. It is an error for `artifacts`, `attachments` and `loop`, and a hint where only the engine's count of quotes says so.",
    ),
  },
  checkBody(body, report) {
    if (body.field === "script") return;
    for (const part of spansInQuotes(body.text.text)) report("C137", findingOn(body, part));
  },
});
