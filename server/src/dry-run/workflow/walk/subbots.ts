import { dirname } from "pathe";
import { keptContract, portsOf, producerOf } from "../../../model/contracts";
import type { BotNode } from "../../../model/graph";
import { isUnreadable, leaves } from "../../../model/sources";
import type { Unit } from "../../../model/unit";
import { subbotPath } from "../../../model/subbots";
import { linesOf, mappedTextOf, propertyOf, textAt } from "../../../syntax/properties";
import { loneReference, referencesOf } from "../../../syntax/strings/template";
import type { Value } from "../../../model/values/value";
import { layered } from "../../values/given";
import { compileErrorsOf } from "../compile-errors";
import { fixturesUnder } from "../fixtures";
import { type Allowance, CHILD_DEPTH, type Steps } from "../limits";
import type { Term } from "../terms";
import { passScenario, type WalkedBot, type Scenario, type Walk } from "../trace";
import { answerOf, type Shape, shapedAnswer, shapesOf } from "./answers";
import type { Strand } from "./strand";

export type Walker = (program: WalkedBot, scenario: Scenario, steps: Allowance) => Steps<Walk>;

/** Walks a subbot's child at its first visit, with the same bias, and gives what the parent receives. */
export function* subbotOutput(strand: Strand, node: BotNode, walker: Walker): Steps<Term> {
  const { run } = strand;
  const { trace } = run;
  const source = textAt(node, "source") ?? "";
  const known = trace.children.get(node.name);
  const child = known ? undefined : childProgram(strand, node);
  if (known) known.crossings++;
  else if (typeof child === "string") {
    const at = propertyOf(node, "source")?.value?.site ?? node.declaration.name.site;
    const detail = `${source} ${child}, so it was not dry-run.`;
    run.observe({ node: node.name, kind: "unchecked", where: "subbot", detail, at });
  } else if (child) {
    const walk = yield* walker(child, passScenario(trace.scenario.bias), run.steps);
    trace.children.set(node.name, { source, walk, step: trace.visits.length, crossings: 1 });
  }
  const walk = trace.children.get(node.name)?.walk;
  const ports = walk && portShapes(walk);
  return ports?.size ? shapedAnswer(run, node, ports) : answerOf(run, node);
}

/** The child, or why it is not read, to follow its name. */
function childProgram(strand: Strand, node: BotNode): WalkedBot | string {
  const { snapshot, unit, sources, fixtures, prefix, parents } = strand.run.trace.program;
  const path = subbotPath(node.declaration);
  if (!path?.endsWith(".bot")) return "is not a .bot file of this folder";
  const lineage = [...parents, unit.main.path];
  if (lineage.includes(path)) return "is already running";
  if (parents.length >= CHILD_DEPTH) return `is more than ${CHILD_DEPTH} subbots deep`;
  // A grandchild may lie anywhere in the first bot's folder.
  const folder = dirname(parents[0] ?? unit.main.path);
  const file = leaves(unit.sources, folder, path) ?? unit.sources.source(path);
  if (isUnreadable(file)) return file.reason;
  const child = snapshot.unitOf(path);
  if (!child?.workflow || child.main.path !== path) return "has no workflow";
  if (compileErrorsOf(snapshot, child).length > 0) return "does not compile";
  const { env, workspace } = sources.given;
  return {
    snapshot,
    unit: child,
    header: child.workflow.name.site,
    sources: { given: layered({ env, workspace, vars: knownVars(strand, node, child) }), invent: sources.invent },
    fixtures: fixturesUnder(fixtures, node.name),
    prefix: `${prefix}${node.name}/`,
    parents: lineage,
  };
}

/** The child's vars that are sure before the run: a literal, or one of the parent's own vars that is not a shape. */
function knownVars(strand: Strand, node: BotNode, child: Unit): Map<string, Value> {
  const entries = linesOf(propertyOf(node, "with")).filter(({ key, value }) => {
    const text = mappedTextOf(value);
    if (!text || !child.vars.has(key.text)) return false;
    const lone = loneReference(text);
    return lone
      ? lone.namespace === "vars" && !strand.run.shapedVars.has(lone.path[0] ?? "")
      : referencesOf(text).length === 0;
  });
  const terms = strand.mappings(entries, { node });
  return new Map(terms.flatMap(([name, { value = null, guess }]) => (value === null || guess ? [] : [[name, value]])));
}

/** The output ports of the child's contract whose producer ran. */
function portShapes({ trace: { program, scenario, visits } }: Walk): Map<string, Shape> {
  const ports = new Map<string, Shape>();
  for (const port of portsOf(keptContract(program.unit), "output")) {
    const { node, rest: [field] = [] } = producerOf(program.unit, port) ?? {};
    if (!node || !visits.some((visit) => visit.node === node.name)) continue;
    const shapes = shapesOf(program.unit, node, scenario.bias) ?? new Map<string, Shape>();
    const whole = new Map([...shapes].map(([name, { value = null }]) => [name, value]));
    const shape = field ? shapes.get(field.text) : { value: whole };
    if (shape) ports.set(port.key.text, shape);
  }
  return ports;
}
