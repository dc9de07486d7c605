import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import type { WorkflowReport } from "../../../server/src/dry-run/workflow/report";
import {
  DRY_RUN_WORKFLOW_REQUEST,
  type DryRunWorkflowParams,
  type DryRunWorkflowResult,
} from "../../../server/src/lsp/workflow-protocol";
import type { Server } from "../server";

/** Undefined if the user cancels it. */
export async function runWorkflow(server: Server, params: DryRunWorkflowParams): Promise<WorkflowReport | undefined> {
  const client = await server.client();
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Dry-running the workflow…",
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (_, token) => {
    try {
      const { report } = await client.sendRequest<DryRunWorkflowResult>(DRY_RUN_WORKFLOW_REQUEST, params, token);
      return token.isCancellationRequested ? undefined : report;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      if (!(error instanceof ResponseError) || error.code !== LSPErrorCodes.ContentModified) throw error;
      throw new Error("The dry run was stopped, because the bot changed meanwhile. Try again.", { cause: error });
    }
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
