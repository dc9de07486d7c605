import * as vscode from "vscode";
import { unlinked } from "../../../server/src/text/escape";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Does what the user asked for, and says why if it fails. */
export async function reportingFailure(task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    void vscode.window.showWarningMessage(unlinked(messageOf(error)));
  }
}
