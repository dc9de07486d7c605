import { relative } from "pathe";
import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import type { Snapshot } from "../../analysis/snapshot";
import { dryRunWorkflow } from "../../dry-run/workflow/dry-run-workflow";
import type { Steps } from "../../dry-run/workflow/limits";
import { workflowReportText } from "../../dry-run/workflow/text-report";
import { isUnreadable } from "../../model/sources";
import { answering } from "../combined-requests";
import { namedText, readParams, sentText, valueSourcesOf } from "./node-dry-run";
import type { Feature } from "../feature";
import type { ServerHost } from "../host";
import { placeOf, showMessage, unitAt } from "./reports";
import { pathOfUri } from "../documents/uris";
import {
  DRY_RUN_WORKFLOW_COMMAND,
  DRY_RUN_WORKFLOW_REQUEST,
  type DryRunWorkflowParams,
  type DryRunWorkflowResult,
  IS_RUN_CURRENT_REQUEST,
} from "../protocol/workflow";
import { fieldOf } from "../settings";

/** How long a run works before other messages get a turn. */
const SLICE_MS = 10;

/** `check` is called after each pause, and throws to drop the work. */
async function inSlices<Result>(steps: Steps<Result>, host: ServerHost, check: () => void): Promise<Result> {
  for (;;) {
    await new Promise<void>((resume) => host.nextTurn(resume));
    check();
    for (const end = Date.now() + SLICE_MS; Date.now() < end;) {
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}

/** Tells whether the files that some bots have read are the same in a later snapshot, and no other has joined them. */
function filesRead(snapshot: Snapshot, mains: readonly string[]): (later: Snapshot) => boolean {
  const pathsIn = (files: Snapshot) => mains.flatMap((main) => files.analysesOf(main)[0]?.pathsRead ?? []);
  const textIn = (files: Snapshot, path: string) => {
    const text = files.text(path);
    return isUnreadable(text) ? undefined : text;
  };
  const texts = new Map(pathsIn(snapshot).map((path) => [path, textIn(snapshot, path)]));
  return (later) => [...texts.keys(), ...pathsIn(later)].every((path) => textIn(later, path) === texts.get(path));
}

export const workflowDryRun: Feature = (session, publisher) => {
  let latest: { readonly run: number; holdsIn(snapshot: Snapshot): boolean } | undefined;

  /** As text, places are named from the bot's folder, and there is no view that needs the values of visits. */
  async function run(sent: unknown, token: CancellationToken, form: "data" | "text"): Promise<DryRunWorkflowResult> {
    const params = readParams<DryRunWorkflowParams>(sent, "{ uri }");
    const { uri, fixtures, fixturesFile, fixturesName = "fixtures" } = params;
    const [view, path] = [session.freshView(), pathOfUri(uri)];
    const unit = unitAt(view, path);
    const fixturesInFile = () => (fixturesFile === undefined ? undefined : namedText(view, unit, fixturesFile));
    const steps = dryRunWorkflow(view.snapshot, unit, {
      sources: valueSourcesOf(view, params, unit),
      fixtures: fixtures === undefined ? fixturesInFile() : sentText(fixtures, fixturesName),
      withValues: form === "data",
      checker: session.shellChecker,
      place: (at) => placeOf(view, at, form === "data" ? view.uri(at.path) : relative(unit.folder, at.path)),
    });
    const { report, diagnostics, mains } = await inSlices(steps, session.host, () => {
      if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "It was cancelled.");
      if (view.snapshot.analysesOf(path)[0]?.holdsIn(session.workspace.snapshot())) return;
      throw new ResponseError(LSPErrorCodes.ContentModified, "The bot changed during its dry run.");
    });
    publisher.showUntilEdit(`dry-run ${unit.main.path}`, diagnostics);
    latest = { run: (latest?.run ?? 0) + 1, holdsIn: filesRead(view.snapshot, mains) };
    return { report, run: latest.run, version: view.version(path) };
  }

  session.connection.onRequest(DRY_RUN_WORKFLOW_REQUEST, (sent: unknown, token: CancellationToken) =>
    answering(() => run(sent, token, "data")),
  );
  session.connection.onRequest(IS_RUN_CURRENT_REQUEST, (sent: unknown): Promise<unknown> =>
    answering(
      () => latest !== undefined && latest.run === fieldOf(sent, "run") && latest.holdsIn(session.view().snapshot),
    ),
  );
  return {
    codeLenses(view, path) {
      const unit = view.snapshot.unitOf(path);
      const header = unit?.workflow?.keyword.site;
      if (!unit || header?.anchor.path !== path) return [];
      const params: DryRunWorkflowParams = { uri: view.uri(path) };
      const command = { title: "Dry-run the workflow", command: DRY_RUN_WORKFLOW_COMMAND, arguments: [params] };
      return [{ range: view.range(unit.locate(header)), command }];
    },
    commands: {
      async [DRY_RUN_WORKFLOW_COMMAND]([sent], token) {
        return showMessage(session, workflowReportText((await run(sent, token, "text")).report));
      },
    },
  };
};
