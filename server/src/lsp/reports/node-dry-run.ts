import { relative } from "pathe";
import { Position } from "vscode-languageserver";
import { dryRunNode, hasDryRun, nodeNamed } from "../../dry-run/node/dry-run-node";
import { nodeReportText } from "../../dry-run/node/text-report";
import type { NodeReport } from "../../dry-run/report";
import { sourcesOf, type ValueSources } from "../../dry-run/values/given";
import { valueNames } from "../../dry-run/values/names";
import { readValuesFile } from "../../dry-run/values/values-file";
import type { BotNode } from "../../model/graph";
import { promptsOf } from "../../model/prompts";
import { isUnreadable } from "../../model/sources";
import type { Unit } from "../../model/unit";
import { InputError } from "../../text/input-error";
import { MappedText } from "../../text/mapped-text";
import type { Site } from "../../text/site";
import { answering } from "../combined-requests";
import {
  DRY_RUN_NODE_COMMAND,
  DRY_RUN_NODE_REQUEST,
  type DryRunNodeParams,
  type DryRunNodeResult,
  VALUE_NAMES_REQUEST,
  type ValueNames,
} from "../protocol/dry-run";
import type { Feature } from "../feature";
import { placeOf, showMessage, unitAt } from "./reports";
import type { Session } from "../session";
import { fieldOf } from "../settings";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";

/** A member of a group has a lens for each use of the group, up to this many. */
const MOST_LENSES_ON_A_LINE = 5;

export const nodeDryRun: Feature = (session) => {
  session.connection.onRequest(DRY_RUN_NODE_REQUEST, (sent: unknown) =>
    answering((): DryRunNodeResult => {
      const [view, params] = [session.freshView(), readParams(sent)];
      const report = reportFor(session, view, params, (path) => view.uri(path));
      return { report, bot: view.uri(unitFor(view, params).main.path), version: view.version(pathOfUri(params.uri)) };
    }),
  );
  session.connection.onRequest(VALUE_NAMES_REQUEST, (sent: unknown) =>
    answering((): ValueNames => valueNames(unitFor(session.view(), readParams(sent, "{ uri }")))),
  );
  return {
    codeLenses(view, path) {
      const unit = view.snapshot.unitOf(path);
      const lenses = new Map<object, number>();
      return [...(unit?.nodes.values() ?? [])].flatMap((node) => {
        const { declaration, instance, name } = node;
        if (!unit || declaration.site.anchor.path !== path || !hasDryRun(node)) return [];
        const earlier = lenses.get(declaration) ?? 0;
        if (earlier >= MOST_LENSES_ON_A_LINE) return [];
        lenses.set(declaration, earlier + 1);
        const params: DryRunNodeParams = { uri: view.uri(path), node: name };
        const title = `Dry-run ${instance ? name : "this node"}`;
        const range = view.range(unit.locate(declaration.keyword.site));
        return [{ range, command: { title, command: DRY_RUN_NODE_COMMAND, arguments: [params] } }];
      });
    },
    commands: {
      [DRY_RUN_NODE_COMMAND]([sent]) {
        return showMessage(
          session,
          nodeReportText(
            reportFor(session, session.freshView(), readParams(sent), (path, unit) => relative(unit.folder, path)),
          ),
        );
      },
    },
  };
};

const NODE_FORMS = "{ uri, node } or { uri, position }";

const PARAM_TYPES = {
  uri: "string",
  node: "string",
  valuesFile: "string",
  valuesName: "string",
  fixturesFile: "string",
  fixturesName: "string",
  preset: "string",
  witness: "boolean",
  invent: "boolean",
};

/** For a field that they leave out, some clients send null, and a message to a worker keeps `undefined`. */
export function readParams<Params = DryRunNodeParams>(sent: unknown, forms = NODE_FORMS): Params {
  if (typeof fieldOf(sent, "uri") !== "string") throw new InputError(`A dry run takes ${forms}.`);
  const params = Object.fromEntries(
    Object.entries(sent as object).filter(([, value]) => value !== null && value !== undefined),
  );
  for (const [name, type] of Object.entries(PARAM_TYPES)) {
    if (name in params && typeof params[name] !== type)
      throw new InputError(`The ${name} of a dry run must be a ${type}.`);
  }
  return params as Params;
}

const unitFor = (view: View, { uri, node = "" }: DryRunNodeParams) =>
  unitAt(view, pathOfUri(uri), ({ nodes }) => nodes.has(node));

function reportFor(
  session: Session,
  view: View,
  params: DryRunNodeParams,
  nameOf: (path: string, unit: Unit) => string,
): NodeReport {
  const path = pathOfUri(params.uri);
  const unit = unitFor(view, params);
  const node = params.node === undefined ? nodeAt(view, unit, path, params.position) : nodeNamed(unit, params.node);
  return dryRunNode(unit, node, {
    ...valueSourcesOf(view, params, unit, node),
    witness: params.witness ?? false,
    checker: session.shellChecker,
    place: (location) => placeOf(view, location, nameOf(location.path, unit)),
  });
}

function nodeAt(view: View, unit: Unit, path: string, position: unknown): BotNode {
  if (!Position.is(position)) throw new InputError("A dry run needs a node's name or a position.");
  const isHere = (first: Site, last = first) => {
    if (first.anchor.path !== path) return false;
    const [start, end] = [view.range(unit.locate(first)).start, view.range(unit.locate(last)).end];
    return start.line <= position.line && position.line <= end.line;
  };
  const nodes = [...unit.nodes.values()];
  const usesPromptHere = (node: BotNode) =>
    promptsOf(unit, node).some(({ prompt }) => prompt && isHere(prompt.site, prompt.text.origin));
  const node = nodes.find(({ declaration }) => isHere(declaration.site)) ?? nodes.find(usesPromptHere);
  if (!node) throw new InputError("There is no node here. Put the cursor in a node, or in a prompt that one uses.");
  return node;
}

type ValueParams = Pick<DryRunNodeParams, "valuesFile" | "values" | "valuesName" | "preset" | "invent">;

/** The values of a request. With no node, for the workflow. */
export function valueSourcesOf(
  view: View,
  { valuesFile, values, valuesName = "values", preset, invent }: ValueParams,
  unit: Unit,
  node?: BotNode,
): ValueSources {
  const texts = [
    ...(valuesFile === undefined ? [] : [namedText(view, unit, valuesFile)]),
    ...(values === undefined ? [] : [sentText(values, valuesName)]),
  ];
  return sourcesOf(...texts.map((text) => readValuesFile(text, unit, node)), { preset, invent });
}

/** A file that a request names, under a name for errors. */
export function namedText(view: View, unit: Unit, uri: string): MappedText {
  const path = pathOfUri(uri);
  const text = view.snapshot.text(path);
  const name = relative(unit.folder, path);
  if (isUnreadable(text)) throw new InputError(`${name} ${text.reason}.`);
  return MappedText.detached(text, name);
}

/** What a request holds in place of a file. Data has no lines for an error to name. */
export const sentText = (sent: unknown, name: string): MappedText =>
  typeof sent === "string" ? MappedText.detached(sent, name) : MappedText.detached(JSON.stringify(sent));
