import type { BotEdge } from "../../../model/graph";
import { edgesOfIteration } from "../../../model/loops";
import { type Passage, passagesOfEdge, type Scope } from "../../../model/passages";
import { readsOf } from "../../../model/reads";
import { nodeNamedBy, type Path } from "../../../model/resolve";
import type { Value } from "../../../model/values/value";
import { renderMapping } from "../../../render/text";
import type { Property } from "../../../syntax/ast";
import { expressionOf } from "../../../syntax/expressions/expression";
import { textOf } from "../../../syntax/properties";
import { loneReference } from "../../../syntax/strings/template";
import { itemsIn, passOver } from "../../values/collections";
import {
  capIn,
  isEmptyWhenAbsent,
  iterationEdgeOf,
  literalCapOf,
  pathLookedUp,
  suppliedValue,
} from "../../values/references";
import {
  ABSENT,
  type Calculated,
  calculated,
  type Guess,
  guessAmong,
  memberTerm,
  objectTerm,
  type Term,
} from "../terms";
import type { Run } from "./run";
import { fallbacksStamping } from "./stamps";

export interface LoopState {
  readonly crossings: number;
  /** The source's output at the last crossing, and at the one before, which is `previous_output`. */
  readonly latest?: Term;
  readonly previous?: Term;
  /** The source's output at the last test, and at how many tests in a row it was the same. */
  readonly stall?: { readonly output: string; readonly tests: number };
  /** The budget used, and the value of `sized_by`, when the loop was entered or last crossed. */
  readonly mark?: { readonly used: number; readonly size?: number };
}

export const passageOf = (edge: BotEdge, field: string): Passage | undefined =>
  passagesOfEdge(edge).find((passage) => passage.field === field);

/** What a real run adds to a node's output, and a dry run lacks. */
const isRunField = (field: string) => field === "history" || field.startsWith("_");

/** The trunk or one branch: what it has produced, and what references mean in it. */
export class Strand {
  constructor(
    readonly run: Run,
    readonly isBranch = false,
    readonly outputs = new Map<string, Term>(),
    readonly artifacts = new Map<string, Term>(),
    readonly loops = new Map<string, LoopState>(),
    /** The index of each `foreach`, by its edges. */
    readonly positions = new Map<readonly BotEdge[], number>(),
  ) {}

  branch(): Strand {
    const { run, outputs, artifacts, loops, positions } = this;
    return new Strand(run, true, new Map(outputs), new Map(artifacts), new Map(loops), new Map(positions));
  }

  loop(name: string): LoopState {
    return this.loops.get(name) ?? { crossings: 0 };
  }

  /** The index of an edge's `foreach`. */
  position(edge: BotEdge): number {
    return this.positions.get(edgesOfIteration(this.run.unit, edge)) ?? 0;
  }

  /** `input` is that of the node in whose text the path stands. */
  lookup(scope: Scope, written: Path, input = ABSENT): Term {
    const { run } = this;
    const { sources } = run.trace.program;
    const read = pathLookedUp(scope, written);
    if (!read) return ABSENT;
    const { path } = read;
    const [name = "", ...rest] = path;
    switch (read.namespace) {
      case "vars":
        return memberTerm(run.vars, path);
      case "input":
        if (scope.edge) return memberTerm(this.outputs.get(scope.edge.from) ?? ABSENT, path);
        return memberTerm(scope.place === "mapping" ? run.payload : input, path);
      case "outputs":
        return path.length === 0 ? objectTerm(new Map(this.outputs)) : this.output(scope, path);
      case "artifacts":
        if (path.length === 0) return objectTerm(new Map(this.artifacts));
        return memberTerm(this.artifacts.get(name) ?? { value: sources.given.artifacts.get(name) }, rest);
      case "loop":
        return this.loopMember(scope, read);
      case "each":
        return this.eachMember(scope, read);
      default:
        if (read.namespace === "run" && name === "iterations") return { value: BigInt(run.used) };
        return { value: suppliedValue(run.unit, sources, scope, read)?.value };
    }
  }

