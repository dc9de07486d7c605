import { layered } from "../../dry-run/values/given";
import { Launch } from "../../dry-run/values/launch";
import { presetNames } from "../../dry-run/values/names";
import { allows } from "../../dry-run/values/shapes";
import { expressionsOf } from "../../flow/cells";
import { originsOf } from "../../flow/origins";
import { evaluate } from "../../model/evaluate/evaluate";
import { type BotEdge, type BotNode, isIteration, reachableFrom } from "../../model/graph";
import { type Passage, passagesOfEdge, type Scope } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { type Path, resolve, typeNamedBy } from "../../model/resolve";
import { type Slot, varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { json } from "../../model/values/format";
import { drill, isList, type Value } from "../../model/values/value";
import { renderMapping } from "../../render/text";
import { expressionOf, walkExpression } from "../../syntax/expressions/expression";
import { loneReference } from "../../syntax/strings/template";
import { getOrAdd } from "../../text/collections";

/** A value with which the bot may work today. */
export interface Trial {
  /** Absent if it is missing. */
  readonly value?: Value;
  /** Where it comes from, as a message names it: `the default of force`. */
  readonly origin: string;
  /** The bot's text gives it. Otherwise it is made up from the type. */
  readonly isWritten: boolean;
}

const WORD = "sample";

const ORDINARY: Readonly<Record<string, readonly Value[]>> = {
  string: [WORD],
  file: [WORD],
  int: [7n],
  float: [1.5],
  bool: [true, false],
  "string[]": [[WORD], [WORD, "other"], []],
  json: [new Map([["key", WORD]])],
  unknown: [WORD, [WORD, "other"]],
};

const MISSING: Trial = { origin: "no value, as on a path that does not set it", isWritten: false };

const written = (value: Value | undefined, origin: string): Trial[] =>
  value === undefined ? [] : [{ value, origin, isWritten: true }];

function ordinary(type = "unknown", slot?: Slot): Trial[] {
  if (slot?.values) {
    return slot.values.flatMap((word) => written(type === "string[]" ? [word] : word, `a word of ${slot.name}'s enum`));
  }
  const all = ORDINARY[type] ?? [];
  // A pattern that refuses the plain word may well take a number.
  const values = slot && type === "string" && !allows(slot, WORD) ? [...all, "7"] : all;
  return values.map((value) => ({ value, origin: "an ordinary value", isWritten: false }));
}

/** Finds the values that can reach a reference: defaults, presets, enum words, constants, and one of its type. */
export class Trials {
  private readonly known = new Map<string, readonly Trial[]>();
  private readonly launches: { readonly launch: Launch; readonly preset?: string }[];

  constructor(readonly unit: Unit) {
    this.launches = [undefined, ...presetNames(unit)].map((preset) => ({
      preset,
      launch: new Launch(unit, { given: layered(), preset, invent: false }),
    }));
  }

  of(scope: Scope, path: Path): readonly Trial[] {
    const place = path.namespace === "vars" ? [] : [scope.node?.name, scope.edge?.from, scope.edge?.to];
    const key = JSON.stringify([...place, path.namespace, path.path]);
    return getOrAdd(this.known, key, () => {
      // A value that feeds itself, round a loop, adds nothing new.
      this.known.set(key, []);
      const keyOf = ({ value }: Trial) => (value === undefined ? "" : json(value));
      const found = this.find(scope, path).toSorted((a, b) => Number(b.isWritten) - Number(a.isWritten));
      const seen = new Set<string>();
      return found.filter((trial) => !seen.has(keyOf(trial)) && seen.add(keyOf(trial)));
    });
  }

  private find(scope: Scope, path: Path): readonly Trial[] {
    const { unit } = this;
    const target = resolve(unit, scope, path);
    const within = (trials: readonly Trial[]) =>
      target.rest.length === 0
        ? trials
        : [...trials.flatMap(({ value, origin }) => written(drill(value, target.rest), origin)), ...ordinary()];
    if (target.kind === "var" && target.name) return within(this.ofVar(target.name));
    if (target.kind === "input" && target.field) return within(this.ofInput(target.node, target.field, target.slot));
    if (target.kind === "output" && target.node && target.field) {
      const reader = scope.edge?.from ?? scope.node?.name;
      const absent = reader === undefined || this.hasRunBefore(target.node.name, reader) ? [] : [MISSING];
      return [...within(this.ofOutput(target.node, target.field, target.slot)), ...absent];
    }
    const type =
      typeNamedBy(unit, scope, path) ?? (/^(?:each|input|outputs|vars)$/.test(path.namespace) ? undefined : "string");
    return [...this.ofItems(scope, path), ...ordinary(type)];
  }

  private ofVar(name: string, read = (launch: Launch) => launch.variable(name)): Trial[] {
    const slot = varOf(this.unit, name);
    const given = this.launches.flatMap(({ launch, preset }) =>
      written(read(launch).value, preset === undefined ? `the default of ${name}` : `the preset ${preset}`),
    );
    return [...given, ...ordinary(slot?.type, slot)];
  }

  private ofInput(node: BotNode, field: string, slot?: Slot): Trial[] {
    const mappingsOn = (edge: BotEdge) =>
      passagesOfEdge(edge).filter((passage) => passage.field === "with" && passage.property?.key.text === field);
    const edges = this.unit.incoming(node.name);
    const isEntry = node.name === this.unit.entry;
    const launched = isEntry && this.unit.vars.has(field) ? this.ofVar(field, (launch) => launch.asWritten(field)) : [];
    const fed = [...launched, ...edges.flatMap(mappingsOn).flatMap((mapping) => this.ofMapping(mapping))];
    // A later pass of a loop keeps what the first was given.
    const lacks = !isEntry && edges.some((edge) => !isIteration(edge) && mappingsOn(edge).length === 0);
    const isOpen = fed.length === 0 || slot?.values !== undefined;
    return [...fed, ...(isOpen ? ordinary(slot?.type, slot) : []), ...(lacks ? [MISSING] : [])];
  }

  private ofMapping(mapping: Passage): readonly Trial[] {
    const lone = loneReference(mapping.text);
    if (lone) return this.of(mapping, lone);
    return this.varied(
      mapping,
      (valueOf) => renderMapping(mapping.text, (read) => ({ value: valueOf(read), from: "given" })).value,
    );
  }

  private ofOutput(node: BotNode, field: string, slot?: Slot): readonly Trial[] {
    const passage = node.kind === "compute" ? expressionsOf(node).get(field) : undefined;
    const tree = passage && expressionOf(passage.text).expression;
    if (passage && tree) {
      const constants = [...walkExpression(tree)].flatMap((part) =>
        part.kind === "literal" && typeof part.value === "string" && (slot?.type ?? "string") === "string"
          ? written(part.value, `a constant in ${node.name}`)
          : [],
      );
      const results = this.varied(passage, (valueOf) => evaluate(tree, valueOf).value);
      return [...results, ...constants, ...(slot || results.length === 0 ? ordinary(slot?.type, slot) : [])];
    }
    if (node.kind !== "router") return ordinary(slot?.type, slot);
    const passedOn = this.ofInput(node, field, slot).filter((trial) => trial !== MISSING);
    return [
      ...passedOn,
      ...this.ofItems({ node, place: "mapping", field: "with" }, { namespace: "outputs", path: [node.name, field] }),
    ];
  }

  /** The elements of the lists that a loop or a fan-out may go through. */
  private ofItems(scope: Scope, path: Path): Trial[] {
    return originsOf(this.unit, scope, path)
      .flatMap((origin) => (origin.kind === "var" && origin.name ? this.ofVar(origin.name) : []))
      .flatMap(({ value, origin, isWritten }) =>
        isWritten && isList(value) ? value.flatMap((item) => written(item, origin)) : [],
      );
  }

  /** The results of a passage, with each value of each thing that it reads, and the first value of the others. */
  private varied(passage: Passage, work: (valueOf: (path: Path) => Value | undefined) => Value | undefined): Trial[] {
    const first = (path: Path) => this.of(passage, path)[0]?.value;
    const isSame = (a: Path, b: Path) => a.namespace === b.namespace && a.path.join(".") === b.path.join(".");
    const others = readsOf(passage).flatMap((read) =>
      this.of(passage, read)
        .slice(1, MOST_VARIED)
        .map((trial) => work((path) => (isSame(path, read) ? trial.value : first(path)))),
    );
    const origin = `what is passed as ${passage.property?.key.text}`;
    return [work(first), ...others].flatMap((value) => written(value, origin));
  }

  private hasRunBefore(producer: string, reader: string): boolean {
    const { unit } = this;
    if (producer === reader || unit.entry === undefined) return true;
    const next = (name: string) => (name === producer ? [] : unit.outgoing(name).map(({ to }) => to));
    return !reachableFrom([unit.entry], next).has(reader);
  }
}

/** Keeps a chain of mappings that each join several values from multiplying them without end. */
const MOST_VARIED = 200;
