import { query } from "../../incremental/query";
import { evaluate, type EvaluationError } from "../../model/evaluate/evaluate";
import type { Slot } from "../../model/types";
import { isList, isObject, type Value } from "../../model/values/value";
import { type Expression, type ExpressionPath, heightOf, pathsOf } from "../../syntax/expressions/expression";

// A walk computes with terms: values that remember what they rest on, so that the search can work backwards.

/** Something that a real run could have otherwise: a var, or what a node answers at one visit. */
export interface Choice {
  /** Absent for a var. */
  readonly answer?: { readonly node: string; readonly visit: number };
  /** The var or the field. Absent for the whole output of a node that has no schema. */
  readonly name?: string;
  readonly slot?: Slot;
  /** The values that a tool can give it, if there are only so many. */
  readonly only?: () => readonly Value[] | undefined;
}

/** A value whose form the program does not declare: a made-up `json`, or an output that no schema describes. */
export interface Guess {
  readonly kind: "json" | "undeclared";
  /** As a reference spells it. */
  readonly name: string;
}

export interface Calculation {
  readonly kind: "expression";
  readonly expression: Expression;
  /** By path. */
  readonly reads: ReadonlyMap<Expression, Term>;
}

export type Recipe =
  | { readonly kind: "choice"; readonly choice: Choice }
  | { readonly kind: "member"; readonly of: Term; readonly key: string | number }
  | Calculation;

export interface Term {
  /** Absent if it is missing, or its expression failed. */
  readonly value?: Value;
  readonly guess?: Guess;
  /** Of an object that was put together from other terms. */
  readonly members?: ReadonlyMap<string, Term>;
  /** Of a text that was filled in from other terms. */
  readonly parts?: readonly Term[];
  /** Absent if no choice can change it. */
  readonly recipe?: Recipe;
  /** How deep a reader of the recipe has to recurse. */
  readonly depth?: number;
}

/** A counter's recipe grows with each pass of its loop. Beyond this it is taken for a constant. */
const DEEPEST_RECIPE = 500;
const DEPTH_OF_A_STEP = 4;

export const ABSENT: Term = {};

export const chosen = (value: Value | undefined, choice: Choice, guess?: Guess): Term => ({
  value,
  guess,
  recipe: { kind: "choice", choice },
});

function followed(term: Term, recipe: Recipe, inputs: readonly Term[], height = 0): Term {
  const depth = inputs.reduce((most, input) => Math.max(most, input.depth ?? 0), 0) + height + DEPTH_OF_A_STEP;
  return inputs.some((input) => input.recipe) && depth <= DEEPEST_RECIPE ? { ...term, recipe, depth } : term;
}

/** A `json` guess wins, since it decides how the walk goes on. */
export const guessAmong = (terms: readonly Term[]): Guess | undefined =>
  (terms.find(({ guess }) => guess?.kind === "json") ?? terms.find(({ guess }) => guess))?.guess;

export function objectTerm(members: ReadonlyMap<string, Term>): Term {
  const value = new Map<string, Value>();
  for (const [key, member] of members) if (member.value !== undefined) value.set(key, member.value);
  return { value, members, guess: guessAmong([...members.values()]) };
}

export const memberOf = (value: Value | undefined, key: string | number): Value | undefined =>
  typeof key === "number" ? (isList(value) ? value[key] : undefined) : isObject(value) ? value.get(key) : undefined;

export function memberTerm(term: Term, path: readonly (string | number)[]): Term {
  return path.reduce<Term>((of, key) => {
    if (of.members) return of.members.get(String(key)) ?? ABSENT;
    return followed({ value: memberOf(of.value, key), guess: of.guess }, { kind: "member", of, key }, [of]);
  }, term);
}

export interface Calculated extends Term {
  readonly error?: EvaluationError;
}

const heightOfTree = query(heightOf);

export function calculated(expression: Expression, read: (path: ExpressionPath) => Term): Calculated {
  const reads = new Map<Expression, Term>(pathsOf(expression).map((path) => [path.node, read(path)]));
  const inputs = [...reads.values()];
  const result = { ...evaluate(expression, ({ node }) => reads.get(node)?.value), guess: guessAmong(inputs) };
  return followed(result, { kind: "expression", expression, reads }, inputs, heightOfTree(expression));
}

/** What would settle a guess, as a sentence. */
export function adviceOn({ kind, name }: Guess): string {
  if (kind === "undeclared") return `No schema says what ${name} holds, so only a real run or a fixture can tell.`;
  const remedy = name.startsWith("vars.") ? "Give the var a value" : "Give its node a fixture";
  return `${name} is json, and its value here is made up. ${remedy} to settle this.`;
}
