import * as vscode from "vscode";
import { ID } from "./names";

const traceLevel = () =>
  vscode.workspace.getConfiguration(ID).get("trace.server") === "off" ? vscode.LogLevel.Info : vscode.LogLevel.Trace;

/** The language client traces only at the log level Trace. Through this view of the log, the setting alone decides. */
export function traceChannel(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  return {
    ...log,
    logLevel: traceLevel(),
    onDidChangeLogLevel: (listener) =>
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration(`${ID}.trace.server`)) listener(traceLevel());
      }),
    trace: (message) => log.info(message),
  };
}
