import { assert } from "chai";
import * as vscode from "vscode";
import { eventually, openBot, rangeOf } from "./editor";
import { test } from "./runner";

const MAIN = `import "lib/schemas.bot"

judge review:
  user: "Is the verdict sound?"
  output: verdict

workflow w:
  entry: review
  review -> done when approved
  review -> fail
`;
const FRAGMENT = { "lib/schemas.bot": "schema verdict:\n  approved: bool\n" };

const renameAt = (document: vscode.TextDocument, text: string, name: string) =>
  vscode.commands.executeCommand<vscode.WorkspaceEdit>(
    "vscode.executeDocumentRenameProvider",
    document.uri,
    rangeOf(document, text).start,
    name,
  );

test("go to definition opens the fragment at the field", async () => {
  const editor = await openBot(MAIN, FRAGMENT);
  const { start } = rangeOf(editor.document, "approved");
  editor.selection = new vscode.Selection(start, start);
  await eventually(async () => {
    const found = await vscode.commands.executeCommand("vscode.executeDefinitionProvider", editor.document.uri, start);
    assert.lengthOf(found as unknown[], 1);
  });
  await vscode.commands.executeCommand("editor.action.revealDefinition");
  await eventually(() => {
    const opened = vscode.window.activeTextEditor;
    assert.match(opened?.document.uri.path ?? "", /lib\/schemas\.bot$/);
    assert.deepEqual([opened?.selection.start.line, opened?.selection.start.character], [1, 2]);
  });
});

test("rename changes a schema in both files, and not the prose", async () => {
  const { document } = await openBot(MAIN, FRAGMENT);
  const edit = await eventually(() => renameAt(document, "verdict\n", "ruling"));
  assert(await vscode.workspace.applyEdit(edit));
  const fragment = await vscode.workspace.openTextDocument(vscode.Uri.joinPath(document.uri, "../lib/schemas.bot"));
  assert.equal(document.getText(), MAIN.replace("output: verdict", "output: ruling"));
  assert.equal(fragment.getText(), "schema ruling:\n  approved: bool\n");
});

test("a refused rename says why", async () => {
  const { document } = await openBot(MAIN, FRAGMENT);
  await eventually(async () => {
    const outcome = await renameAt(document, "review", "done").then(() => "renamed", String);
    assert.include(outcome, "built-in end node");
  });
});
