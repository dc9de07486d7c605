import { evaluate, type Evaluation } from "../../model/evaluate/evaluate";
import { type BotEdge, type BotNode, isIteration, mappingsOf } from "../../model/graph";
import { mappedKeysOf } from "../../model/inputs";
import { ownPassagesOf, type Passage, passagesOfEdge, type Scope } from "../../model/passages";
import { type Path, resolve, type Target } from "../../model/resolve";
import { fieldsAddedBy, routerModeOf } from "../../model/routers";
import { fieldOf, fieldsOf, schemaOf, type Slot, varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { conform } from "../../model/values/convert";
import { drill, isObject, type Value, type ValueList } from "../../model/values/value";
import { MISSING, type Resolved } from "../../render/rendering";
import { type MappingRendering, renderMapping } from "../../render/text";
import { expressionOf } from "../../syntax/expressions/expression";
import { linesOf, mappedTextOf, propertyOf, textAt } from "../../syntax/properties";
import { loneReference } from "../../syntax/strings/template";
import type { ValueSources } from "../values/given";
import { itemsIn, passOver } from "../values/collections";
import { Launch, type VarValue } from "../values/launch";
import {
  capIn,
  isEmptyWhenAbsent,
  iterationEdgeOf,
  literalCapOf,
  pathLookedUp,
  suppliedValue,
} from "../values/references";
import { shapeOf } from "../values/shapes";

interface Found extends VarValue {
  /** The `with` value that gave it. */
  readonly mapping?: Passage;
}

/** A value that the user could give, under `keys` in a values file. */
export interface ValueRead extends Found {
  readonly keys: readonly string[];
  readonly slot?: Slot;
}

/** How far back through mappings, routers and computes a value is followed before one is made up. */
const LONGEST_DERIVATION = 16;

/** Missing here, though a real run may well have it: no type says what to make up. */
export const UNFORESEEN: Resolved = { from: "missing", via: "only a real run knows it" };

const given = (value: Value | undefined): Resolved | undefined =>
  value === undefined ? undefined : { value, from: "given" };

const present = (resolved: Resolved): Resolved | undefined => (resolved.value === undefined ? undefined : resolved);

const passesInputOn = (node: BotNode) => node.kind === "router" && routerModeOf(node) !== "llm";

/** Answers the references of one node as if the run had just reached it, and remembers what was read. */
export class NodeValues {
  readonly launch: Launch;
  private readonly known = new Map<string, ValueRead>();
  /** The values that are being worked out. One that needs itself is missing there. */
  private readonly open = new Set<string>();

  constructor(
    readonly unit: Unit,
    readonly node: BotNode,
    readonly sources: ValueSources,
  ) {
    this.launch = new Launch(unit, sources);
  }

  get reads(): ValueRead[] {
    return [...this.known.values()];
  }

  read(...keys: string[]): ValueRead | undefined {
    return this.known.get(JSON.stringify(keys));
  }

  lookup(scope: Scope, written: Path): Resolved {
    const path = pathLookedUp(scope, written);
    if (!path) return MISSING;
    const target = resolve(this.unit, scope, path);
    const { value, from, via } = this.root(scope, path, target);
    const rest = "name" in target && target.kind !== "var" ? [] : target.rest;
    const found = drill(value, rest);
    const type = "slot" in target && rest.length === 0 ? target.slot?.type : undefined;
    if (found !== undefined) return { value: found, from, via, type };
    if (value === undefined) return { from: "missing", type, via };
    return this.sources.invent && (from === "invented" || from === "derived") ? UNFORESEEN : MISSING;
  }

  mapping(passage: Passage): MappingRendering {
    return renderMapping(passage.text, (reference) => this.lookup(passage, reference));
  }

  /** Undefined if the expression does not parse. */
  evaluation(passage: Passage): Evaluation | undefined {
    const { expression } = expressionOf(passage.text);
    return expression && evaluate(expression, (path) => this.lookup(passage, path).value);
  }

  /** The var, field or member that a path names, before any drilling. */
  private root(scope: Scope, path: Path, target: Target): Resolved {
    const [name] = path.path;
    switch (target.kind) {
      case "var":
        return name === undefined ? whole(this.unit.vars.keys(), (key) => this.variable(key)) : this.variable(name);
      case "input":
        return target.field === undefined ? this.wholeInput(target.node) : this.input(target.node, target.field);
      case "output": {
        const keys = [path.namespace, ...path.path.slice(0, target.fieldAt + 1)];
        const { artifacts, outputs } = this.sources.given;
        const own = path.namespace === "artifacts" ? drill(artifacts, keys.slice(1)) : undefined;
        if (own !== undefined) return this.remember(keys, target.slot, () => given(own));
        if (target.node) return this.output(target.node, target.field);
        if (name === undefined) return { value: outputs, from: "given" };
        return this.remember(keys, undefined, () => given(drill(outputs, keys.slice(1))));
      }
      case "supplied":
        return this.remember(["input", name ?? ""], undefined, () => {
          const launched = scope.place === "mapping" ? this.launch.payload(name ?? "") : MISSING;
          return given(this.sources.given.input.get(name ?? "")) ?? launched;
        });
      default:
        return this.supplied(scope, path);
    }
  }

  private variable(name: string): Resolved {
    return this.remember(["vars", name], varOf(this.unit, name), () => this.launch.variable(name));
  }

  wholeInput(node: BotNode): Resolved {
    const names = [
      ...(node === this.node ? this.sources.given.input.keys() : []),
      ...(node.name === this.unit.entry ? [...this.unit.vars.keys(), ...this.launch.names] : []),
      ...mappedKeysOf(this.unit, node.name),
      ...this.fieldNames(node, "input"),
    ];
    return whole(names, (name) => this.input(node, name));
  }

  private input(node: BotNode, field: string): Resolved {
    const find = () =>
      (node.name === this.unit.entry ? present(this.launch.asWritten(field)) : undefined) ?? this.mapped(node, field);
    const slot = fieldOf(this.unit, node, "input", field);
    // The input of another node is not something that a values file can give.
    if (node !== this.node) return this.guarded(["input", node.name, field], slot, find);
    return this.remember(["input", field], slot, () => given(this.sources.given.input.get(field)) ?? find());
  }

  /** From the incoming edge that was most likely taken, among those that map the field. */
  private mapped(node: BotNode, field: string): Found | undefined {
    const { given: values, invent } = this.sources;
    const hasRun = (edge: BotEdge) => values.outputs.has(edge.from);
    const isRepeating = ({ syntax }: BotEdge) =>
      Number(drill(values.loop, [syntax.loop?.name.text ?? "", "iteration"])) > 0;
    const incoming = this.unit.incoming(node.name);
    const edges = incoming.filter((edge) => mappingsOf(edge).some(({ key }) => key.text === field));
    const taken =
      edges.findLast(isRepeating) ?? edges.findLast((e) => hasRun(e) && !isIteration(e)) ?? edges.findLast(hasRun);
    const likely = edges.find((edge) => !isIteration(edge)) ?? (invent ? edges[0] : undefined);
    const edge = taken ?? (invent || !incoming.some(hasRun) ? likely : undefined);
    const text = edge && mappedTextOf(mappingsOf(edge).findLast(({ key }) => key.text === field)?.value);
    if (!edge || !text) return undefined;

    const mapping: Passage = { text, edge, place: "mapping", field: "with" };
    const { value, holes } = this.mapping(mapping);
    const lone = loneReference(text) && holes[0];
    if (lone?.from === "missing" && (invent || !taken)) return { from: "missing", via: lone.via };
    const invented = holes.find((hole) => hole.from === "invented");
    const via = `${edge.from} -> ${edge.to}${invented ? `, with ${invented.source} invented` : ""}`;
    return { value, from: "derived", via, mapping };
  }

  private output(node: BotNode, field: string | undefined): Resolved {
    const recorded = this.sources.given.outputs.get(node.name);
    if (field === undefined) {
      if (!recorded && !this.sources.invent) return MISSING;
      const names = [
        ...(isObject(recorded) ? recorded.keys() : []),
        ...this.fieldNames(node, "output"),
        ...this.workedNames(node),
      ];
      return {
        ...whole(names, (name) => this.output(node, name)),
        from: recorded ? "given" : this.workedNames(node).length > 0 ? "derived" : "invented",
      };
    }
    const slot = fieldOf(this.unit, node, "output", field);
    const follows = this.sources.invent && this.open.size < LONGEST_DERIVATION;
    const absent = this.sources.invent && !recorded && !schemaOf(this.unit, node, "output") ? UNFORESEEN : undefined;
    const find = () =>
      given(drill(recorded, [field])) ?? (follows ? this.worked(node, field, slot) : undefined) ?? absent;
    return this.remember(["outputs", node.name, field], slot, find);
  }

  private workedNames(node: BotNode): string[] {
    if (passesInputOn(node)) return [...mappedKeysOf(this.unit, node.name), ...fieldsAddedBy(node)];
    return linesOf(propertyOf(node, "expr")).map(({ key }) => key.text);
  }

  /** A field of a node whose output follows from other values. */
  private worked(node: BotNode, field: string, slot: Slot | undefined): Resolved | undefined {
    const derived = (value: Value | undefined): Resolved | undefined =>
      value === undefined || value === null ? undefined : { value, from: "derived", via: `${node.kind} ${node.name}` };
    const passages = ownPassagesOf(node);
    if (node.kind === "compute") {
      const passage = passages.findLast(({ property }) => property?.key.text === field);
      const value = passage && this.evaluation(passage)?.value;
      return derived(value === undefined ? undefined : conform(value, slot?.type ?? "json"));
    }
    if (!passesInputOn(node)) return undefined;
    if (!fieldsAddedBy(node).includes(field)) return this.input(node, field);
    const pass = passOver(this.collection(passages.find((passage) => passage.field === "over")), 0);
    return derived(pass.get(field === textAt(node, "as") ? "item" : field));
  }

  private collection(passage: Passage | undefined): ValueList {
    const value = passage && this.mapping(passage).value;
    return itemsIn(value) ?? [];
  }

  /** The whole of a path into what the engine itself supplies. */
  private supplied(scope: Scope, path: Path): Resolved {
    const edge = ["loop", "each"].includes(path.namespace) ? iterationEdgeOf(this.unit, scope, path) : undefined;
    const find = () => suppliedValue(this.unit, this.sources, scope, path) ?? (edge && this.firstPass(edge, path));
    if (path.namespace === "secrets") return find() ?? MISSING;
    const resolved = present(this.remember([path.namespace, ...path.path], undefined, find));
    const isEmpty = edge && isEmptyWhenAbsent(scope, path);
    return resolved ?? (isEmpty ? { value: "", from: "default", via: "first pass" } : MISSING);
  }

  private firstPass(edge: BotEdge, { namespace, path: [, member = "", ...rest] }: Path): Resolved {
    const passage = passagesOfEdge(edge).find(({ field }) => field === "foreach" || field === "cap");
    if (namespace === "each") {
      const value = drill(passOver(this.collection(passage), 0), [member, ...rest]);
      return { value, from: "derived", via: "first pass" };
    }
    if (member === "iteration") return { value: 0n, from: "default", via: "first pass" };
    return member === "max" ? { value: this.cap(edge, passage), from: "derived", via: "the loop's cap" } : MISSING;
  }

  private cap(edge: BotEdge, passage: Passage | undefined): Value | undefined {
    if (!passage) return capIn(literalCapOf(this.unit, edge)) ?? 0n;
    return capIn((passage.place === "expression" ? this.evaluation(passage) : this.mapping(passage))?.value);
  }

  private fieldNames(node: BotNode, side: "input" | "output"): Iterable<string> {
    const schema = schemaOf(this.unit, node, side);
    return schema ? fieldsOf(schema).keys() : [];
  }

  /** What `find` gives, or else a shape, worked out once and listed among the reads. */
  private remember(keys: readonly string[], slot: Slot | undefined, find: () => Found | undefined): Resolved {
    const id = JSON.stringify(keys);
    if (this.open.has(id)) return MISSING;
    const read = this.known.get(id) ?? { ...this.guarded(keys, slot, find), keys, slot };
    this.known.set(id, read);
    return read;
  }

  private guarded(keys: readonly string[], slot: Slot | undefined, find: () => Found | undefined): Found {
    const id = JSON.stringify(keys);
    if (this.open.has(id)) return MISSING;
    this.open.add(id);
    const found = find();
    this.open.delete(id);
    if (found?.value !== undefined) return found;
    const shape = slot && this.sources.invent ? shapeOf(this.unit, slot) : undefined;
    return shape === undefined ? { from: "missing", via: found?.via } : { value: shape, from: "invented" };
  }
}

/** An object of those of the names that have a value. */
function whole(names: Iterable<string>, read: (name: string) => Resolved): Resolved {
  const members = [...new Set(names)].map((name) => [name, read(name)] as const);
  const value = new Map(members.flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value] as const])));
  return { value, from: members.some(([, { from }]) => from === "invented") ? "invented" : "derived" };
}
