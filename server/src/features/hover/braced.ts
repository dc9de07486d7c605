import { spanAt } from "../../embedded/code";
import { opensTemplateField, scriptOf } from "../../embedded/script/script";
import { shellOf } from "../../embedded/shell/shell";
import { query } from "../../incremental/query";
import { isShell, toolBodiesOf, type ToolBody } from "../../model/bodies";
import { LANGUAGE } from "../../syntax/language";
import { type BracedForm, bracedFormsOf } from "../../syntax/strings/braced-forms";
import { markdownBlock, markdownCode } from "../../text/escape";
import { sliceOf, type Span } from "../../text/span";
import { excerpt } from "../../text/words";
import type { Place } from "../vocabulary/place";
import { paragraphs } from "../vocabulary/term";
import { valueSpecAt } from "../vocabulary/values";

/** A `${…}` in a tool's body, and who answers it. */
export interface BracedAnswer extends Span {
  readonly label: "engine" | "engine first" | "shell" | "JavaScript";
  /** In Markdown. */
  readonly sentence: string;
}

function engineAnswer({ start, end, name, fallback }: BracedForm, body: ToolBody): BracedAnswer {
  const reader = isShell(body) ? "the shell" : "the script";
  const lead = `**The engine answers this**, from its own environment, and pastes the value in unquoted before ${reader} starts.`;
  const unset = `If ${markdownCode(name)} is not set there,`;
  if (fallback === undefined)
    return { start, end, label: "engine first", sentence: `${lead} ${unset} the text is left for ${reader}.` };
  const pasted = fallback === "" ? "nothing" : markdownCode(excerpt(fallback));
  const sentence = `${lead} ${unset} it pastes ${pasted}: a variable that ${reader} sets itself is never read.`;
  return { start, end, label: "engine", sentence };
}

/** The `${…}` that the body's own language would expand. */
function ownForms(body: ToolBody): readonly Span[] {
  if (isShell(body)) return shellOf(body.text).nodes.filter((node) => node.kind === "parameter" && node.braced);
  if (body.language === "python") return [];
  return bracedFormsOf(body.text).filter((form) => opensTemplateField(scriptOf(body.text, "javascript"), form));
}

/** In the order of the text. */
export const bracedAnswersOf = query((body: ToolBody): readonly BracedAnswer[] => {
  if (!body.text.text.includes("${")) return [];
  const engine = (body.expandsEnvironment ? bracedFormsOf(body.text) : []).map((form) => engineAnswer(form, body));
  const why = body.expandsEnvironment
    ? "The engine fills in only `${NAME}` and `${NAME:-default}`."
    : "This node has `env_expansion: none`, so the engine leaves it alone.";
  const label = isShell(body) ? "shell" : "JavaScript";
  const sentence = `**${isShell(body) ? "The shell" : label} answers this.** ${why}`;
  const own = ownForms(body)
    .filter(({ start }) => !spanAt(engine, start))
    .map(({ start, end }): BracedAnswer => ({ start, end, label, sentence }));
  return [...engine, ...own].sort((a, b) => a.start - b.start);
});

function inBody({ node, file, offset }: Place): { markdown: string; span: Span } | undefined {
  for (const body of node ? toolBodiesOf(node) : []) {
    const spanOf = (answer: Span) => file.locate(body.text.site(answer));
    const answer = bracedAnswersOf(body).findLast((found) => spanAt([spanOf(found)], offset));
    const source = answer && markdownBlock(excerpt(sliceOf(body.text.text, answer), 120), "shell");
    if (answer) return { markdown: paragraphs(source, answer.sentence), span: spanOf(answer) };
  }
  return undefined;
}

/** In a var's default, a model's name and other settings that the engine expands. */
function inSetting(place: Place): { markdown: string; span: Span } | undefined {
  const { offset, textBefore, textAfter } = place;
  const form = valueSpecAt(place)?.env;
  const lineStart = offset - textBefore.length;
  const column = textBefore.length;
  const line = textBefore + textAfter;
  const [start, end] = [line.lastIndexOf("${", column), line.indexOf("}", line.lastIndexOf("${", column)) + 1];
  if (!form || form === "braced" || start < 0 || end <= column) return undefined;
  const source = line.slice(start, end);
  const isLeft = form === "devcontainer" && !/^\$\{local(?:Env:|WorkspaceFolder)/.test(source);
  const lead = isLeft
    ? "**The engine leaves this as written.** It fills in only these:"
    : "**The engine answers this.**";
  const markdown = paragraphs(
    markdownBlock(excerpt(source, 120), "shell"),
    lead,
    LANGUAGE.envForms[form].replaceAll("$", "\\$"),
  );
  return { markdown, span: { start: lineStart + start, end: lineStart + end } };
}

/** For a `${…}`: whether the engine or the shell answers it. */
export const bracedHover = (place: Place): { markdown: string; span: Span } | undefined =>
  place.string && (inBody(place) ?? inSetting(place));
