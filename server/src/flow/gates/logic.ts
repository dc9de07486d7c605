import {
  type Atom,
  type Condition,
  ifElse,
  maybe,
  replaced,
  TooComplex,
  withinSteps,
} from "../../embedded/summary/values/conditions";
import { query } from "../../incremental/query";
import { plainSourcesOf } from "../../model/branches";
import { type BotEdge, isIteration, mappingsOf } from "../../model/graph";
import { passagesOfEdge } from "../../model/passages";
import { fieldsAddedBy, routerModeOf } from "../../model/routers";
import type { Unit } from "../../model/unit";
import type { BinaryExpression } from "../../syntax/expressions/expression";
import { getOrAdd, groupBy } from "../../text/collections";
import { expressionsOf } from "../cells";
import { joinsOf } from "../routes";
import { conditionOn, type Move, movesAlongEdges } from "./moves";
import { type Choice, type Predicate, Predicates } from "./predicates";
import { type Question, questionsFrom } from "./questions";
import { relayedVerdictsOf } from "./relayed";
import { constant, type Field, fieldTerm, memberOf, substituted, type Term, termOf, UNKNOWN } from "./terms";

/** A predicate, and when it holds after the step that sets it. */
export type Assignment = readonly [predicate: Predicate, value: Condition];

/** A workflow's conditions, followed back through computes, routers and mappings to vars and to what nodes answer. */
export interface Logic {
  readonly predicates: ReadonlyMap<Atom, Predicate>;
  /** By node. */
  readonly moves: ReadonlyMap<string, readonly Move[]>;
  /** Each edge's own `when`. */
  readonly conditions: ReadonlyMap<BotEdge, Condition>;
  /** What an edge gives its target. */
  readonly mapped: ReadonlyMap<BotEdge, readonly Assignment[]>;
  /** What a compute or a router answers. */
  readonly computed: ReadonlyMap<string, readonly Assignment[]>;
  /** What is asked of each other node, and under the empty name of the vars. */
  readonly questions: ReadonlyMap<string, readonly Question[]>;
  readonly questionAt: ReadonlyMap<Atom, Question>;
  /** For each tool, when each of its `relayedVerdictsOf` is true. */
  readonly relayed: ReadonlyMap<string, readonly Condition[]>;
  readonly choices: ReadonlyMap<BinaryExpression, Choice>;
  /** The same condition in terms of vars and answers alone, whichever way they came and however old they are. */
  expanded(condition: Condition): Condition;
}

/** Gives undefined where conditions grow past their bounds. */
export function unlessTooComplex<Result>(work: () => Result): Result | undefined {
  try {
    return withinSteps(work);
  } catch (error) {
    if (error instanceof TooComplex) return undefined;
    throw error;
  }
}

function mappedBy(unit: Unit, edge: BotEdge, name: string): Term | undefined {
  const passage = passagesOfEdge(edge).findLast(
    ({ field, property }) => field === "with" && property?.key.text === name,
  );
  if (passage) return termOf(unit, passage);
  return mappingsOf(edge).some(({ key }) => key.text === name) ? UNKNOWN : undefined;
}

/** A join is given what all its edges map, and a loop's edge adds to what the plain ones do. */
function givenBy(unit: Unit, edge: BotEdge, name: string): Term {
  const isJoin = joinsOf(unit).has(edge.to) && plainSourcesOf(unit, edge.to).size > 1;
  const own = mappedBy(unit, edge, name);
  if (own && !isJoin) return own;
  const edges = isJoin || isIteration(edge) ? unit.incoming(edge.to) : [];
  const [only, other] = edges.flatMap((one) => mappedBy(unit, one, name) ?? []);
  if (other || edge.to === unit.entry) return UNKNOWN;
  return only ?? constant(null);
}

