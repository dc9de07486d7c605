import { evaluate } from "../../model/evaluate/evaluate";
import type { Passage } from "../../model/passages";
import type { NodePrompt } from "../../model/prompts";
import { fieldOf } from "../../model/types";
import { conform } from "../../model/values/convert";
import { json } from "../../model/values/format";
import { toJsonData } from "../../model/values/json-data";
import { isObject, kindOf } from "../../model/values/value";
import { renderPrompt } from "../../render/text";
import { expressionOf } from "../../syntax/expressions/expression";
import { templateOf } from "../../syntax/strings/template";
import type { BodyReport, HoleReport } from "../report";
import type { Reporter } from "./reporter";

// The bodies that no interpreter runs: prompts, mappings and expressions.

export function promptReport(reporter: Reporter, { field, property, pieces }: NodePrompt): BodyReport {
  const { values } = reporter;
  const scope = { node: values.node, field, place: "prompt" } as const;
  const holes: HoleReport[] = [];
  let rendered = "";
  for (const piece of pieces) {
    const rendering = renderPrompt(piece, (reference) => values.lookup(scope, reference));
    for (const hole of rendering.holes) {
      holes.push({ ...reporter.hole(hole), offset: rendered.length + hole.offset });
      // The input of an interaction prompt is the questions asked, which no dry run has.
      if (hole.from === "missing" && field !== "interaction_prompt") reporter.noteMissing(hole, "stays as written");
    }
    for (const part of templateOf(piece)) {
      if (part.kind === "include") reporter.note("warning", `${part.source} could not be pasted in.`, piece.site(part));
    }
    rendered += rendering.text.text;
  }
  const interpreter = field === "instructions" ? "person" : "model";
  return { field, interpreter, at: reporter.place(property.key.site), rendered, holes };
}

/** The node's input as JSON: what a named tool is called with, and what a model gets in place of a user prompt. */
export function inputReport(
  reporter: Reporter,
  field: "input" | "user",
  interpreter: BodyReport["interpreter"],
): BodyReport {
  const { node } = reporter.values;
  const { value = null } = reporter.values.wholeInput(node);
  const rendered = field === "user" && isObject(value) && value.size === 0 ? "" : json(value);
  return {
    field,
    interpreter,
    at: reporter.place(node.declaration.name.site),
    rendered,
    holes: [],
    value: toJsonData(value),
  };
}

function head({ place }: Reporter, { field, property, text }: Passage) {
  const key = property?.key.text ?? field;
  return {
    field: key === field ? field : `${field}.${key}`,
    interpreter: "engine",
    at: place(property?.key.site ?? text.origin),
  } as const;
}

export function mappingReport(reporter: Reporter, passage: Passage): BodyReport {
  const { text, holes, value } = reporter.values.mapping(passage);
  for (const hole of holes) if (hole.from === "missing") reporter.noteMissing(hole, "is left empty");
  return {
    ...head(reporter, passage),
    rendered: text.text,
    holes: holes.map((hole) => reporter.hole(hole)),
    value: toJsonData(value),
  };
}

/** One field of a compute node. A failure that rests on a made-up value is only a warning. */
export function expressionReport(reporter: Reporter, passage: Passage): BodyReport {
  const { values } = reporter;
  const { text, property } = passage;
  const report = { ...head(reporter, passage), expression: text.text, rendered: "", holes: [] };
  const { expression, error } = expressionOf(text);
  if (error) reporter.note("error", `${report.field} does not parse. ${error.message}`, text.site(error));
  if (!expression) return report;

  let isCertain = true;
  const evaluation = evaluate(expression, (path) => {
    const { value, from } = values.lookup(passage, path);
    isCertain &&= from === "given" || from === "default" || !values.sources.invent;
    return value;
  });
  const severity = isCertain ? "error" : "warning";
  const fails = `${report.field} fails${isCertain ? "" : " with these values, not all of which were given"}`;
  if (evaluation.error) {
    reporter.note(severity, `${fails}. ${evaluation.error.message}`, text.site(evaluation.error));
    return report;
  }
  const type = fieldOf(values.unit, values.node, "output", property?.key.text)?.type ?? "json";
  const kept = conform(evaluation.value, type);
  if (kept === undefined)
    reporter.note(severity, `${fails}. It gives ${kindOf(evaluation.value)}, and the field is ${type}.`, text.origin);
  const value = kept ?? evaluation.value;
  return { ...report, rendered: json(value), value: toJsonData(value) };
}
