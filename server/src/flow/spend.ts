import { query } from "../incremental/query";
import { orItsDefault } from "../model/settings";
import { branchesRunning } from "../model/branches";
import { type BotEdge, isIteration } from "../model/graph";
import { edgesOfIteration, iterationBodyOf } from "../model/loops";
import { passagesOfEdge } from "../model/passages";
import { readsOf } from "../model/reads";
import { routerModeOf } from "../model/routers";
import type { Unit } from "../model/unit";
import { textAt, textOf } from "../syntax/properties";
import { getOrAdd } from "../text/collections";
import { search } from "./routes";

// A run is a series of stretches with no loop's edge in them: one from the entry, and one after each crossing.
// A node runs at most once in each.

/** At most so many times, because of these loops or that budget. */
export interface Bound {
  readonly most: number;
  readonly by: readonly string[];
}

const ONCE: Bound = { most: 1, by: [] };
const MOST_STEPS = 2_000_000;

const unbounded = (why: string): Bound => ({ most: Infinity, by: [why] });

function combined(bounds: readonly Bound[], most: number): Bound {
  const causes = most === Infinity ? bounds.filter((bound) => bound.most === Infinity) : bounds;
  return { most, by: [...new Set(causes.flatMap(({ by }) => by))] };
}

const sum = (bounds: readonly Bound[]) =>
  combined(
    bounds,
    bounds.reduce((total, { most }) => total + most, 0),
  );

const product = (a: Bound, b: Bound) => combined([a, b], a.most === 0 || b.most === 0 ? 0 : a.most * b.most);

const countIn = (text: string | undefined) => (text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined);

export const maxIterationsOf = (unit: Unit): number | undefined =>
  countIn(textAt(unit.settings, "budget", "max_iterations")) || undefined;

/** A cap that is one var counts at that var's default. */
export function capOf(unit: Unit, edge: BotEdge): Bound {
  const { loop, foreach } = edge.syntax;
  if (!loop) return unbounded(`the list of ${foreach?.name.text}`);
  const name = loop.name.text;
  const written = countIn(loop.cap.kind === "word" ? loop.fuel?.text : textOf(loop.cap));
  if (written !== undefined) return { most: written, by: [`${name}(${written})`] };
  const passage = passagesOfEdge(edge).find(({ field }) => field === "cap");
  const [read] = passage ? readsOf(passage) : [];
  const isLoneVar = read?.namespace === "vars" && read.end - read.start === passage?.text.text.trim().length;
  const byDefault = isLoneVar ? countIn(textOf(unit.vars.get(read.path[0] ?? "")?.default)) : undefined;
  if (byDefault !== undefined)
    return { most: byDefault, by: [`${name}(${byDefault}, the default of ${read?.path[0]})`] };
  return unbounded(passage ? `${name}, whose cap is set at run time` : name);
}

function hasPlainCycle(unit: Unit): boolean {
  const waiting = new Map<string, number>();
  for (const edge of unit.edges) {
    waiting.set(edge.from, waiting.get(edge.from) ?? 0);
    if (!isIteration(edge)) waiting.set(edge.to, (waiting.get(edge.to) ?? 0) + 1);
  }
  const free = [...waiting.keys()].filter((name) => waiting.get(name) === 0);
  for (const name of free) {
    for (const { to } of unit.outgoing(name).filter((edge) => !isIteration(edge))) {
      waiting.set(to, (waiting.get(to) ?? 0) - 1);
      if (waiting.get(to) === 0) free.push(to);
    }
  }
  return free.length < waiting.size;
}

type Loop = readonly BotEdge[];

