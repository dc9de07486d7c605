import type { MappedText } from "../text/mapped-text";
import type { Remedy } from "../text/remedy";
import type { Site } from "../text/site";

// The tree takes any `key: value`. Which keys and types are legal is checked later, from `properties.json`.
// Nodes never change, and one whose text is untouched by an edit is the same object afterwards: cache on it.

/** A name, a dotted name or a tool pattern such as `mcp.repo.*`. `true`, `false`, `null` and `string[]` are words. */
export interface Word {
  readonly kind: "word";
  readonly text: string;
  readonly site: Site;
}

/** `prompt` is the body of a prompt declaration, and `file` the whole of a bundle's `prompts/NAME.md`. */
export type StringForm = "quoted" | "raw" | "block" | "prompt" | "file";

export interface StringLiteral {
  readonly kind: "string";
  readonly form: StringForm;
  /** Whether this file decodes backslash escapes in the quoted form. */
  readonly escapes: boolean;
  /** The spaces taken off each line of a block or a prompt. Otherwise 0. */
  readonly indent: number;
  /** The body of a prompt in profile 1. */
  readonly dropsBlankLines?: boolean;
  readonly value: MappedText;
  /** With its quotes or its `|`. A prompt starts after its indentation. Neither it nor a block ends in blank lines. */
  readonly site: Site;
}

export interface NumberLiteral {
  readonly kind: "number";
  /** As written, with the unit. */
  readonly text: string;
  readonly value: number;
  readonly integer: boolean;
  /** The `s` of `30s`. */
  readonly unit?: string;
  readonly site: Site;
}

export interface ListValue {
  readonly kind: "list";
  readonly style: "inline" | "dashes";
  readonly items: readonly Value[];
  readonly site: Site;
}

/** `{ … }` on one line, or the braces of `with { … }`. The site runs from brace to brace. */
export interface MapValue {
  readonly kind: "map";
  readonly entries: readonly Property[];
  readonly site: Site;
}

export type Value = Word | StringLiteral | NumberLiteral | ListValue | MapValue;

export interface Key {
  /** Decoded, if it is quoted. */
  readonly text: string;
  readonly quoted: boolean;
  readonly site: Site;
}

/** `[enum: "a", "b"]` or `[matching: "…"]` after a type. */
export interface Constraint {
  readonly keyword: Word;
  readonly values: readonly Value[];
  readonly site: Site;
}

/** Any `key: …` line or map entry: a property, var, field or mapping. A node's `with { … }` has the key `with`. */
export interface Property {
  readonly kind: "property";
  readonly key: Key;
  /** What follows the colon: for a var or a field, its type. A dash list is a value too. */
  readonly value?: Value;
  readonly constraints: readonly Constraint[];
  /** What follows `=`. */
  readonly default?: Value;
  /** The indented `key: …` lines below it. */
  readonly body: readonly Property[];
  /** A syntax error lies in it, so parts may be missing. */
  readonly broken: boolean;
  /** From the key to the last token of the value or body. */
  readonly site: Site;
}

/** A clause's site runs from its keyword to its last token. */
export type Condition =
  | { readonly kind: "field"; readonly field: Word; readonly negated: boolean; readonly site: Site }
  | { readonly kind: "expression"; readonly source: StringLiteral; readonly site: Site };

export interface LoopClause {
  readonly name: Word;
  /** The word is `unbounded`. */
  readonly cap: NumberLiteral | StringLiteral | Word;
  /** The number after `unbounded`. */
  readonly fuel?: NumberLiteral;
  readonly guard?: Word;
  readonly sizedBy?: StringLiteral;
  readonly site: Site;
}

export interface ForeachClause {
  readonly name: Word;
  readonly item: Word;
  readonly collection: StringLiteral;
  readonly site: Site;
}

export interface WithClause {
  readonly map: MapValue;
  readonly site: Site;
}

/** One arrow. A chain gives one edge for each, with the clauses on the last. */
export interface Edge {
  readonly kind: "edge";
  readonly from: Word;
  readonly to: Word;
  readonly when?: Condition;
  /** The `else` keyword. */
  readonly else?: Site;
  readonly loop?: LoopClause;
  readonly foreach?: ForeachClause;
  readonly with?: WithClause;
  readonly broken: boolean;
  /** From `from` to the last clause. */
  readonly site: Site;
}

export const NODE_KINDS = [
  "agent",
  "judge",
  "router",
  "human",
  "tool",
  "compute",
  "emit",
  "wait",
  "await_answers",
  "fail",
  "subbot",
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

interface Header {
  readonly keyword: Word;
  /** A syntax error lies in it, so members may be missing: do not report what it lacks. */
  readonly broken: boolean;
  /** From the keyword to the last token of the body. For a workflow, the header line alone. */
  readonly site: Site;
}

interface Named extends Header {
  readonly name: Word;
}

export interface KeyedBlock extends Header {
  readonly kind: "vars" | "presets" | "attachments" | "secrets";
  readonly properties: readonly Property[];
}

export interface NodeDeclaration extends Named {
  readonly kind: NodeKind;
  readonly properties: readonly Property[];
}

/** A schema's properties are its fields. */
export interface SettingDeclaration extends Named {
  readonly kind: "schema" | "mcp_server" | "cursor" | "supervisor" | "contract";
  readonly properties: readonly Property[];
}

export interface PromptDeclaration extends Named {
  readonly kind: "prompt";
  readonly text: StringLiteral;
}

export interface GroupDeclaration extends Named {
  readonly kind: "group";
  readonly parameters: readonly Word[];
  readonly nodes: readonly NodeDeclaration[];
  readonly edges: readonly Edge[];
}

/** `use GROUP as NAME with { … }`. */
export interface UseDeclaration extends Named {
  readonly kind: "use";
  readonly group: Word;
  readonly with?: WithClause;
}

/** Each property and each line of edges has an anchor of its own, so an edit to one leaves the others cached. */
export interface WorkflowDeclaration extends Named {
  readonly kind: "workflow";
  readonly properties: readonly Property[];
  readonly edges: readonly Edge[];
}

export type Declaration =
  | KeyedBlock
  | NodeDeclaration
  | SettingDeclaration
  | PromptDeclaration
  | GroupDeclaration
  | UseDeclaration
  | WorkflowDeclaration;

export interface Import {
  readonly path: StringLiteral;
  readonly site: Site;
}

export interface Comment {
  /** Without its one or two `#` and at most one space. */
  readonly text: string;
  /** No code precedes it on its line. */
  readonly ownLine: boolean;
  readonly site: Site;
}

/** How a file's head says that its strings and prompts are read. */
export interface Profile {
  readonly version: 1 | 2;
  /** `dsl: 2`, or the `strict-escape` directive. */
  readonly escapes: boolean;
}

/** A fault that the text shows without `properties.json`, under the engine's code. */
export interface SyntaxFault {
  readonly code: string;
  readonly message: string;
  readonly at: Site;
  readonly remedies?: readonly Remedy[];
}

const NODE_KIND_SET: ReadonlySet<string> = new Set(NODE_KINDS);

export const isNode = (declaration: Declaration): declaration is NodeDeclaration => NODE_KIND_SET.has(declaration.kind);
