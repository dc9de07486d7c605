import { query } from "../../incremental/query";
import type { BotNode } from "../../model/graph";
import { inNodes } from "../../model/lists";
import { bodyScope, typeNamedBy } from "../../model/resolve";
import type { Unit } from "../../model/unit";
import { type Reference, referencesOf } from "../../syntax/strings/template";
import { alikeRecords } from "../../text/alike";
import { groupBy } from "../../text/collections";
import { arrivingTypeOf, originsOf } from "../origins";
import { toolFactsOf } from "../tools/tool";
import { type Field, termAt } from "./terms";

// A tool may itself be the gate, by testing another tool's verdict: `[ {{outputs.suite.passed}} = true ] && git push`.

/** The tool is read once for each way in which they can come out. */
const MOST_RELAYED = 2;

export const spellingOf = ({ namespace, path }: Pick<Reference, "namespace" | "path">): string =>
  [namespace, ...path].join(".");

/** The bools of other tools that a tool's text holds, by their spelling. */
export const relayedInto = query((unit: Unit, node: BotNode): ReadonlyMap<string, Field> => {
  const { body } = toolFactsOf(node);
  if (!body) return new Map();
  const scope = bodyScope(body);
  const relayed = new Map(
    referencesOf(body.text).flatMap((reference) => {
      const isVerdict =
        reference.namespace !== "vars" &&
        (typeNamedBy(unit, scope, reference) ?? arrivingTypeOf(unit, scope, reference)) === "bool" &&
        originsOf(unit, scope, reference).some(({ kind }) => kind === "tool");
      const term = isVerdict ? termAt(unit, scope, reference) : undefined;
      return term?.kind === "field" ? [[spellingOf(reference), term] as const] : [];
    }),
  );
  return relayed.size > MOST_RELAYED ? new Map() : relayed;
}, alikeRecords);

const relayedInNodes = inNodes((node, unit) =>
  node.kind === "tool" ? [...relayedInto(unit, node).values()].map((field) => ({ tool: node.name, field })) : [],
);

/** By tool. */
export const relayedVerdictsOf = query(
  (unit: Unit): ReadonlyMap<string, readonly Field[]> =>
    new Map(
      [...groupBy(relayedInNodes(unit), ({ tool }) => tool)].map(([tool, all]) => [
        tool,
        all.map(({ field }) => field),
      ]),
    ),
  alikeRecords,
);
