import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import type { WorkflowReport } from "../../../server/src/dry-run/workflow/report";
import {
  DRY_RUN_WORKFLOW_REQUEST,
  type DryRunWorkflowParams,
  type DryRunWorkflowResult,
} from "../../../server/src/lsp/protocol/workflow";
import type { Server } from "../server";

/** The server drops a run if a file changes, which it may hear of some time after the author's last edit. */
const ATTEMPTS = 3;

/** Undefined if the user cancels it. */
export async function runWorkflow(
  server: Server,
  params: DryRunWorkflowParams,
): Promise<DryRunWorkflowResult | undefined> {
  const client = await server.client();
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Dry-running the workflow…",
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (_, token) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        const result = await client.sendRequest<DryRunWorkflowResult>(DRY_RUN_WORKFLOW_REQUEST, params, token);
        return token.isCancellationRequested ? undefined : result;
      } catch (error) {
        if (token.isCancellationRequested) return undefined;
        if (!(error instanceof ResponseError) || error.code !== LSPErrorCodes.ContentModified) throw error;
      }
    }
    throw new Error("The dry run was stopped, because the bot kept changing. Try again.");
  });
}

/** The path to show first: one that dies, or else one that meets a finding. */
export function mostTellingPath({ paths, findings = [], search }: WorkflowReport): number {
  const dead = paths.findIndex(({ end, dead_branches }) => end === "death" || end === "timed_out" || dead_branches);
  const faults = [...findings, ...(search?.findings ?? [])].filter(
    ({ kind }) => kind === "unresolved_ref" || kind === "shell_syntax",
  );
  return dead >= 0 ? dead : (faults[0]?.on_path ?? 0);
}
