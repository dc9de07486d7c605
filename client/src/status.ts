import * as vscode from "vscode";
import { State } from "vscode-languageclient";
import { COMMANDS, ID, LANGUAGE, NAME } from "./names";
import type { Server } from "./server";

function describe(state: State): string {
  if (state === State.Starting) return "Starting";
  if (state !== State.Running) return "The server has stopped";
  return vscode.workspace.isTrusted ? "Checking as you type" : "Restricted Mode: no shell or ShellCheck is started";
}

/** Shows the server's state beside the language's name in the status bar. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.languages.createLanguageStatusItem(`${ID}.server`, { language: LANGUAGE });
  item.name = item.text = NAME;

  function show(state: State) {
    const stopped = state !== State.Starting && state !== State.Running;
    item.detail = describe(state);
    item.busy = state === State.Starting;
    item.severity = stopped ? vscode.LanguageStatusSeverity.Error : vscode.LanguageStatusSeverity.Information;
    item.command = stopped
      ? { title: "Restart", command: COMMANDS.restartServer }
      : { title: "Show Log", command: COMMANDS.showLog };
  }
  show(State.Starting);
  return vscode.Disposable.from(item, server.onDidChangeState(show));
}
