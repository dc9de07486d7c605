import { query } from "../../incremental/query";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";
import { LANGUAGE } from "../language";

// The `{{…}}` spans of a decoded text, read as the engine reads them: with no regard for quotes or comments.

export type Namespace =
  "vars" | "input" | "outputs" | "artifacts" | "attachments" | "secrets" | "loop" | "run" | "each";

export const NAMESPACES = LANGUAGE.templates.namespaces.map(({ name }) => name as Namespace);

export interface Segment extends Span {
  readonly text: string;
}

interface TemplateSpan extends Span {
  /** The span's text, braces included. */
  readonly source: string;
}

export interface Reference extends TemplateSpan {
  readonly kind: "reference";
  /** The offset of the `!` of a raw reference. */
  readonly bang?: number;
  readonly raw: boolean;
  readonly namespace: Namespace;
  /** The parts after the namespace; there is at least one. They are neither trimmed nor checked. */
  readonly path: readonly string[];
  /** The namespace, then each part of the path. */
  readonly segments: readonly Segment[];
}

/** `{{"{{"}}`. */
export interface LiteralBraces extends TemplateSpan {
  readonly kind: "literal-braces";
}

/** `{{params.NAME}}`, which a `use` replaces at compile time. */
export interface GroupParameter extends TemplateSpan {
  readonly kind: "parameter";
  readonly name: Segment;
}

/** `{{include "PATH"}}`, which a prompt replaces at compile time. */
export interface Include extends TemplateSpan {
  readonly kind: "include";
  readonly path: Segment;
}

/** The engine's C004. An unclosed span is just its `{{`. */
export interface MalformedSpan extends TemplateSpan {
  readonly kind: "malformed";
  readonly problem: "unclosed" | "nested" | "no-path" | "unknown-namespace";
  readonly segments: readonly Segment[];
}

export type TemplatePart = Reference | LiteralBraces | GroupParameter | Include | MalformedSpan;

/** Go's white space, which unlike JavaScript's has U+0085 and lacks U+FEFF. */
const isSpace = (character = "") => /[^\S\ufeff]|\x85/.test(character);

function trimmed(text: string, start: number, end: number): Span {
  while (start < end && isSpace(text[start])) start++;
  while (end > start && isSpace(text[end - 1])) end--;
  return { start, end };
}

/** Trims as the engine does. */
export function trimSpace(text: string): string {
  const { start, end } = trimmed(text, 0, text.length);
  return text.slice(start, end);
}

export function scanTemplate(text: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (let start = text.indexOf("{{"); start >= 0;) {
    const close = text.indexOf("}}", start + 2);
    if (close < 0) {
      parts.push({ kind: "malformed", problem: "unclosed", start, end: start + 2, source: "{{", segments: [] });
      break;
    }
    parts.push(readSpan(text, start, close + 2));
    start = text.indexOf("{{", close + 2);
  }
  return parts;
}

function readSpan(text: string, start: number, end: number): TemplatePart {
  const source = text.slice(start, end);
  const span = { start, end, source };
  const inner = trimmed(text, start + 2, end - 2);
  const content = text.slice(inner.start, inner.end);
  if (content === '"{{"') return { kind: "literal-braces", ...span };
  if (content.includes("{{")) return { kind: "malformed", problem: "nested", ...span, segments: [] };
  const included = /^include\s+"([^"]*)"$/.exec(content)?.[1];
  if (included !== undefined) {
    const path = { text: included, start: inner.end - 1 - included.length, end: inner.end - 1 };
    return { kind: "include", ...span, path };
  }

  const raw = content.startsWith("!");
  const segments = splitAtDots(text, raw ? trimmed(text, inner.start + 1, inner.end) : inner);
  const [head, first] = segments;
  if (!head || !first) return { kind: "malformed", problem: "no-path", ...span, segments };
  if (head.text === "params" && segments.length === 2 && !raw) return { kind: "parameter", ...span, name: first };
  const namespace = NAMESPACES.find((name) => name === head.text);
  if (!namespace) return { kind: "malformed", problem: "unknown-namespace", ...span, segments };
  const path = segments.slice(1).map((segment) => segment.text);
  return { kind: "reference", start, end, source, raw, bang: raw ? inner.start : undefined, namespace, path, segments };
}

function splitAtDots(text: string, { start, end }: Span): Segment[] {
  let at = start;
  return text
    .slice(start, end)
    .split(".")
    .map((part) => {
      const segment = { text: part, start: at, end: at + part.length };
      at = segment.end + 1;
      return segment;
    });
}

export const templateOf = query((text: MappedText): readonly TemplatePart[] => scanTemplate(text.text));

export const referencesOf = query((text: MappedText): readonly Reference[] =>
  templateOf(text).filter((part) => part.kind === "reference"),
);

/** The reference that is the whole text. In a mapping, only such a value keeps its type. */
export function loneReference(text: MappedText): Reference | undefined {
  const [first] = referencesOf(text);
  return first?.source === text.text ? first : undefined;
}
