import * as vscode from "vscode";
import { openExample } from "./example";
import { fixAll } from "./fix-all";
import { COMMANDS, NAME } from "./names";
import { registerPanels } from "./panels";
import { openPitfalls } from "./pitfalls";
import { refuseCommentsInProse } from "./prose-comments";
import { type Platform, Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

/** The part of activation that the desktop and the browser share. */
export async function activateOn(platform: Platform, context: vscode.ExtensionContext): Promise<Server> {
  const { registerCommand } = vscode.commands;
  const log = vscode.window.createOutputChannel(NAME, { log: true });
  const server = (running = new Server(platform, log));

  context.subscriptions.push(
    log,
    server,
    showStatus(server),
    refuseCommentsInProse(server),
    registerPanels(server, context.extensionUri),
    registerCommand(COMMANDS.fixAll, () => fixAll(server)),
    registerCommand(COMMANDS.openPitfalls, (ruleId) => openPitfalls(context.extensionUri, ruleId)),
    registerCommand(COMMANDS.openExample, () => openExample(context.extensionUri)),
    registerCommand(COMMANDS.restartServer, () => server.restart()),
    registerCommand(COMMANDS.showLog, () => log.show()),
    // The server learns once, as it starts, whether it may start other programs.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
  );
  await server.restart();
  return server;
}

export const deactivate = (): Promise<void> | undefined => running?.stop();
