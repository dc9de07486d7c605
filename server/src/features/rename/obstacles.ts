import { basename } from "pathe";
import { toolBodiesOf } from "../../model/bodies";
import { manifestOf, manifestTextOf } from "../../model/manifest";
import { allPassages } from "../../model/passages";
import { fieldsAddedBy, routerModeOf } from "../../model/routers";
import { ENGINE_VARS } from "../../model/types";
import type { Unit } from "../../model/unit";
import { isNode } from "../../syntax/ast";
import { expressionOf } from "../../syntax/expressions/expression";
import { literalsIn } from "../../syntax/strings/literals";
import { describedLines, propertyOf, textAt } from "../../syntax/properties";
import { templateOf, type TemplatePart } from "../../syntax/strings/template";
import { frontMatterOf, yamlAt, yamlOf, type YamlScalar, type YamlValue } from "../../syntax/yaml";
import { type Refusal, refuse } from "../../text/remedy";
import { contains } from "../../text/span";
import { textsOfLine } from "../symbols/code-mentions";
import { fieldSymbol, type Payload, sideKept, symbolsOfPart } from "../symbols/meanings";
import { runsAsSubbot } from "../symbols/related-bots";
import { nameOfNode, writtenNodes } from "../symbols/scopes";
import { nounOf, type SymbolKind } from "../symbols/symbol";
import { textMentions } from "../symbols/text-mentions";
import { compiledReads } from "./compiled-reads";
import type { Subject } from "./subject";

// Why a symbol cannot be renamed, whatever the new name: some use of it is, or may be, out of sight.

type Obstacle = (subject: Subject, unit: Unit) => Refusal | undefined;

export const hasWord = (text: string, word: string): boolean => text.split(/[^\p{L}\p{Nd}_]+/u).includes(word);

const has = ({ includes, name }: Subject, unit: Unit, kind: SymbolKind) => includes(unit, { kind, name });

const NAMED_OUTSIDE: Partial<Record<SymbolKind, string>> = {
  workflow: "the engine keeps a bot's runs and memory under it",
  mcp_server: "it is part of the names of its tools, in prompts and permissions too",
  event: "something outside the bot may send it or wait for it",
  "output-port": "whoever calls the bot reads it",
  "cursor-value": "the environment may select it",
};

const unfitKind: Obstacle = ({ name, occurrences }, unit) => {
  for (const { symbol, isDefinition, location } of occurrences.filter((found) => found.unit === unit)) {
    const reason = NAMED_OUTSIDE[symbol.kind];
    if (reason) return refuse("named-outside", `The ${nounOf(symbol.kind)} ${name} keeps its name, because ${reason}.`);
    if (symbol.kind === "prompt" && isDefinition && !unit.file(location.path)) {
      return refuse("prompt-file", `The prompt ${name} has its name from the file prompts/${name}.md.`);
    }
  }
  return undefined;
};

const unreadText: Obstacle = ({ name, related }, unit) => {
  const faulty = unit.files.find(({ faults }) => faults.length > 0);
  const unread = (what: string) => refuse("syntax", `${what}, so a use of ${name} may be missed. Mend that first.`);
  if (faulty) return unread(`${basename(faulty.path)} has a syntax error`);
  if (!unit.complete || !related.complete) {
    const cause = unit.orphan
      ? "No bot imports this fragment"
      : unit.complete
        ? "The workspace is too large to search"
        : `Part of ${basename(unit.main.path)}'s program cannot be read`;
    return refuse("not-whole", `${cause}, so a use of ${name} may be missed.`);
  }
  const expressions = allPassages(unit).filter(({ place }) => place === "expression");
  if (expressions.some(({ text }) => !expressionOf(text).expression && hasWord(text.text, name))) {
    return unread("An expression does not parse");
  }
  const manifest = manifestTextOf(unit);
  const presets = [...(unit.bundle?.presets.values() ?? [])].filter((text) => frontMatterOf(text)?.kind === "fault");
  const invalid = [...presets, ...(manifest && yamlOf(manifest).kind === "fault" ? [manifest] : [])];
  const hiding = invalid.find(({ text }) => hasWord(text, name));
  return hiding && unread(`${basename(hiding.anchor.path)} is not valid YAML`);
};

const isExported = (unit: Unit) => yamlAt(manifestOf(unit), "exports", "workflows") !== undefined;

