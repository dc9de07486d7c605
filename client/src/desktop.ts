import type * as vscode from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";
import { activateOn } from "./extension";
import { ID, NAME } from "./names";
import type { Server } from "./server";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): Promise<Server> {
  // The editor's own Node runs the server, away from the workspace, which so has no say in what is started.
  const program: Executable = {
    command: process.execPath,
    args: [context.asAbsolutePath("dist/cli.js"), "lsp", "--stdio"],
    options: { cwd: context.extensionPath, env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
  };
  return activateOn(
    {
      schemes: () => ["file", "untitled"],
      createClient: (options) => new LanguageClient(ID, NAME, program, options),
    },
    context,
  );
}
