import { graphOf } from "../../features/graph";
import { graphText } from "../../features/graph-formats";
import { explainGrade, gradedHeadersIn, lensTitle } from "../../features/graph-strength";
import { spendOf } from "../../flow/spend";
import { excerpt } from "../../text/words";
import { InputError } from "../../text/input-error";
import { touches } from "../../text/span";
import { answering } from "../combined-requests";
import type { Feature } from "../feature";
import { GRAPH_REQUEST, type GraphParams, type GraphResult, SHOW_GRAPH_COMMAND } from "../protocol/graph";
import { placeOf, showMessage, unitAt } from "./reports";
import { fieldOf } from "../settings";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";

function graphFor(view: View, params: unknown): GraphResult {
  const uri = fieldOf(params, "uri");
  if (typeof uri !== "string") throw new InputError("A graph takes { uri }.");
  const path = pathOfUri(uri);
  const unit = unitAt(view, path);
  return {
    graph: graphOf(view.snapshot, unit, (at) => placeOf(view, at), {
      savedPaths: fieldOf(params, "savedPaths") === true,
    }),
    files: unit.files.map((file) => view.uri(file.path)),
    version: view.version(path),
  };
}

function gradesIn({ snapshot }: View, file: string) {
  const unit = snapshot.unitOf(file);
  return unit
    ? gradedHeadersIn(unit, file).map((graded) => ({ ...graded, unit, location: unit.locate(graded.header) }))
    : [];
}

function spendLens(view: View, file: string) {
  const unit = view.snapshot.unitOf(file);
  const site = unit?.workflow?.keyword.site;
  if (!unit || site?.anchor.path !== file) return [];
  const { most, by } = spendOf(unit).total;
  if (most === 0) return [];
  const title = `Model visits: ${most === Infinity ? "unbounded" : `at most ${most}`}${by.length > 0 ? ` (${excerpt(by.join(", "), 60)})` : ""}`;
  const params: GraphParams = { uri: view.uri(file) };
  return [
    { range: view.range(unit.locate(site)), command: { title, command: SHOW_GRAPH_COMMAND, arguments: [params] } },
  ];
}

export const workflowGraph: Feature = (session) => {
  session.connection.onRequest(GRAPH_REQUEST, (params: unknown) => answering(() => graphFor(session.view(), params)));
  return {
    codeLenses: (view, file) => [
      ...gradesIn(view, file).map(({ unit, graded, writer, location }) => {
        const params: GraphParams = { uri: view.uri(file), writer };
        const command = { title: lensTitle(unit, graded), command: SHOW_GRAPH_COMMAND, arguments: [params] };
        return { range: view.range(location), command };
      }),
      ...spendLens(view, file),
    ],
    hover: (view, file, offset) =>
      gradesIn(view, file)
        .filter(({ location }) => touches(location, { start: offset, end: offset }))
        .map(({ unit, graded, location }) => ({ markdown: explainGrade(unit, graded), location })),
    commands: {
      [SHOW_GRAPH_COMMAND]: ([params]) => showMessage(session, graphText(graphFor(session.view(), params).graph)),
    },
  };
};
