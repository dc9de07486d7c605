import type { BotEdge, BotNode } from "../../../model/graph";
import { ownPassagesOf } from "../../../model/passages";
import { routerModeOf } from "../../../model/routers";
import { plain } from "../../../model/values/format";
import { isList, kindOf, type Value, type ValueList } from "../../../model/values/value";
import { propertyOf, textAt } from "../../../syntax/properties";
import { itemsIn } from "../../values/collections";
import { ABSENT, adviceOn, memberTerm, objectTerm, type Term } from "../terms";
import type { Decision, Gate, Test } from "../trace";
import { dependenciesOf } from "./dependencies";
import { barrier, isOpen, lengthTest } from "./routing";
import { itemOf, itemsOrStandIn, type Strand } from "./strand";

// Where the routers that do not test conditions go.

export interface BranchPlan {
  readonly id: string;
  readonly edge: BotEdge;
  /** The router's output as this branch sees it, if that differs. */
  readonly routerOutput?: Term;
  /** The branches that must have succeeded. They come earlier. */
  readonly needs?: readonly string[];
}

function decide({ run: { trace } }: Strand, { name }: BotNode, decision: Omit<Decision, "node" | "step">): void {
  trace.decisions.push({ ...decision, node: name, step: trace.visits.length });
}

function takeFirstOpen(strand: Strand, router: BotNode, gates: readonly Gate[], failure: string): BotEdge {
  const taken = gates.find(isOpen)?.edge;
  decide(strand, router, { gates, taken });
  if (!taken) return strand.run.stop({ end: "death", code: "EXECUTION_FAILED", node: router.name, detail: failure });
  strand.run.trace.edges.push(taken);
  return taken;
}

export function takeTurn(strand: Strand, router: BotNode): BotEdge {
  const { unit, turns } = strand.run;
  const edges = unit.outgoing(router.name).filter(({ syntax }) => !syntax.when);
  const turn = turns.get(router.name) ?? 0;
  turns.set(router.name, turn + 1);
  const waiting = barrier(`${router.name} is not visited often enough for its turn to come`);
  const gates = edges.map((edge, index) => ({ edge, tests: index === turn % edges.length ? [] : [waiting] }));
  const taken = takeFirstOpen(strand, router, gates, `${router.name} has no edge to take turns with.`);
  for (const { to } of edges) if (to !== taken.to) strand.outputs.delete(to);
  return taken;
}

function routeGates(strand: Strand, router: BotNode, field: string, testFor: (to: string) => Omit<Test, "term">) {
  const term = memberTerm(strand.outputs.get(router.name) ?? ABSENT, [field]);
  const gates = strand.run.unit.outgoing(router.name).map((edge) => ({ edge, tests: [{ term, ...testFor(edge.to) }] }));
  return { gates, selected: term.value ?? null };
}

export function takeRoute(strand: Strand, router: BotNode): BotEdge {
  const { gates, selected } = routeGates(strand, router, "selected_route", (to) => ({
    passes: (value) => value === to,
    passing: [to],
    failing: [],
  }));
  return takeFirstOpen(strand, router, gates, `${router.name} selects ${plain(selected)}, which is not a target.`);
}

/** The branches of a router that fans out, in the order in which they are walked. */
export function branchPlans(strand: Strand, router: BotNode): BranchPlan[] {
  const mode = routerModeOf(router);
  if (mode === "fan_out_each") return itemPlans(strand, router);
  const edges = mode === "llm" ? selectedEdges(strand, router) : strand.run.unit.outgoing(router.name);
  return edges.map((edge) => ({ id: `branch_${router.name}_${edge.to}`, edge }));
}

function selectedEdges(strand: Strand, router: BotNode): BotEdge[] {
  const { gates, selected } = routeGates(strand, router, "selected_routes", (to) => ({
    passes: (value) => isList(value) && value.includes(to),
    passing: [[to]],
    failing: [],
  }));
  decide(strand, router, { gates, fansOut: true });
  const edges = gates.filter(isOpen).map(({ edge }) => edge);
  const targets = new Set<Value>(edges.map(({ to }) => to));
  if (isList(selected) && selected.length > 0 && selected.every((route) => targets.has(route))) return edges;
  const detail = `${router.name} selects ${plain(selected)}, which is not a list of its targets.`;
  return strand.run.stop({ end: "death", code: "EXECUTION_FAILED", node: router.name, detail });
}

function itemPlans(strand: Strand, router: BotNode): BranchPlan[] {
  const { run, outputs } = strand;
  const output = outputs.get(router.name) ?? ABSENT;
  const [edge] = run.unit.outgoing(router.name);
  const over = ownPassagesOf(router).find(({ field }) => field === "over");
  const collection = over ? strand.fill(over, output) : ABSENT;
  decide(strand, router, { gates: edge ? [{ edge, tests: [lengthTest(collection, 0)] }] : [], fansOut: true });
  const items = itemsOf(strand, router, collection);
  const count: [string, Term] = ["count", { value: BigInt(items.length) }];
  const adding = (...members: [string, Term][]) => objectTerm(new Map([...(output.members ?? []), ...members]));
  outputs.set(router.name, adding(count));
  if (!edge) return [];

  const idOf = (index: number) => `branch_${router.name}_${index}`;
  return orderOf(strand, router, collection, items).map(({ index, needs }) => {
    const item = itemOf(collection, index);
    const named: [string, Term] = [textAt(router, "as") ?? "item", item];
    const routerOutput = adding(named, ["item", item], ["index", { value: BigInt(index) }], count);
    return { id: idOf(index), edge, routerOutput, needs: needs.map(idOf) };
  });
}

/** Ends the walk, unless the fault rests on a made-up value. */
function refuse({ run }: Strand, router: BotNode, key: string, { guess }: Term, detail: string): void {
  const at = propertyOf(router, key)?.value?.site ?? router.declaration.name.site;
  const [node, doubt] = [router.name, guess && adviceOn(guess)];
  if (guess?.kind !== "json") run.stop({ end: "death", code: "EXECUTION_FAILED", node, detail, at, doubt });
  run.observe({ node, kind: "inconclusive", where: "collection", detail: `${detail} ${doubt}`, at });
}

function itemsOf(strand: Strand, router: BotNode, collection: Term): ValueList {
  if (!itemsIn(collection.value)) {
    const detail = `${router.name} fans out over ${kindOf(collection.value ?? null)}, which is not a list.`;
    refuse(strand, router, "over", collection, detail);
  }
  return itemsOrStandIn(collection) ?? [];
}

function orderOf(strand: Strand, router: BotNode, collection: Term, items: ValueList) {
  const key = textAt(router, "key");
  const order = key === undefined ? undefined : dependenciesOf(items, key, textAt(router, "depends_on"));
  if (typeof order === "object") return order;
  if (order) refuse(strand, router, "key", collection, `${router.name} cannot order its items: ${order}.`);
  return items.map((_, index) => ({ index, needs: [] }));
}
