import { query } from "../../../incremental/query";
import { countsAgainstBudget } from "../../../model/budget";
import { type BotNode, writtenSignatureOf } from "../../../model/graph";
import { ownPassagesOf, passagesOfNode } from "../../../model/passages";
import { readsOf } from "../../../model/reads";
import { routerModeOf, spawnsBranches } from "../../../model/routers";
import type { Unit } from "../../../model/unit";
import { textOrJson } from "../../../model/values/format";
import { linesOf, propertyOf, textAt } from "../../../syntax/properties";
import { excerpt } from "../../../text/words";
import type { Allowance, Steps } from "../limits";
import { ABSENT, objectTerm, type Term } from "../terms";
import { type WalkedBot, type Scenario, Trace, type Walk } from "../trace";
import { answerOf, routeAnswerOf } from "./answers";
import { computeOutput } from "./compute";
import { fanOut } from "./fan-out";
import { type Arrival, arrivalBy, inputOf } from "./inputs";
import { takeRoute, takeTurn } from "./routers";
import { takeEdge } from "./routing";
import { Run, Stop } from "./run";
import { Strand } from "./strand";
import { subbotOutput } from "./subbots";

/** Walks a workflow once, as the engine would. Nothing is rendered or checked here: that is done from the trace. */
export function* walk(program: WalkedBot, scenario: Scenario, steps: Allowance): Steps<Walk> {
  const trace = new Trace(program, scenario);
  const run = new Run(trace, steps);
  try {
    yield* follow(new Strand(run), { node: program.unit.entry ?? "", by: [] });
    return { trace, ending: run.ending({ end: "finished", node: "done", detail: "It reaches done." }) };
  } catch (stop) {
    if (stop instanceof Stop) return { trace, ending: stop.ending };
    throw stop;
  }
}

const readsIn = query((unit: Unit, node: BotNode) => passagesOfNode(unit, node).flatMap(readsOf));

function* follow(strand: Strand, start: Arrival, until?: string): Steps<Arrival | undefined> {
  const { run } = strand;
  let arrival: Arrival | undefined = start;
  while (arrival && arrival.node !== until) {
    yield;
    const { node: name, by }: Arrival = arrival;
    const node = run.unit.nodes.get(name);
    const input = node ? inputOf(strand, arrival) : ABSENT;
    const reads = (node ? readsIn(run.unit, node) : []).map(
      (read) => [read, strand.lookup(read.passage, read, input)] as const,
    );
    run.charge(name, input, 1);
    run.trace.visits.push({ node: name, after: by[0]?.from, input, reads: new Map(reads) });
    if (name === "done") return undefined;
    if (!node || node.kind === "fail") return stopAtFailure(strand, arrival, node);

    if (strand.isBranch || countsAgainstBudget(writtenSignatureOf(node))) run.count(name);
    const output = yield* outputOf(strand, node, input);
    run.charge(name, output, 0);
    strand.outputs.set(name, output);
    run.trace.outputs.set(name, output);
    const artifact = textAt(node, "publish");
    if (artifact !== undefined) strand.artifacts.set(artifact, output);
    arrival = yield* leave(strand, node);
  }
  return arrival;
}

function stopAtFailure(strand: Strand, { node: name, by: [edge] }: Arrival, node: BotNode | undefined): never {
  const { run } = strand;
  const at = node ? undefined : edge?.syntax.to.site;
  if (!node && name !== "fail") {
    return run.stop({ end: "death", code: "NODE_NOT_FOUND", node: name, detail: `There is no node "${name}".`, at });
  }
  const passage = node && ownPassagesOf(node).find(({ field }) => field === "message");
  const message = passage ? `: ${excerpt(textOrJson(strand.fill(passage).value ?? ""), 200)}` : ".";
  const code = textAt(node, "code") ?? "FAIL_NODE";
  return run.stop({ end: "deliberate", code, node: name, detail: `It reaches ${name}${message}`, at });
}

function* outputOf(strand: Strand, node: BotNode, input: Term): Steps<Term> {
  const { run } = strand;
  const event = textAt(node, "event") ?? "";
  switch (node.kind) {
    case "compute":
      return computeOutput(strand, node, input);
    case "router":
      return routerModeOf(node) === "llm" ? routeAnswerOf(run, node) : input;
    case "emit": {
      const payload = objectTerm(new Map(strand.mappings(linesOf(propertyOf(node, "with")), { node })));
      run.events.set(event, payload);
      return payload;
    }
    case "wait":
      return run.events.get(event) ?? unanswered(node);
    case "await_answers":
      return unanswered(node, new Map([["answers", []]]));
    case "subbot":
      return yield* subbotOutput(strand, node, walk);
    default:
      return answerOf(run, node);
  }
}

/** What a node that waits on the world gives when nothing has come. */
const unanswered = ({ name }: BotNode, value: Term["value"] = new Map()): Term => ({
  value,
  guess: { kind: "undeclared", name: `outputs.${name}` },
});

/** In a branch every router tests conditions: fan-outs do not nest. */
function* leave(strand: Strand, node: BotNode): Steps<Arrival | undefined> {
  const mode = strand.isBranch ? undefined : routerModeOf(node);
  if (mode && spawnsBranches(node)) return yield* fanOut(strand, node, follow);
  if (mode === "round_robin") return arrivalBy(takeTurn(strand, node));
  return arrivalBy(mode === "llm" ? takeRoute(strand, node) : takeEdge(strand, node.name));
}
