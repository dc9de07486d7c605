import { isTruthy } from "../../../model/evaluate/evaluate";
import { rankInScan, type BotEdge } from "../../../model/graph";
import { kindOf, type Value } from "../../../model/values/value";
import { itemsIn } from "../../values/collections";
import { capIn } from "../../values/references";
import { ABSENT, adviceOn, type Calculated, guessAmong, memberTerm, type Term } from "../terms";
import type { Gate, Test } from "../trace";
import { capTest, cross, type Decline, declineOf } from "./loops";
import { itemsOrStandIn, passageOf, type Strand } from "./strand";

export const TRUE_VALUES: readonly Value[] = [true, 1n, "x", ["x"], new Map([["x", "x"]])];
export const FALSE_VALUES: readonly Value[] = [false, 0n, "", [], new Map()];

/** A test that no choice of values can make pass. */
export const barrier = (obstacle: string): Test => ({
  term: ABSENT,
  passes: () => false,
  passing: [],
  failing: [],
  obstacle,
});

export const isOpen = ({ tests }: Gate): boolean => tests.every(({ term, passes }) => passes(term.value));

/** A collection must have more than `index` items. */
export function lengthTest(collection: Term, index: number): Test {
  const listOf = (length: number) => Array.from({ length }, (): Value => new Map());
  return {
    term: collection,
    passes: (value) => (itemsOrStandIn({ value, guess: collection.guess })?.length ?? 0) > index,
    get passing() {
      return [listOf(index + 1)];
    },
    get failing() {
      return [listOf(index)];
    },
  };
}

/** The scan of one node's edges, in file order, until a condition holds. */
class Scan {
  readonly gates: Gate[] = [];
  readonly declines: { readonly edge: BotEdge; readonly decline: Decline }[] = [];
  /** Edges after the winner get gates too, for the search, but leave no mark on the walk. */
  private isOver = false;

  constructor(
    private readonly strand: Strand,
    private readonly node: string,
  ) {
    for (const edge of strand.run.unit.outgoing(node)) {
      const gate = this.gateOf(edge);
      this.gates.push(gate);
      this.isOver ||= edge.syntax.when !== undefined && isOpen(gate);
    }
    this.gates.sort((a, b) => rankInScan(a.edge) - rankInScan(b.edge));
  }

  private gateOf(edge: BotEdge): Gate {
    const { loop, foreach } = edge.syntax;
    const tests = this.conditionOf(edge);
    const collection = passageOf(edge, "foreach");
    if (foreach && collection) {
      const term = this.strand.fill(collection);
      const where = `foreach ${foreach.name.text} (collection)`;
      if (!itemsIn(term.value)) this.noteGuess(term, where, "The collection is not a list.", foreach.collection);
      tests.push(lengthTest(term, this.strand.position(edge) + 1));
    }
    if (!loop) return { edge, tests };
    const cap = capTest(this.strand, edge, loop.name.text);
    const isTested = !this.isOver && isOpen({ edge, tests });
    const decline = isTested ? declineOf(this.strand, edge, loop, cap) : undefined;
    if (!decline) return { edge, tests: [...tests, cap] };
    this.declines.push({ edge, decline });
    const obstacle = `the loop ${loop.name.text} ${decline.words}`;
    return { edge, tests: [...tests, decline.reason === "cap" ? { ...cap, obstacle } : barrier(obstacle)] };
  }

  private conditionOf(edge: BotEdge): Test[] {
    const { when } = edge.syntax;
    const passage = passageOf(edge, "when");
    if (!when || !passage) return [];
    if (when.kind === "field") {
      const term = memberTerm(this.strand.outputs.get(this.node) ?? ABSENT, [when.field.text]);
      const wanted = !when.negated;
      const obstacle = typeof term.value === "boolean" ? undefined : `${this.node} gives no bool ${when.field.text}`;
      return [{ term, passes: (value) => value === wanted, passing: [wanted], failing: [!wanted], obstacle }];
    }
    const term = this.strand.calculate(passage);
    const { error } = term;
    const isUndecided = error && this.noteGuess(term, `when -> ${edge.to}`, error.message, when.source);
    const fallback = isUndecided === true && this.strand.run.trace.scenario.bias;
    const passes: Test["passes"] = (value) => (value === undefined ? fallback : isTruthy(value));
    const obstacle = error && `the condition of the edge to ${edge.to} fails (${error.message.replace(/\.$/, "")})`;
    return [{ term, passes, passing: TRUE_VALUES, failing: FALSE_VALUES, obstacle }];
  }