/** How often each node can run, budget aside. Undefined if there are too many loops to work it out. */
export const visitBoundsOf = query((unit: Unit): ((name: string) => Bound) | undefined => {
  const loops = [...new Set(unit.edges.filter(isIteration).map((edge) => edgesOfIteration(unit, edge)))];
  if (loops.length * unit.edges.length > MOST_STEPS) return undefined;
  if (hasPlainCycle(unit)) return () => unbounded("a cycle with no loop");
  const stretches = new Map<string, ReadonlySet<string>>();
  const stretchFrom = (start: string) =>
    getOrAdd(
      stretches,
      start,
      () => new Set([start, ...search(unit, [start], { crosses: (edge) => !isIteration(edge) }).keys()]),
    );
  const leadingTo = (names: readonly string[]) =>
    loops.filter((loop) => loop.some(({ to }) => names.some((name) => stretchFrom(to).has(name))));
  const copiesOf = (name: string): Bound => {
    const branches = branchesRunning(unit, name);
    const each = branches.find(({ router }) => routerModeOf(router) === "fan_out_each");
    return each ? unbounded(`the list of ${each.router.name}`) : { most: Math.max(1, branches.length), by: [] };
  };

  // A loop starts anew when an edge enters it from outside, and in each parallel branch.
  const restartersOf = (loop: Loop) =>
    loop.flatMap((edge) => [
      ...unit
        .incoming(edge.to)
        .flatMap(({ from, syntax }) => (syntax.loop || iterationBodyOf(unit, edge).has(from) ? [] : from)),
      ...branchesRunning(unit, edge.from).map(({ router }) => router.name),
    ]);
  const crossings = new Map<Loop, Bound>();
  const crossingsOf = (loop: Loop): Bound => {
    const known = crossings.get(loop);
    if (known) return known;
    crossings.set(loop, unbounded("loops that restart each other"));
    const caps = loop.map((edge) => product(capOf(unit, edge), copiesOf(edge.from)));
    const isParallel = loop.some(({ from }) => branchesRunning(unit, from).length > 0);
    const cap = isParallel ? sum(caps) : caps.reduce((a, b) => (b.most > a.most ? b : a));
    const bound = product(cap, sum([ONCE, ...leadingTo(restartersOf(loop)).map(crossingsOf)]));
    crossings.set(loop, bound);
    return bound;
  };
  const { entry } = unit;
  const names = new Set(unit.edges.flatMap(({ from, to }) => [from, to]));
  const bounds = new Map(
    [...names].map((name) => {
      const first = stretchFrom(entry ?? "").has(name) ? [ONCE] : [];
      return [name, product(sum([...first, ...leadingTo([name]).map(crossingsOf)]), copiesOf(name))];
    }),
  );
  return (name) => bounds.get(name) ?? { most: Number(name === entry), by: [] };
});

function withinBudget(unit: Unit, bound: Bound): Bound {
  const budget = maxIterationsOf(unit) ?? Infinity;
  return budget < bound.most ? { most: budget, by: [`max_iterations: ${budget}`] } : bound;
}

export interface Spend {
  readonly nodes: readonly (Bound & { readonly name: string; readonly model: string })[];
  readonly models: readonly (Bound & { readonly model: string })[];
  readonly total: Bound;
}

/** The most visits that the nodes which call a model can have. Subbots, retries and fallbacks are not counted. */
export const spendOf = query((unit: Unit): Spend => {
  const boundOf = visitBoundsOf(unit) ?? (() => unbounded("too many loops to count"));
  const nodes = [...unit.nodes.values()]
    .filter(
      (node) =>
        /^(?:agent|judge)$/.test(node.kind) ||
        routerModeOf(node) === "llm" ||
        (node.kind === "human" && /^llm/.test(textAt(node, "interaction") ?? "")),
    )
    .map((node) => {
      const written = textAt(node, "model") ?? textAt(node, "backend") ?? textAt(unit.settings, "default_backend");
      const model = orItsDefault(written) || "the default model";
      return { name: node.name, model, ...withinBudget(unit, boundOf(node.name)) };
    });
  const models = [...new Set(nodes.map(({ model }) => model))].map((model) => ({
    model,
    ...withinBudget(unit, sum(nodes.filter((node) => node.model === model))),
  }));
  return { nodes, models, total: withinBudget(unit, sum(nodes)) };
});
