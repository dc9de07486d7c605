import * as vscode from "vscode";
import { anchorOf } from "./anchor";

/** Opens the copy of the catalogue that ships with the extension, at a rule's heading if one is named. */
export async function openPitfalls(extension: vscode.Uri, ruleId: unknown): Promise<void> {
  const page = vscode.Uri.joinPath(extension, "docs", "pitfalls.md");
  const markdown = new TextDecoder().decode(await vscode.workspace.fs.readFile(page));
  const fragment = typeof ruleId === "string" ? anchorOf(markdown, ruleId) : undefined;
  await vscode.commands.executeCommand("markdown.showPreviewToSide", page.with({ fragment }));
}
