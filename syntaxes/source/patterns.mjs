import { createRequire } from "node:module";

// The pieces from which the grammar's rules are put together.

export const LANGUAGE = createRequire(import.meta.url)("../../server/src/syntax/properties.json");

export const re = String.raw;

export const NAME = re`[\p{L}_][\p{L}\p{Nd}_]*+`;
export const DOTTED = re`${NAME}(?:\.${NAME})*+`;
export const QUOTED_TEXT = re`(?:[^"\\\n]|\\.)*+`;

/** One of these words, whole. */
export const oneOf = (words) =>
  `(?:${[...new Set(words)]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/\W/g, "\\$&"))
    .join("|")})(?!\\w)`;

export const include = (...names) => names.map((name) => ({ include: name }));

/** Names groups 1, 2, …. A string is a scope, a rule is taken as it is, and null skips a group. */
export const captures = (...groups) =>
  Object.fromEntries(
    groups.flatMap((group, index) => (group ? [[index + 1, typeof group === "string" ? { name: group } : group]] : [])),
  );

export const KEY = "variable.other.property.bot";
export const COLON = "punctuation.separator.key-value.bot";
export const NODE = "entity.name.function.node.bot";

/** `key:` at the start of a line. Its groups are the indentation, the key and the colon. */
export const keyLine = (key) => re`^( *)(${key})[ \t]*(:)[ \t]*`;

/** Ends a region whose first group is the indentation of its header. */
export const DEDENT = re`^(?!\1 |\s*(?:#|$))`;
