import { isTruthy } from "../../../model/evaluate/evaluate";
import { type Fallback, fallbacksOf } from "../../../model/fallbacks";
import type { BotNode } from "../../../model/graph";
import type { TypeName } from "../../../model/types";
import type { Value, ValueObject } from "../../../model/values/value";
import { expressionOf } from "../../../syntax/expressions/expression";
import { MappedText } from "../../../text/mapped-text";
import { ABSENT, calculated, type Choice, chosen, memberTerm, type Term } from "../terms";
import type { Run } from "./run";

// The fields with which the engine marks an output that a fallback gave. No pass takes a fallback; the search may.

export const SKIPPED = "_skipped";
const FALLBACK_USED = "_fallback_used";

const ZEROS: Partial<Record<TypeName, Value>> = { string: "", bool: false, int: 0n, float: 0, "string[]": [] };

/** What a field holds when its node is skipped. */
export const zeroOf = (type: TypeName | undefined): Value => (type && ZEROS[type]) ?? new Map();

/** The fallbacks that would leave this field in the output. */
export const fallbacksStamping = (node: BotNode, field: string): Fallback[] =>
  fallbacksOf(node).filter(({ skips }) => field === FALLBACK_USED || (field === SKIPPED && skips));

/** Written as an expression, so that the solver also finds the vars under which a fallback's `when:` holds. */
const IF_ACTIVE = MappedText.detached("if(active, taken, absent)", "stamp");

function conditionOf(run: Run, { condition }: Fallback): Term {
  return condition ? calculated(condition, ({ path }) => memberTerm(run.vars, path)) : { value: true };
}

/** `laid` is what the scenario chose for this answer. A stamp that does not apply has no value. */
export function stampsOf(run: Run, node: BotNode, answer: Choice["answer"], laid: ValueObject): Map<string, Term> {
  const stamps = new Map<string, Term>();
  for (const name of [SKIPPED, FALLBACK_USED]) {
    const conditions = fallbacksStamping(node, name).map((fallback) => conditionOf(run, fallback));
    const active = conditions.find(({ value = false }) => isTruthy(value)) ?? conditions[0];
    const expression = active && expressionOf(IF_ACTIVE).expression;
    if (!expression) continue;
    const isTaken = isTruthy(laid.get(name) ?? false) || stamps.get(SKIPPED)?.value === true;
    const taken = chosen(isTaken || null, { answer, name });
    const terms: Record<string, Term> = { active, taken };
    const { value, recipe, depth } = calculated(expression, ({ path: [read = ""] }) => terms[read] ?? ABSENT);
    stamps.set(name, { value: value ?? undefined, recipe, depth });
  }
  return stamps;
}
