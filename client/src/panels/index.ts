import * as vscode from "vscode";
import type { GraphParams } from "../../../server/src/lsp/protocol/graph";
import { activeBotEditor } from "../active-bot";
import { COMMANDS } from "../names";
import type { Server } from "../server";
import { BotTests } from "../testing";
import { GraphPanel } from "./graph-panel";
import { NodePanel, type NodeTarget } from "./node-panel";
import { reportingFailure } from "./notify";

type Target = NodeTarget & GraphParams;

/** A lens passes its target, a menu the file's URI, and the palette nothing. */
function targetOf(argument: Target | vscode.Uri | undefined): Target | undefined {
  if (argument && !(argument instanceof vscode.Uri)) return argument;
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = argument
    ? [activeTextEditor, ...visibleTextEditors].find((editor) => String(editor?.document.uri) === String(argument))
    : activeBotEditor();
  if (!editor) return argument && { uri: String(argument) };
  const { line, character } = editor.selection.active;
  return { uri: String(editor.document.uri), position: { line, character } };
}

export function registerPanels(server: Server, extension: vscode.Uri): vscode.Disposable {
  const nodePanel = new NodePanel(server, extension);
  const graphPanel = new GraphPanel(server, extension, nodePanel);
  const register = (command: string, run: (target: Target) => Promise<void>) =>
    vscode.commands.registerCommand(command, (argument?: Target | vscode.Uri) => {
      const target = targetOf(argument);
      return target && reportingFailure(() => run(target));
    });
  return vscode.Disposable.from(
    nodePanel,
    graphPanel,
    new BotTests(server, graphPanel),
    register(COMMANDS.dryRunNode, (target) => nodePanel.show(target)),
    register(COMMANDS.showGraph, (target) => graphPanel.show(target)),
    register(COMMANDS.dryRunWorkflow, ({ uri }) => graphPanel.dryRun(uri)),
  );
}
