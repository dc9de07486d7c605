import { allPassages, type Passage } from "../../../../model/passages";
import type { Unit } from "../../../../model/unit";
import { type ExpressionError, expressionOf } from "../../../../syntax/expressions/expression";
import { linesOf, propertyOf } from "../../../../syntax/properties";
import { referencesOf, templateOf } from "../../../../syntax/strings/template";
import type { Remedy } from "../../../../text/remedy";
import type { Site } from "../../../../text/site";
import { put } from "../../../edits/body";
import type { Finding } from "../../../finding";
import { defineEngineCheck } from "../../check";
import { error } from "../../codes";
import { aboutOf } from "../references/checked-reads";
import { rewrite, singleQuotesFor } from "./rewrite";

/** An entry of a compute's `expr:`, or a quoted `when` of an edge. */
export const isCompiledExpression = ({ field, node, edge }: Passage): boolean =>
  edge
    ? field === "when" && edge.syntax.when?.kind === "expression" && !edge.syntax.broken
    : !!node && field === "expr";

/** A fault at the end of the text is shown on its last character, or on the quotes of an empty string. */
function siteOfError({ text, property }: Passage, error: ExpressionError): Site {
  if (error.end > error.start) return text.site(error);
  const end = text.text.trimEnd().length;
  return end > 0 ? text.site({ start: end - 1, end }) : (property?.value?.site ?? text.origin);
}

function remediesFor(passage: Passage, error: ExpressionError): Remedy[] {
  const { text } = passage;
  const { meant } = error;
  const bare = referencesOf(text).map((reference) =>
    put(reference, [reference.namespace, ...reference.path].join(".")),
  );
  const title = meant ? `Change to ${meant}` : "Remove it";
  return [
    ...(meant === undefined ? [] : rewrite(passage, title, "This is a guess at what was meant.", [put(error, meant)])),
    ...rewrite(passage, "Remove the braces", "The paths are read as they stand.", bare),
    ...rewrite(passage, "Use single quotes", "The strings are read as strings.", singleQuotesFor(text.text)),
  ];
}

/** Undefined where a `use` leaves a parameter out, which is reported there. */
export function expressionFault(passage: Passage, error: ExpressionError): Finding | undefined {
  const about = aboutOf(passage);
  if (about?.instance && templateOf(passage.text).some(({ kind }) => kind === "parameter")) return undefined;
  const remedies = () => remediesFor(passage, error);
  const braced = referencesOf(passage.text).find(({ start, end }) => start <= error.start && error.start < end);
  if (!braced) return { at: siteOfError(passage, error), message: error.message, about, remedies };
  const message = `An expression takes no braces: write ${[braced.namespace, ...braced.path].join(".")}.`;
  return { at: passage.text.site(braced), message, about, remedies };
}

export const expressionSyntax = defineEngineCheck({
  codes: {
    C039: error("A compute has no expression."),
    C040: {
      ...error("A compute's expression or a quoted `when` does not parse, or calls an unknown function."),
      overlaps: ["C010", "C015", "C124"],
    },
    C138: { ...error("A built-in function gets the wrong number of arguments."), overlaps: ["C010", "C015", "C124"] },
  },
  checkNode(node, report) {
    const { name, broken } = node.declaration;
    if (node.kind !== "compute" || broken || linesOf(propertyOf(node, "expr")).length > 0) return;
    report("C039", { at: name.site, message: `${name.text} has no expr: block, so it computes nothing.` });
  },
  checkPassage(passage, report) {
    const error = isCompiledExpression(passage) ? expressionOf(passage.text).error : undefined;
    const fault = error && expressionFault(passage, error);
    if (fault) report(error.problem === "arity" ? "C138" : "C040", fault);
  },
});

export const compiledExpressions = (unit: Unit): Passage[] => allPassages(unit).filter(isCompiledExpression);