const launchInterface: Obstacle = (subject, unit) => {
  const { name } = subject;
  if (!has(subject, unit, "var")) return undefined;
  if (ENGINE_VARS.includes(name)) return refuse("engine-name", `The engine itself reads or sets the var ${name}.`);
  if (!isExported(unit)) return undefined;
  return refuse("named-outside", `The manifest exports this bot, so bots of other bundles may set ${name}.`);
};

const foundByName: Obstacle = (subject, unit) => {
  const { name } = subject;
  const secret = has(subject, unit, "secret") ? unit.secrets.get(name) : undefined;
  if (secret && !secret.value && !propertyOf(secret, "value")) {
    return refuse("named-outside", `The secret ${name} has no value, so the engine looks this name up in its store.`);
  }
  const folder = secret ? "secrets" : has(subject, unit, "attachment") ? "attachments" : undefined;
  const texts = folder
    ? [...unit.declarations.flatMap(literalsIn).map(({ value }) => value), ...allPassages(unit).map(({ text }) => text)]
    : [];
  if (!texts.some(({ text }) => text.includes(`${folder}/${name}`))) return undefined;
  return refuse("named-outside", `The bot names the file ${folder}/${name}, whose path would change.`);
};

/** Who, apart from the bot's own text, knows this field of a node by its name. */
function outsiderOf({ name, related }: Subject, unit: Unit, payload: Payload): Refusal | undefined {
  const { node } = payload;
  const title = `${node.kind} ${nameOfNode(payload)}`;
  const copies = [...unit.nodes.values()].filter(({ declaration }) => declaration === node);
  const engine = refuse("engine-name", `The engine itself reads or sets ${name} for ${title}.`);
  const isAdded = copies.some((copy) => fieldsAddedBy(copy).includes(name)) && textAt(node, "as") !== name;
  if (name.startsWith("_") || isAdded) return engine;
  if (payload.side === "input") {
    const passesInput = copies.flatMap(toolBodiesOf).some(({ namesTool }) => namesTool);
    return passesInput
      ? refuse("tool-input", `${title} hands its input to another tool, which expects ${name}.`)
      : undefined;
  }
  if (node.kind === "tool") return refuse("tool-output", `The code of ${title} prints ${name}, and would still do so.`);
  if (textAt(node, "interaction") === "review") return engine;
  const isDeclared = sideKept(payload) === "input" || fieldSymbol(unit, payload, name).kind === "field";
  if (node.kind !== "compute" && !(isDeclared && ["agent", "judge", "human", "router"].includes(node.kind))) {
    return refuse("foreign-output", `The bot's text does not decide what ${title} calls ${name}.`);
  }
  const isLast = copies.some((copy) => unit.outgoing(copy.name).some(({ to }) => to === "done"));
  if (!isLast || !(isExported(unit) || [...related.units].some((parent) => runsAsSubbot(parent, unit))))
    return undefined;
  return refuse("named-outside", `${title} ends this bot, so a parent bot may read ${name}.`);
}

const fieldOfOthers: Obstacle = (subject, unit) =>
  subject.payloads.flatMap((payload) => (payload.unit === unit && outsiderOf(subject, unit, payload)) || [])[0];

const WHOLE_NAMESPACES = new Map<string, readonly SymbolKind[]>([
  ["vars", ["var"]],
  ["outputs", ["node", "prefix"]],
  ["artifacts", ["artifact"]],
  ["loop", ["loop"]],
]);

/** A value that is taken whole carries its names along as data. A prompt only shows them. */
const takenWhole: Obstacle = (subject, unit) => {
  const { name, includes } = subject;
  for (const { read, head } of compiledReads(unit)) {
    const { namespace, path, passage } = read;
    const next = path[head.symbols.length];
    const takesNames = path.length === 0 && WHOLE_NAMESPACES.get(namespace)?.some((kind) => has(subject, unit, kind));
    const takesFields =
      (next === undefined || (next === "history" && namespace === "outputs")) &&
      symbolsOfPart(unit, head, head.symbols.length, name).some((symbol) => includes(unit, symbol));
    if (passage.place === "prompt" || !(takesNames || takesFields)) continue;
    const reader = passage.node?.name ?? (passage.edge ? `${passage.edge.from} -> ${passage.edge.to}` : "The bot");
    return refuse(
      "taken-whole",
      `${reader} takes ${[namespace, ...path].join(".")} whole, so ${name} may be read from it as data.`,
    );
  }
  return undefined;
};

