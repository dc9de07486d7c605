import { query } from "../../incremental/query";
import { isEndNode } from "../../model/graph";
import { foreachesOf } from "../../model/loops";
import { fieldsOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { GroupDeclaration } from "../../syntax/ast";
import { textAt } from "../../syntax/properties";
import type { Namespace } from "../../syntax/strings/template";
import { getOrAdd } from "../../text/collections";
import { nameOfNode, nodeAtStart, writtenEdges, type WrittenNode, writtenNodes, type WrittenScope } from "./scopes";
import type { BotSymbol, SymbolKind } from "./symbol";

export type Side = "input" | "output";

/** A node's input or output. */
export interface Payload extends WrittenNode {
  readonly side: Side;
}

/** What a path names before it reaches a field. */
export interface PathHead {
  /** One for each of the first parts of the path. A word of the engine has none. */
  readonly symbols: readonly (BotSymbol | undefined)[];
  /** The next part is a field of each of these. */
  readonly payloads: readonly Payload[];
}

/** A router passes its input on. */
export const sideKept = ({ node, side }: Payload): Side => (node.kind === "router" ? "input" : side);

export function fieldSymbol(unit: Unit, payload: Payload, name: string): BotSymbol {
  const side = sideKept(payload);
  const schema = unit.schemas.get(textAt(payload.node, side) ?? "");
  if (schema && fieldsOf(schema).has(name)) return { kind: "field", name, owner: schema.name.text };
  return { kind: `${side}-key`, name, owner: nameOfNode(payload) };
}

/** The entry's input starts as the bot's vars. */
export const holdsVars = (unit: Unit, payload: Payload): boolean =>
  sideKept(payload) === "input" && unit.nodes.get(unit.entry ?? "")?.declaration === payload.node;

export function payloadsOf(unit: Unit, inside: GroupDeclaration | undefined, name: string, side: Side): Payload[] {
  const { node, group } = nodeAtStart(unit, inside, name.split("."));
  return node ? [{ node, group, side }] : [];
}

/** A path that starts with the name of a node. */
export function nodeHead(unit: Unit, inside: GroupDeclaration | undefined, path: readonly string[]): PathHead {
  const { node, group, isPrefixed } = nodeAtStart(unit, inside, path);
  const [first = "", second = ""] = path;
  const named = (name: string): BotSymbol => ({ kind: "node", name, owner: group?.name.text });
  const payloads: Payload[] = node ? [{ node, group, side: "output" }] : [];
  if (isPrefixed) return { symbols: [{ kind: "prefix", name: first }, group && named(second)], payloads };
  return { symbols: [isEndNode(first) ? undefined : named(first)], payloads };
}

const publishedOutputs = query((unit: Unit) => {
  const outputs = new Map<string | undefined, Payload[]>();
  for (const written of writtenNodes(unit)) {
    getOrAdd(outputs, textAt(written.node, "publish"), () => []).push({ ...written, side: "output" });
  }
  return outputs;
});

/** A loop's `previous_output` is that of the node which its edge leaves. */
const loopedOutputs = query((unit: Unit) => {
  const outputs = new Map<string, Payload[]>();
  for (const { edge, group } of writtenEdges(unit)) {
    if (!edge.loop) continue;
    getOrAdd(outputs, edge.loop.name.text, () => []).push(...payloadsOf(unit, group, edge.from.text, "output"));
  }
  return outputs;
});

function inputsIn(unit: Unit, { node, group, edge, place, field }: WrittenScope): Payload[] {
  if (edge) return payloadsOf(unit, group, edge.from.text, "output");
  return node && place !== "mapping" && field !== "interaction_prompt" ? [{ node, group, side: "input" }] : [];
}

const PLAIN_KINDS = { vars: "var", secrets: "secret", attachments: "attachment" } as const;

export function headOf(unit: Unit, scope: WrittenScope, namespace: Namespace, path: readonly string[]): PathHead {
  const [name = "", member] = path;
  const named = (kind: SymbolKind): BotSymbol => ({ kind, name });
  switch (namespace) {
    case "run":
      return { symbols: [], payloads: [] };
    case "input":
      // In a node's own `with` or `message`, the input is what the bot was launched with.
      if (scope.node && scope.place === "mapping") return { symbols: [named("var")], payloads: [] };
      return { symbols: [], payloads: inputsIn(unit, scope) };
    case "outputs":
      return nodeHead(unit, scope.group, path);
    case "artifacts":
      return { symbols: [named("artifact")], payloads: publishedOutputs(unit).get(name) ?? [] };
    case "loop": {
      const keepsOutput = member === undefined || member === "previous_output";
      return { symbols: [named("loop"), undefined], payloads: (keepsOutput && loopedOutputs(unit).get(name)) || [] };
    }
    case "each": {
      // Each use of a group has a foreach of its own, called `PREFIX.NAME`.
      const isPrefixed = member !== undefined && foreachesOf(unit).has(`${name}.${member}`);
      return {
        symbols: isPrefixed ? [named("prefix"), { kind: "foreach", name: member }] : [named("foreach")],
        payloads: [],
      };
    }
    default:
      return { symbols: [named(PLAIN_KINDS[namespace])], payloads: [] };
  }
}

/** What the part of a path at an index names. What lies inside a field is data, with no symbol. */
export function symbolsOfPart(unit: Unit, { symbols, payloads }: PathHead, index: number, name: string): BotSymbol[] {
  if (index !== symbols.length) return symbols[index] ? [symbols[index]] : [];
  return payloads.flatMap((payload): BotSymbol[] => {
    const field = fieldSymbol(unit, payload, name);
    return holdsVars(unit, payload) && unit.vars.has(name) ? [field, { kind: "var", name }] : [field];
  });
}
