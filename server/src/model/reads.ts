import { query } from "../incremental/query";
import { expressionOf, type ExpressionPath, pathsOf } from "../syntax/expressions/expression";
import { type Namespace, type Reference, referencesOf, type Segment } from "../syntax/strings/template";
import type { Site } from "../text/site";
import type { Span } from "../text/span";
import { inPassages, type Passage } from "./passages";

/** A `{{reference}}` or a path in an expression. Its spans are in its passage's text. */
export interface Read extends Span {
  readonly passage: Passage;
  readonly namespace: Namespace;
  /** The parts after the namespace. */
  readonly path: readonly string[];
  /** Where each part of `path` is written. */
  readonly pathSegments: readonly Segment[];
  /** One of these two is there. */
  readonly reference?: Reference;
  readonly expression?: ExpressionPath;
}

export const readsOf = query((passage: Passage): readonly Read[] => {
  if (passage.place === "expression") {
    const tree = expressionOf(passage.text).expression;
    return (tree ? pathsOf(tree) : []).map((expression) => {
      const { namespace, path, pathSegments, start, end } = expression;
      return { passage, namespace, path, pathSegments, start, end, expression };
    });
  }
  return referencesOf(passage.text).map((reference) => {
    const { namespace, path, segments, start, end } = reference;
    return { passage, namespace, path, pathSegments: segments.slice(1), start, end, reference };
  });
});

export const allReads = inPassages(readsOf);

/** The site of a read, or of the parts of its path from `first` to `last`. */
export function siteOfRead(read: Read, first?: number, last = first): Site {
  const start = first === undefined ? undefined : read.pathSegments[first]?.start;
  const end = last === undefined ? undefined : read.pathSegments[last]?.end;
  return read.passage.text.site(start === undefined || end === undefined ? read : { start, end });
}