const chosenByModel: Obstacle = (subject, unit) => {
  const chooses = (router: string) =>
    routerModeOf(unit.nodes.get(router)) === "llm" &&
    unit.outgoing(router).some(({ to }) => to.split(".").includes(subject.name));
  if (subject.start.symbol.kind !== "node" && subject.start.symbol.kind !== "prefix") return undefined;
  const router = [...unit.nodes.keys()].find(chooses);
  const isRead = compiledReads(unit).some(({ read }) => read.path.some((part) => /^selected_routes?$/.test(part)));
  if (router === undefined || !isRead) return undefined;
  return refuse(
    "taken-whole",
    `router ${router} gives the name ${subject.name} as its selected route, which the bot reads.`,
  );
};

/** A parameter inside a reference's braces. One inside an expression is left to the proof. */
const builtByParameter: Obstacle = ({ name }, unit) => {
  const isGiven = unit.instances.some(({ parameters }) =>
    [...parameters.values()].some((value) => hasWord(value, name)),
  );
  const nests = ({ kind, source }: TemplatePart) => kind === "malformed" && source.includes("params.");
  return isGiven && allPassages(unit).some(({ text }) => templateOf(text).some(nests))
    ? passedToGroup(name)
    : undefined;
};

export const passedToGroup = (name: string): Refusal =>
  refuse("group-parameter", `A use of a group passes ${name} as a parameter, from which the group builds a path.`);

/** These are known to stay as written. */
const NEVER_FILLED = ["description", "post_create"];

const maybeFilled: Obstacle = ({ name, includes }, unit) => {
  const nodes = writtenNodes(unit).map((scope) => ({ holder: scope.node, scope }));
  const others = unit.declarations.filter((holder) => !isNode(holder)).map((holder) => ({ holder, scope: {} }));
  for (const { holder, scope: outer } of [...nodes, ...others]) {
    for (const line of describedLines(holder)) {
      const key = line.property.key.text;
      const texts = NEVER_FILLED.includes(key) ? [] : textsOfLine(line, outer).filter(([, { place }]) => !place);
      const mentions = texts.flatMap(([text, scope]) => textMentions(text, { ...scope, place: "other" }));
      const meanings = mentions.flatMap((mention) => (mention.text === name ? mention.meaningsIn(unit) : []));
      if (meanings.some(({ symbol }) => symbol.kind !== "group-param" && includes(unit, symbol))) {
        return refuse(
          "unknown-place",
          `${key}: refers to ${name}, and it is not known whether the engine fills that in.`,
        );
      }
    }
  }
  return undefined;
};

function scalarsIn(value: YamlValue | undefined): YamlScalar[] {
  if (value?.kind === "map")
    return value.entries.flatMap((entry) => (entry.key === "kind" ? [] : scalarsIn(entry.value)));
  return value?.kind === "list" ? value.items.flatMap(scalarsIn) : value ? [value] : [];
}

/** Only part of these two sections is understood. */
const handedOver: Obstacle = ({ name, occurrences, start }, unit) => {
  const scalars = ["produces", "consumes"].flatMap((section) => scalarsIn(yamlAt(manifestOf(unit), section)));
  const isEdited = ({ site }: YamlScalar) =>
    occurrences.some((found) => found.site.anchor === site.anchor && contains(site, found.site));
  const isPrivate = ["prompt", "schema", "group", "lambda-param"].includes(start.symbol.kind);
  if (isPrivate || !scalars.some((scalar) => scalar.text === name && !isEdited(scalar))) return undefined;
  return refuse("named-outside", `The manifest names ${name} in what the bot produces or consumes.`);
};

const OBSTACLES = [
  unfitKind,
  unreadText,
  launchInterface,
  foundByName,
  fieldOfOthers,
  takenWhole,
  chosenByModel,
  builtByParameter,
  maybeFilled,
  handedOver,
];

export function obstacleTo(subject: Subject): Refusal | undefined {
  for (const obstacle of OBSTACLES) {
    for (const unit of subject.units) {
      const refusal = obstacle(subject, unit);
      if (refusal) return refusal;
    }
  }
  if (subject.occurrences.some(({ isDefinition }) => isDefinition)) return undefined;
  return refuse("undeclared", `Nothing declares the ${nounOf(subject.start.symbol.kind)} ${subject.name}.`);
}