/** Undefined for a node that answers for itself. */
function relayOf(unit: Unit, name: string): ((field: string) => Term) | undefined {
  const relay = unit.signature(name)?.relay;
  if (!relay || routerModeOf(relay) === "llm") return undefined;
  if (relay.kind === "router")
    return (field) => (fieldsAddedBy(relay).includes(field) ? UNKNOWN : fieldTerm(unit, "input", name, field));
  return (field) => {
    const passage = expressionsOf(relay).get(field);
    // Its own earlier answer is gone once the new one is there.
    const forgetOwn = (read: Field) => (read.side === "output" && read.node === name ? UNKNOWN : read);
    return passage ? substituted(termOf(unit, passage), forgetOwn) : constant(null);
  };
}

const DEEPEST_RELAY = 200;

function expander(definitions: ReadonlyMap<Atom, readonly Condition[]>): Logic["expanded"] {
  const results = new Map<Atom, Condition>();
  let depth = 0;
  const expanded = (condition: Condition): Condition => getOrAdd(wholes, condition, () => expand(condition));
  const wholes = new Map<Condition, Condition>();
  const expand = (condition: Condition): Condition =>
    replaced(condition, (atom) => {
      const values = definitions.get(atom);
      if (!values || results.has(atom)) return results.get(atom);
      // A value that comes round to itself finds this.
      results.set(atom, maybe());
      const [first, ...others] = ++depth > DEEPEST_RELAY ? [] : values.map(expand);
      depth--;
      if (first)
        results.set(
          atom,
          others.reduce((a, b) => ifElse(maybe(), a, b), first),
        );
      return results.get(atom);
    });
  return expanded;
}

function buildLogic(unit: Unit): Logic {
  const predicates = new Predicates();
  const names = [...new Set(unit.edges.flatMap(({ from, to }) => [from, to]))];
  const moves = new Map(names.map((name) => [name, movesAlongEdges(unit, predicates, name)]));
  const conditions = new Map(
    unit.edges.filter(({ syntax }) => syntax.when).map((edge) => [edge, conditionOn(unit, predicates, edge)]),
  );
  const relayed = new Map(
    [...relayedVerdictsOf(unit)].map(([name, verdicts]) => [name, verdicts.map((term) => predicates.truthOf(term))]),
  );

  const mapped = new Map<BotEdge, Assignment[]>();
  const computed = new Map<string, Assignment[]>();
  const definitions = new Map<Atom, Condition[]>();
  const answered: Predicate[] = [];
  // The map grows as definitions bring in further predicates.
  for (const [atom, predicate] of predicates.byAtom) {
    const { side, node, term } = predicate;
    const define = (assignments: Assignment[], source: (field: string) => Term) => {
      const replace = (field: Field) => (field.side === "var" ? field : memberOf(source(field.name), field.rest));
      const value = predicates.truthOf(substituted(term, replace));
      assignments.push([predicate, value]);
      getOrAdd(definitions, atom, () => []).push(value);
    };
    const relay = side === "output" ? relayOf(unit, node) : undefined;
    if (relay)
      define(
        getOrAdd(computed, node, () => []),
        relay,
      );
    else if (side !== "input") answered.push(predicate);
    for (const edge of side === "input" ? unit.incoming(node) : [])
      define(
        getOrAdd(mapped, edge, () => []),
        (field) => givenBy(unit, edge, field),
      );
  }

  const questions = new Map(
    [...groupBy(answered, ({ node }) => node)].map(([node, own]) => [node, questionsFrom(own)]),
  );
  const questionAt = new Map(
    [...questions.values()].flat().flatMap((one) => one.predicates.map(({ holds }) => [holds.atom, one] as const)),
  );
  const expanded = expander(definitions);
  // Past the bounds, it is this that fails and not a later caller.
  for (const { when } of [...moves.values()].flat()) expanded(when);
  const { byAtom, choices } = predicates;
  return { predicates: byAtom, moves, conditions, mapped, computed, questions, questionAt, relayed, choices, expanded };
}

/** Undefined for a workflow with too many conditions to follow. */
export const logicOf = query((unit: Unit): Logic | undefined => unlessTooComplex(() => buildLogic(unit)));
