import * as vscode from "vscode";
import { activeBotEditor } from "../active-bot";
import { COMMANDS } from "../names";
import type { Server } from "../server";
import { NodePanel, type NodeTarget } from "./node-panel";
import { reportingFailure } from "./notify";

/** A lens passes its target, a menu the file's URI, and the palette nothing. */
function targetOf<Target extends { uri: string }>(
  argument: Target | vscode.Uri | undefined,
): Target | NodeTarget | undefined {
  if (argument && !(argument instanceof vscode.Uri)) return argument;
  const editor = activeBotEditor();
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return { uri: String(editor.document.uri), position: { line, character } };
}

export function registerPanels(server: Server, extension: vscode.Uri): vscode.Disposable {
  const nodePanel = new NodePanel(server, extension);
  const register = (command: string, run: (target: NodeTarget) => Promise<void>) =>
    vscode.commands.registerCommand(command, (argument?: NodeTarget | vscode.Uri) => {
      const target = targetOf(argument);
      return target && reportingFailure(() => run(target));
    });
  return vscode.Disposable.from(
    nodePanel,
    register(COMMANDS.dryRunNode, (target) => nodePanel.show(target)),
  );
}
