import type { Value } from "../../../../syntax/ast";
import type { ValueType } from "../../../../syntax/language";

/** The values that the engine's parser takes in some place. */
export interface Shape {
  /** Completes "… takes". */
  readonly wanted: string;
  accepts(value: Value): boolean;
  /** Of the elements of a list, or the values of a map. */
  readonly inner?: Shape;
}

const wordLike = (pattern: RegExp) => (value: Value) => value.kind === "word" && pattern.test(value.text);

export const isName = wordLike(/^[^.*[]+$/);
const isDotted = wordLike(/^[^*[]+$/);
const isBool = wordLike(/^(true|false)$/);
const isString = (value: Value) => value.kind === "string";
const isNumber = (value: Value) => value.kind === "number" && value.unit === undefined;
const isInteger = (value: Value) => value.kind === "number" && value.integer && isNumber(value);
const isList = (value: Value) => value.kind === "list";
const isMap = (value: Value) => value.kind === "map";

const shape = (wanted: string, ...tests: ((value: Value) => boolean)[]): Shape => ({
  wanted,
  accepts: (value) => tests.some((test) => test(value)),
});

const listOf = (inner: Shape): Shape => ({ ...shape("a list such as [a, b]", isList), inner });

const LITERAL = shape("a string in quotes, a number, true or false", isString, isNumber, isBool);
const NAME = shape("a name with no quotes", isName);
const TEXT = shape("a string in quotes, or one plain word", isString, isName);
const DOTTED_TEXT = shape("a string in quotes, or a dotted name", isString, isDotted);
const TOOL = shape("a string in quotes, or a dotted name", isString, wordLike(/^[^[]+$/));
const SCALAR = shape("a string, a word or a number", isString, isName, (value) => value.kind === "number");
const JSON_VALUE: Shape = {
  ...shape("a JSON value", LITERAL.accepts, wordLike(/^null$/), isList, isMap),
  get inner() {
    return JSON_VALUE;
  },
};

/** A block takes no value, and a bool or an enum has a fault of its own. */
export const PROPERTY_SHAPES: Readonly<Partial<Record<ValueType, Shape>>> = {
  string: TEXT,
  "prompt-ref": TEXT,
  "string-or-word": DOTTED_TEXT,
  name: NAME,
  word: shape("a word with no quotes", isName),
  "word-or-block": shape("a word with no quotes, or indented lines", isName),
  "dotted-name": shape("a name with no quotes", isDotted),
  int: shape("a whole number", isInteger),
  number: shape("a number", isNumber),
  scalar: SCALAR,
  json: JSON_VALUE,
  "name-list": listOf(NAME),
  "name-or-list": { ...shape("a name, or a list of names", isName, isList), inner: NAME },
  "string-list": listOf(DOTTED_TEXT),
  "string-or-word-list": listOf(DOTTED_TEXT),
  "tool-list": listOf(TOOL),
  "skill-list": listOf(TOOL),
  map: { ...shape("{ KEY: value }, or indented lines", isMap), inner: DOTTED_TEXT },
};

/** Of the lines whose keys the author chooses, by the kind of their block. The others hold a type, or only a body. */
export const ENTRY_SHAPES: ReadonlyMap<string, Shape> = new Map([
  ["preset", LITERAL],
  ["secrets", TEXT],
  ["expr", TEXT],
  ["cursor.values", TEXT],
  ["cursor.bands", TEXT],
  ["cursors", shape("a word, a string or a number", TEXT.accepts, isNumber)],
  ["params", SCALAR],
  ["resources", { ...shape("a whole number, or a list", isInteger, isList), inner: TEXT }],
]);
