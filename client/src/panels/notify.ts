import * as vscode from "vscode";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A notification makes a link of `[text](command:…)`, which a file's name or a bot's text could spell. */
const unlinked = (text: string): string => text.replaceAll("](", "] (");

/** Does what the user asked for, and says why if it fails. */
export async function reportingFailure(task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    void vscode.window.showWarningMessage(unlinked(messageOf(error)));
  }
}
