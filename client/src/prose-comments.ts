import * as vscode from "vscode";
import { IS_PROSE_REQUEST } from "../../server/src/lsp/protocol/prose";
import { LANGUAGE } from "./names";
import { Refresher } from "./panels/refresher";
import type { Server } from "./server";

const COMMENT_COMMANDS = ["editor.action.commentLine", "editor.action.addCommentLine"];
const REFUSAL =
  "A prompt or other text has no comments: a line that starts with # is still part of it. Delete the line, or move it out.";

function firstLineWithText({ document, selection: { start, end } }: vscode.TextEditor): number {
  let { line } = start;
  while (line < end.line && document.lineAt(line).isEmptyOrWhitespace) line++;
  return line;
}

async function isCursorInProse(server: Server): Promise<boolean> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== LANGUAGE) return false;
  const client = await server.client();
  return client.sendRequest<boolean>(IS_PROSE_REQUEST, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
    position: { line: firstLineWithText(editor), character: 0 },
  });
}

/**
 * Says why a line of prose cannot be commented out. A language cannot refuse the editor's commands, and a key binding
 * would miss the palette and the menu, so we stand in for those commands while the cursor is in prose, and only then.
 */
export function refuseCommentsInProse(server: Server): vscode.Disposable {
  let standIns: vscode.Disposable | undefined;

  function release(): void {
    standIns?.dispose();
    standIns = undefined;
  }

  const inProse = () => isCursorInProse(server).catch(() => false);

  async function refuse(command: string): Promise<void> {
    if (await inProse()) return void vscode.window.showWarningMessage(REFUSAL);
    // The cursor has only just left.
    release();
    await vscode.commands.executeCommand(command);
  }

  const refresher = new Refresher(async () => {
    if (!(await inProse())) return release();
    standIns ??= vscode.Disposable.from(
      ...COMMENT_COMMANDS.map((command) => vscode.commands.registerCommand(command, () => refuse(command))),
    );
  });
  const follow = () => refresher.request();

  return vscode.Disposable.from(
    server.onDidChangeState(follow),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(follow),
    { dispose: release },
  );
}
