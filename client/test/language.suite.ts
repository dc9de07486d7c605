import { assert } from "chai";
import * as vscode from "vscode";
import { eventually, openBot, rangeOf } from "./editor";
import { EVERY_HOST, test } from "./runner";

/** The editor loads a language's configuration some time after its first file, so the command is tried again. */
async function expectAfter(editor: vscode.TextEditor, place: string, command: [string, unknown?], expected: string) {
  const { document } = editor;
  const before = document.getText();
  await eventually(async () => {
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, document.lineCount, 0), before));
    const { end } = rangeOf(document, place);
    editor.selection = new vscode.Selection(end, end);
    await vscode.commands.executeCommand(...command);
    assert.equal(document.getText().replaceAll("\r", ""), expected);
  });
}

test("a line is commented out with the mark that every engine reads", async () => {
  const editor = await openBot("tool t:\n  output: s");
  await expectAfter(editor, "output", ["editor.action.commentLine"], "tool t:\n  ## output: s");
});

test("a line of a script is commented out in the script's language", async () => {
  const head = "tool t:\n  language: js\n  script: |\n";
  await expectAfter(await openBot(`${head}    run()`), "run", ["editor.action.commentLine"], `${head}    // run()`);
});

test(
  "no comment mark goes into a prompt, and the next line of code takes one as before",
  async () => {
    const bot = "prompt p:\n  Be brief.\n\ntool t:\n  command: |\n    ls";
    const editor = await openBot(bot);
    const toggle = "editor.action.commentLine";
    await expectAfter(editor, "ls", [toggle], bot.replace("ls", "# ls"));
    await editor.edit((edit) => edit.replace(rangeOf(editor.document, "# ls"), "ls"));
    await expectAfter(editor, "brief", [toggle], bot);
    await expectAfter(editor, "ls", [toggle], bot.replace("ls", "# ls"));
  },
  EVERY_HOST,
);

for (const header of ["tool t:", "tool t:\n  command: |", "group g(a, b):"]) {
  test(`the line after ${JSON.stringify(header)} is indented`, async () => {
    const indent = header.includes("\n") ? "    " : "  ";
    await expectAfter(await openBot(header), header, ["editor.action.insertLineAfter"], `${header}\n${indent}`);
  });
}