  /** True if a failure rests on a made-up value, and so decides nothing. */
  private noteGuess({ guess }: Term, where: string, failure: string, { site }: Pick<BotEdge["syntax"], "site">) {
    if (guess?.kind !== "json") return false;
    const detail = `${failure} ${adviceOn(guess)}`;
    if (!this.isOver) this.strand.run.observe({ node: this.node, kind: "inconclusive", where, detail, at: site });
    return true;
  }
}

/** Takes the edge that a node's output selects, or ends the strand if there is none. */
export function takeEdge(strand: Strand, node: string): BotEdge {
  const { trace } = strand.run;
  const scan = new Scan(strand, node);
  const { gates, declines } = scan;
  const taken = gates.find(isOpen)?.edge;
  trace.decisions.push({ node, step: trace.visits.length, gates, taken });
  for (const { edge, decline } of declines) {
    const name = edge.syntax.loop?.name.text ?? "";
    if (decline.reason === "cap") trace.loopsSpent.add(name);
    if (decline.reason === "cut") trace.loopsCutShort.add(name);
  }
  if (!taken) return stopWithNoEdge(strand, node, scan);
  if (taken.syntax.loop) checkCap(strand, taken, strand.cap(taken));
  trace.edges.push(taken);
  cross(strand, taken);
  return taken;
}

function checkCap({ run }: Strand, { from, syntax: { loop } }: BotEdge, { value, error, guess }: Calculated): void {
  if (!loop || loop.cap.kind !== "string" || capIn(value) !== undefined) return;
  const found = error?.message ?? `It is ${value === undefined || value === null ? "missing" : kindOf(value)}.`;
  const detail = `The cap of the loop ${loop.name.text} is not a whole number from 0 up. ${found}`;
  const [at, doubt] = [loop.cap.site, guess && adviceOn(guess)];
  if (guess?.kind !== "json") run.stop({ end: "death", code: "EXPRESSION_FAILED", node: from, detail, at, doubt });
  run.observe({ node: from, kind: "inconclusive", where: "cap", detail: `${detail} ${doubt}`, at });
}

function stopWithNoEdge({ run }: Strand, node: string, { gates, declines }: Scan): never {
  const isSpent = declines.some(({ decline }) => decline.reason === "cap" || decline.reason === "fuel");
  const code = isSpent ? "LOOP_EXHAUSTED" : "NO_OUTGOING_EDGE";
  const ceiling = declines.find(({ decline }) => decline.reason !== "cap");
  const { edge, decline } = ceiling ?? declines[0] ?? {};
  if (edge?.syntax.loop && decline) {
    const { name, site } = edge.syntax.loop;
    const detail = `The loop ${name.text} ${decline.words}, and no other edge leaves ${node}.`;
    // A real run would go on round the loop, and so has no code for this.
    return run.stop({
      end: ceiling ? "ceiling" : "death",
      code: decline.reason === "cut" ? undefined : code,
      node,
      detail,
      at: site,
    });
  }
  const tests = gates.flatMap((gate) => gate.tests);
  const obstacle = tests.find((test) => test.obstacle)?.obstacle;
  const guess = guessAmong(tests.map(({ term }) => term));
  const detail =
    gates.length === 0 ? `No edge leaves ${node}.` : `No edge of ${node} applies${obstacle ? `: ${obstacle}` : ""}.`;
  const at = gates[0]?.edge.syntax.when?.site;
  return run.stop({ end: "death", code, node, detail, at, doubt: guess && adviceOn(guess) });
}