  /** An expression that does not parse has no value. */
  calculate(passage: Passage, input?: Term): Calculated {
    const { expression } = expressionOf(passage.text);
    return expression ? calculated(expression, (path) => this.lookup(passage, path, input)) : ABSENT;
  }

  /** A `with` value, a collection or a templated cap. */
  fill(passage: Passage, input?: Term): Term {
    const lone = loneReference(passage.text);
    if (lone) {
      const term = this.lookup(passage, lone, input);
      return term.value === undefined ? { ...term, value: null } : term;
    }
    const terms = readsOf(passage).map((read) => this.lookup(passage, read, input));
    if (terms.length === 0 && !passage.text.text.includes("{{")) return { value: passage.text.text };
    const { value } = renderMapping(passage.text, (reference) => ({
      value: this.lookup(passage, reference, input).value,
      from: "derived",
    }));
    return { value, guess: guessAmong(terms), parts: terms };
  }

  /** The entries of a `with`. One that is a bare number or word gives its text. */
  mappings(entries: readonly Property[], owner: Pick<Scope, "node" | "edge">): [string, Term][] {
    return entries.map(({ key, value }) => [
      key.text,
      value?.kind === "string"
        ? this.fill({ ...owner, text: value.value, place: "mapping", field: "with" })
        : { value: textOf(value) ?? null },
    ]);
  }

  /** The cap of a bounded loop, or the fuel of an unbounded one. */
  cap(edge: BotEdge): Calculated {
    const passage = passageOf(edge, "cap");
    if (passage) return passage.place === "expression" ? this.calculate(passage) : this.fill(passage);
    return { value: literalCapOf(this.run.unit, edge) };
  }

  private output(scope: Scope, path: readonly string[]): Term {
    const { node, parts } = nodeNamedBy(this.run.unit, scope, path);
    const output = node && this.outputs.get(node.name);
    const term = memberTerm(output ?? ABSENT, path.slice(parts));
    const field = path[parts] ?? "";
    if (!output || term.value !== undefined || !isRunField(field)) return term;
    const guess: Guess = { kind: "undeclared", name: ["outputs", ...path].join(".") };
    return fallbacksStamping(node, field).length > 0 ? { ...term, guess } : { guess };
  }

  private loopMember(scope: Scope, read: Path): Term {
    const [name = "", member, ...rest] = read.path;
    const edge = iterationEdgeOf(this.run.unit, scope, read);
    if (!edge) return ABSENT;
    const { crossings, previous = ABSENT } = this.loop(name);
    if (member === "iteration") return { value: BigInt(crossings) };
    if (member === "max") return { value: capIn(this.cap(edge).value) ?? 0n };
    if (member !== "previous_output") return ABSENT;
    const term = memberTerm(previous, rest);
    return isEmptyWhenAbsent(scope, read) && (term.value ?? null) === null ? { ...term, value: "" } : term;
  }

  private eachMember(scope: Scope, read: Path): Term {
    const [, member, ...rest] = read.path;
    const edge = iterationEdgeOf(this.run.unit, scope, read);
    const passage = edge && passageOf(edge, "foreach");
    if (!edge || !passage || member === undefined) return ABSENT;
    const collection = this.fill(passage);
    const index = this.position(edge);
    if (member === "item") return memberTerm(itemOf(collection, index), rest);
    return { value: passOver(itemsOrStandIn(collection) ?? [], index).get(member) };
  }
}

/** A made-up `json` that is no list stands for a list of one. */
export const itemsOrStandIn = ({ value, guess }: Term): readonly Value[] | undefined =>
  itemsIn(value) ?? (guess?.kind === "json" ? [new Map()] : undefined);

export const itemOf = (collection: Term, index: number): Term => ({
  ...memberTerm(collection, [index]),
  value: itemsOrStandIn(collection)?.[index] ?? null,
});
