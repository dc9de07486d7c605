import { isEndNode } from "../../model/graph";
import { fieldsAddedBy } from "../../model/routers";
import { ENGINE_VARS } from "../../model/types";
import type { Unit } from "../../model/unit";
import { LANGUAGE, memberNamesOf } from "../../syntax/language";
import { MAX_NAME_LENGTH } from "../../syntax/limits";
import { NAMESPACES } from "../../syntax/strings/template";
import { type Refusal, refuse } from "../../text/remedy";
import { excerpt } from "../../text/words";
import { fieldSymbol, holdsVars } from "../symbols/meanings";
import { foundNamed, placeOf } from "../symbols/related-bots";
import { type BotSymbol, identityOf, nounOf, type SymbolKind } from "../symbols/symbol";
import { compiledReads } from "./compiled-reads";
import type { Subject } from "./subject";

const NAME = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;
const NEVER_END_NODES: readonly SymbolKind[] = [
  "node",
  "prefix",
  "prompt",
  "schema",
  "contract",
  "cursor",
  "supervisor",
];

function reservation({ start, occurrences, payloads }: Subject, name: string): Refusal | undefined {
  const is = (...kinds: readonly SymbolKind[]) => occurrences.some(({ symbol }) => kinds.includes(symbol.kind));
  if (isEndNode(name) && is(...NEVER_END_NODES)) {
    return refuse("reserved", `${name} is a built-in end node, so no ${nounOf(start.symbol.kind)} may have that name.`);
  }
  const isAdded = payloads.some(({ unit, node }) =>
    [...unit.nodes.values()].some((copy) => copy.declaration === node && fieldsAddedBy(copy).includes(name)),
  );
  const isEngineField = isAdded || name.startsWith("_") || memberNamesOf("outputs").includes(name);
  const isTaken =
    (is("var") && ENGINE_VARS.includes(name)) || (is("field", "input-key", "output-key") && isEngineField);
  return isTaken ? refuse("reserved", `The engine gives the name ${name} a meaning of its own here.`) : undefined;
}

function expressionProblem({ start, units, occurrences }: Subject, name: string): Refusal | undefined {
  const places = new Set(occurrences.map(({ location }) => placeOf(location)));
  const readers = units.flatMap((unit) =>
    compiledReads(unit).flatMap(({ read: { expression, pathSegments, passage } }) =>
      pathSegments.flatMap((segment, index) =>
        expression && places.has(placeOf(unit.locate(passage.text.site(segment))))
          ? { leads: expression.bare && index === 0 }
          : [],
      ),
    ),
  );
  if (start.symbol.kind === "lambda-param") readers.push({ leads: true });
  if (readers.length > 0 && (!/^\w+$/.test(name) || LANGUAGE.expression.keywords.includes(name))) {
    return refuse("illegal-name", `An expression reads ${start.symbol.name}, and cannot take ${name} as a name.`);
  }
  const isNamespace = name !== "each" && NAMESPACES.some((namespace) => namespace === name);
  if (!isNamespace || !readers.some(({ leads }) => leads)) return undefined;
  return refuse("captured", `An expression would take ${name} for the namespace of that name.`);
}

/** The symbols whose names a new name must keep clear of. */
function rivalsOf({ occurrences, payloads }: Subject, name: string): [Unit, BotSymbol][] {
  return [
    ...occurrences.flatMap(({ unit, symbol: { kind, owner, bot } }): [Unit, BotSymbol][] => {
      const startsPath = owner === undefined && (kind === "node" || kind === "prefix");
      const kinds = startsPath ? (["node", "prefix"] as const) : [kind];
      return kinds.map((rival) => [unit, { kind: rival, name, owner, bot }]);
    }),
    ...payloads.map((payload): [Unit, BotSymbol] => [payload.unit, fieldSymbol(payload.unit, payload, name)]),
    ...payloads
      .filter((payload) => holdsVars(payload.unit, payload))
      .map(({ unit }): [Unit, BotSymbol] => [unit, { kind: "var", name }]),
  ];
}

function collision(subject: Subject, name: string): Refusal | undefined {
  const rivals = new Set(rivalsOf(subject, name).map(([unit, symbol]) => identityOf(unit, symbol)));
  const taken = foundNamed(subject.related.units, name).filter(({ identity }) => rivals.has(identity));
  const rival = taken.find(({ isDefinition }) => isDefinition) ?? taken[0];
  if (rival) {
    const { kind, owner } = rival.symbol;
    const what = `${nounOf(kind)} ${name}${owner === undefined ? "" : ` of ${owner}`}`;
    return refuse(
      "collision",
      rival.isDefinition ? `The ${what} exists already.` : `The bot already refers to some other ${what}.`,
    );
  }
  const isPresetFile =
    subject.start.symbol.kind === "preset" && subject.units.some(({ bundle }) => bundle?.presets.has(name));
  return isPresetFile ? refuse("collision", `The preset ${name} exists already, as a file.`) : undefined;
}

export function problemWithName(subject: Subject, name: string): Refusal | undefined {
  if (!NAME.test(name) || [...name].length > MAX_NAME_LENGTH) {
    const rule = `A name has up to ${MAX_NAME_LENGTH} letters, digits and _, and does not start with a digit.`;
    return refuse("illegal-name", `"${excerpt(name)}" is not a name. ${rule}`);
  }
  return reservation(subject, name) ?? expressionProblem(subject, name) ?? collision(subject, name);
}
