import { type Changes, valueOf } from "../dry-run/workflow/search/solver";
import type { Choice, Term } from "../dry-run/workflow/terms";
import type { Decision, Test } from "../dry-run/workflow/trace";
import { evaluate } from "../model/evaluate/evaluate";
import type { Value } from "../model/values/value";

// The vars and answers that a value or a decision rests on.

export interface Ground {
  readonly choice: Choice;
  readonly value: Value | undefined;
  /** It went into a text, or lies inside another value, so other values cannot be tried for it. */
  readonly isFixed: boolean;
}

export const spellingOf = ({ answer, name }: Choice): string =>
  answer ? ["outputs", answer.node, ...(name === undefined ? [] : [name])].join(".") : `vars.${name}`;

/** Of an expression, only the paths that its evaluation gets to. */
export function groundsOf(terms: readonly Term[]): Ground[] {
  const grounds: Ground[] = [];
  const queue = new Map(terms.map((term) => [term, false]));
  for (const [{ recipe, members, parts, value }, isFixed] of queue) {
    const add = (term: Term | undefined, fixed = isFixed) => term && queue.set(term, fixed || queue.get(term) === true);
    for (const part of [...(members?.values() ?? []), ...(parts ?? [])]) add(part, true);
    if (recipe?.kind === "choice") grounds.push({ choice: recipe.choice, value, isFixed });
    else if (recipe?.kind === "expression") {
      evaluate(recipe.expression, ({ node }) => {
        add(recipe.reads.get(node));
        return recipe.reads.get(node)?.value;
      });
    } else if (recipe) {
      const whole = recipe.of.recipe?.kind === "choice" ? recipe.of.recipe.choice : undefined;
      if (whole && whole.name === undefined)
        grounds.push({ choice: { ...whole, name: String(recipe.key) }, value, isFixed: true });
      else add(recipe.of, true);
    }
  }
  return grounds;
}

/** The tests that were made before an edge won. */
export function testsMadeAt({ gates, taken, fansOut }: Decision): Test[] {
  const last = fansOut || !taken ? gates.length : gates.findIndex(({ edge }) => edge === taken) + 1;
  return gates.slice(0, last).flatMap(({ tests }) => {
    const failed = tests.findIndex(({ term, passes }) => !passes(term.value));
    return failed < 0 ? tests : tests.slice(0, failed + 1);
  });
}

export const groundsAt = (decision: Decision): Ground[] => groundsOf(testsMadeAt(decision).map(({ term }) => term));

const MOST_TRIED = 64;

/** Those of the made-up values that decide an edge. None does if the same edge wins for every bool and word that they could be. */
export function undecidedAt(decision: Decision, isMadeUp: (choice: Choice) => boolean): Ground[] {
  const grounds = groundsAt(decision).filter(({ choice }) => isMadeUp(choice));
  let trials: Changes[] = [new Map()];
  for (const { choice, isFixed } of grounds) {
    const { type, values } = choice.slot ?? {};
    const all = type === "bool" ? [true, false] : type === "string" ? values : undefined;
    if (isFixed || !all || decision.fansOut || trials.length * all.length > MOST_TRIED) return grounds;
    trials = trials.flatMap((changes) => all.map((value) => new Map(changes).set(choice, value)));
  }
  const keepsEdge = (changes: Changes) => {
    const isOpen = (tests: readonly Test[]) => tests.every(({ term, passes }) => passes(valueOf(term, changes)));
    return decision.gates.find(({ tests }) => isOpen(tests))?.edge === decision.taken;
  };
  // Another value may make the evaluation get to a path that it did not, whose value is made up too.
  const hidden = () =>
    allChoicesIn(decision).some((choice) => isMadeUp(choice) && !grounds.some((one) => one.choice === choice));
  return grounds.length === 0 || (trials.every(keepsEdge) && !hidden()) ? [] : grounds;
}

function allChoicesIn(decision: Decision): Choice[] {
  const terms = new Set(testsMadeAt(decision).map(({ term }) => term));
  for (const { recipe } of terms) {
    if (recipe?.kind === "expression") for (const term of recipe.reads.values()) terms.add(term);
    else if (recipe?.kind === "member") terms.add(recipe.of);
  }
  return [...terms].flatMap(({ recipe }) => (recipe?.kind === "choice" ? recipe.choice : []));
}
