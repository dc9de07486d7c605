import { query } from "../../incremental/query";
import {
  childrenOf,
  type Expression,
  expressionOf,
  parseExpression,
  pathOf,
} from "../../syntax/expressions/expression";
import { type Namespace, NAMESPACES, type Segment, templateOf } from "../../syntax/strings/template";
import type { MappedText } from "../../text/mapped-text";

// The paths in a template or an expression, also where it is half typed or waits for a group's parameters.

export interface WrittenPath {
  readonly namespace: Namespace;
  /** The parts after the namespace. */
  readonly segments: readonly Segment[];
}

/** A lambda's parameter, where it is declared or read. */
export interface LocalName {
  readonly name: Segment;
  readonly declared: Segment;
}

export interface TextNames {
  readonly paths: readonly WrittenPath[];
  readonly locals: readonly LocalName[];
}

const segmentsIn = (dotted: string, at: number): Segment[] =>
  [...dotted.matchAll(/[^.\s]+/g)].map(({ 0: text, index }) => ({
    text,
    start: at + index,
    end: at + index + text.length,
  }));

const OPENED_PATH = /(?<=\{\{[ !]{0,8})[\p{L}\p{Nd}_.]+/gu;

function openedPaths(source: string, at: number): WrittenPath[] {
  return [...source.matchAll(OPENED_PATH)].flatMap(({ 0: dotted, index }) => {
    const [head, ...segments] = segmentsIn(dotted, at + index);
    const namespace = NAMESPACES.find((name) => name === head?.text);
    return namespace ? [{ namespace, segments }] : [];
  });
}

export const namesInTemplate = query((text: MappedText): TextNames => {
  const paths = templateOf(text).flatMap((part): WrittenPath[] => {
    if (part.kind === "reference") return [{ namespace: part.namespace, segments: part.segments.slice(1) }];
    if (part.kind !== "malformed") return [];
    return openedPaths(part.problem === "unclosed" ? text.text.slice(part.start) : part.source, part.start);
  });
  return { paths, locals: [] };
});

function namesInTree(root: Expression): TextNames {
  const paths: WrittenPath[] = [];
  const locals: LocalName[] = [];
  const visit = (node: Expression, parameters: readonly Segment[]) => {
    if (node.kind === "path") {
      const [path, [name]] = [pathOf(node), node.segments];
      const declared = parameters.findLast(({ text }) => text === name.text);
      if (path) paths.push({ namespace: path.namespace, segments: path.pathSegments });
      else if (declared) locals.push({ name, declared });
    }
    const lambda = node.kind === "call" ? node.lambda : undefined;
    for (const name of lambda?.parameters ?? []) locals.push({ name, declared: name });
    for (const child of childrenOf(node)) {
      visit(child, child === lambda?.body ? [...parameters, ...lambda.parameters] : parameters);
    }
  };
  visit(root, []);
  return { paths, locals };
}

const STRING_OR_PATH = /"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|\.?\w[\w.]*(\s*\()?/g;

/** Each dotted name of an expression that does not parse, read alone. A bare one may be a lambda's parameter. */
function namesInFragments(source: string): TextNames {
  const paths = [...source.matchAll(STRING_OR_PATH)].flatMap(({ 0: text, 1: call, index }): WrittenPath[] => {
    const node = call ? undefined : parseExpression(text.replace(/\.$/, "")).expression;
    const path = node?.kind === "path" ? pathOf(node) : undefined;
    if (!path || (path.bare && source.includes("=>"))) return [];
    return [{ namespace: path.namespace, segments: segmentsIn(text, index).slice(path.bare ? 0 : 1) }];
  });
  return { paths, locals: [] };
}

/** Each `{{params.x}}` becomes a name of the same length, which may stand wherever a parameter is likely to. */
const withoutParameters = (text: MappedText) =>
  templateOf(text).some(({ kind }) => kind === "parameter")
    ? text.text.replace(/\{\{[^{}]*\}\}/g, (span) => "_".repeat(span.length))
    : text.text;

export const namesInExpression = query((text: MappedText): TextNames => {
  const source = withoutParameters(text);
  const { expression } = source === text.text ? expressionOf(text) : parseExpression(source);
  return expression ? namesInTree(expression) : namesInFragments(source);
});
