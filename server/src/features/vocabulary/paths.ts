import type { BotNode } from "../../model/graph";
import type { Scope } from "../../model/passages";
import { isPredecessor } from "../../model/reachability";
import { iterationsOf, publishersOf } from "../../model/resolve";
import { fieldOf, schemaOf, type Slot, varOf } from "../../model/types";
import { LANGUAGE } from "../../syntax/language";
import { textAt } from "../../syntax/properties";
import { inputFields, namesOf, nodesAt, nodeTerm, outputFields } from "./names";
import { nodeNamed, type Place } from "./place";
import { distinct, keyword, type Term } from "./term";

// Each segment of a `{{reference}}` or of a path in an expression.

/** Who reads a text, which decides what `input` holds and which nodes have run. */
export interface Audience {
  readonly place: Scope["place"];
  /** The nodes whose input it reads. A prompt has as many as use it. */
  readonly nodes: readonly BotNode[];
  /** On an edge, `input` is this node's output. */
  readonly source?: BotNode;
}

export const namespaceSpec = (name: string) => LANGUAGE.templates.namespaces.find((spec) => spec.name === name);

export function inputTerms({ unit }: Place, { nodes, source }: Audience): Term[] {
  return source ? outputFields(unit, source) : distinct(nodes.flatMap((node) => inputFields(unit, node)));
}

const continued = (term: Term): Term => ({ ...term, snippet: `${term.name}.`, continues: true });

/** A namespace that resolves here but holds nothing is explained, and not offered. */
export function namespaceTerms(place: Place, audience: Audience, resolving: readonly string[]): Term[] {
  return LANGUAGE.templates.namespaces.map(({ name, shape, description, references }) => {
    const isEmpty = () => name !== "input" && references !== undefined && namesOf(place, references).length === 0;
    const resolves = name === "params" ? audience.place !== "expression" : resolving.includes(name);
    const offer = resolves && (name === "outputs" || !isEmpty()) ? undefined : "never";
    return continued({ ...keyword(name, shape, description), kind: "namespace", detail: shape, offer });
  });
}

const memberTerms = (namespace: string): Term[] =>
  (namespaceSpec(namespace)?.members ?? []).map(({ name, type, description }) => ({
    ...keyword(name, `${name}: ${type}`, description),
    kind: "field",
    detail: type,
  }));

/** A node that cannot have run yet comes last: its edge may be the next thing that the author writes. */
function outputNames(place: Place, { nodes, source }: Audience, prefix: string): Term[] {
  const { unit } = place;
  const readers = source ? [source] : nodes;
  return [...nodesAt(place)].flatMap(([name, node]) => {
    if (!name.startsWith(prefix) || node.kind === "fail") return [];
    const hasRun = node === source || readers.some((reader) => isPredecessor(unit, node.name, reader.name));
    const term: Term = { ...nodeTerm(unit, node, name.slice(prefix.length)), offer: hasRun ? undefined : "last" };
    return [schemaOf(unit, node, "output") ? continued(term) : term];
  });
}

function outputTerms(place: Place, audience: Audience, path: readonly string[]): Term[] {
  const node = nodeNamed(place, path.join("."));
  if (!node) return outputNames(place, audience, path.map((part) => `${part}.`).join(""));
  const supplied = memberTerms("outputs").map((term): Term => ({ ...term, offer: "last" }));
  return distinct([...outputFields(place.unit, node), ...supplied]);
}

/** What may follow a namespace and the parts of its path so far. */
export function segmentTerms(place: Place, audience: Audience, namespace: string, path: readonly string[]): Term[] {
  const { unit } = place;
  const [name, member] = path;
  if (namespace === "outputs") return outputTerms(place, audience, path);
  if (name === undefined) {
    if (namespace === "input") return inputTerms(place, audience);
    if (namespace === "run") return memberTerms(namespace);
    const names = namesOf(place, namespaceSpec(namespace)?.references);
    return namespace === "loop" || namespace === "each" ? names.map(continued) : names;
  }
  if (namespace === "loop" && member === "previous_output" && path.length === 2) {
    return outputFields(unit, unit.nodes.get(iterationsOf(unit).loop.get(name)?.[0]?.from ?? ""));
  }
  if (member !== undefined || namespace === "run") return [];
  if (namespace === "artifacts") return outputFields(unit, publishersOf(unit).get(name)?.[0]);
  return namespace === "secrets" && textAt(unit.secrets.get(name), "as") !== "file" ? [] : memberTerms(namespace);
}

/** The var or field that a path of an expression names. */
export function slotAtPath(place: Place, { nodes, source }: Audience, segments: readonly string[]): Slot | undefined {
  const { unit } = place;
  const [head, ...rest] = segments;
  const field = segments.at(-1);
  if (head === "outputs") return fieldOf(unit, nodeNamed(place, rest.slice(0, -1).join(".")), "output", field);
  if (head === "vars") return rest.length === 1 ? varOf(unit, field) : undefined;
  if (rest.length !== Number(head === "input")) return undefined;
  return source ? fieldOf(unit, source, "output", field) : fieldOf(unit, nodes[0], "input", field);
}
