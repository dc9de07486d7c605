import type { BotNode } from "../../../model/graph";
import { fieldsOf, schemaOf, type Slot } from "../../../model/types";
import type { Unit } from "../../../model/unit";
import { conform } from "../../../model/values/convert";
import { isObject, type Value, type ValueObject } from "../../../model/values/value";
import { isTrue } from "../../../syntax/properties";
import { getOrAdd } from "../../../text/collections";
import { shapeOf } from "../../values/shapes";
import { misfitOf } from "../fixtures";
import { chosen, type Guess, objectTerm, type Term } from "../terms";
import type { Run } from "./run";
import { settledAnswerOf, summaryIn, valuesGivenBy } from "./tool-answers";
import { SKIPPED, stampsOf, zeroOf } from "./stamps";

// What a model, a person or a tool is taken to answer.

/** A field of an answer, before the scenario is laid over it. */
export interface Shape {
  readonly slot?: Slot;
  readonly value?: Value;
}

/** A `file` is shaped as empty text, though a real one is an object. */
const GUESSES = new Map<Slot["type"], Guess["kind"]>([
  ["json", "json"],
  ["file", "undeclared"],
]);

export function shapesOf(unit: Unit, node: BotNode, bias: boolean): Map<string, Shape> | undefined {
  const schema = schemaOf(unit, node, "output");
  const shape = (slot: Slot): Shape => ({ slot, value: shapeOf(unit, slot, bias) });
  return schema && new Map([...fieldsOf(schema)].map(([name, slot]) => [name, shape(slot)]));
}

/** The node's fixture, or else a shape. */
export function answerOf(run: Run, node: BotNode): Term {
  const { trace, unit } = run;
  const { fixtures, sources } = trace.program;
  const at = node.declaration.name.site;
  const fixture = fixtures.outputs.get(node.name);
  if (fixture) {
    const misfit = trace.pinned.has(node.name) ? undefined : misfitOf(unit, node, fixture.output);
    if (misfit) run.observe({ node: node.name, kind: "fixture", detail: fixture.located(misfit), at });
    trace.pinned.add(node.name);
    return { value: fixture.output };
  }
  const shapes = sources.invent ? shapesOf(unit, node, trace.scenario.bias) : undefined;
  if (shapes && fixtures.expectedOfAll && !trace.shaped.has(node.name)) {
    const detail = `${node.name} has no fixture, so its output is a shape.`;
    run.observe({ node: node.name, kind: "no_fixture", detail, at });
  }
  if (shapes) trace.shaped.add(node.name);
  return shapedAnswer(run, node, shapes);
}

/** The true pass takes the first route, or all where there may be several. The false pass takes the last. */
export function routeAnswerOf(run: Run, router: BotNode): Term {
  const targets = run.unit.outgoing(router.name).map(({ to }) => to);
  const routes = run.trace.scenario.bias ? targets : targets.slice(-1);
  const route: [string, Shape] = isTrue(router, "multi")
    ? ["selected_routes", { value: routes }]
    : ["selected_route", { value: routes[0] ?? "" }];
  return shapedAnswer(run, router, new Map([route, ["reasoning", { value: "" }]]));
}

/** Shapes under what the scenario chose, under what the user gave. With no shapes, any field may be chosen. */
export function shapedAnswer(run: Run, answerer: BotNode, shapes?: ReadonlyMap<string, Shape>): Term {
  const [{ trace }, node] = [run, answerer.name];
  const earlier = getOrAdd(trace.answers, node, () => []);
  const answer = { node, visit: earlier.length };
  const scripted = trace.scenario.answers.get(node);
  const laid: ValueObject = scripted?.[answer.visit] ?? scripted?.at(-1) ?? new Map();
  const recorded = trace.program.sources.given.outputs.get(node);
  const given: ValueObject = isObject(recorded) ? recorded : settledAnswerOf(run, answerer);

  const valuesOf = (name: string) => {
    const summary = summaryIn(trace.program.sources.given, answerer);
    return summary && valuesGivenBy(summary, name);
  };

  const members = new Map<string, Term>();
  for (const [name, value] of laid) members.set(name, { value });
  for (const [name, { slot, value: shape }] of shapes ?? []) {
    const value = laid.get(name);
    const kept = value === undefined ? shape : (conform(value, slot?.type ?? "json") ?? value);
    const kind = GUESSES.get(slot?.type);
    const guess = kind && { kind, name: `outputs.${node}.${name}` };
    members.set(name, chosen(kept, { answer, name, slot, only: () => valuesOf(name) }, guess));
  }
  const stamps = stampsOf(run, answerer, answer, laid);
  const skip = stamps.get(SKIPPED);
  if (skip && answer.visit === 0 && !recorded) trace.skips.set(node, skip);
  for (const [name, { slot }] of (skip?.value && shapes) || []) members.set(name, { value: zeroOf(slot?.type) });
  for (const [name, stamp] of stamps) members.set(name, stamp);
  for (const [name, value] of given) members.set(name, { value });

  const output = objectTerm(members);
  if (isObject(output.value)) earlier.push(output.value);
  return shapes || recorded || given.size > 0
    ? output
    : chosen(output.value, { answer }, { kind: "undeclared", name: `outputs.${node}` });
}
