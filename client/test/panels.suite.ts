import { assert } from "chai";
import * as vscode from "vscode";
import { COMMANDS } from "../src/names";
import { eventually, openBot, rangeOf } from "./editor";
import { openExample } from "./example";
import { EVERY_HOST, test } from "./runner";

// What a page shows cannot be seen from here: *.window.mjs tests that.

const DIES = `dsl: 2

vars:
  parts: int = 0

schema portion:
  each: int

compute share:
  output: portion
  expr:
    each: "12 / vars.parts"

workflow divide:
  entry: share
  share -> done
`;

const panelBeside = (label: string) =>
  eventually(() => assert.include(vscode.window.tabGroups.all[1]?.tabs.map((tab) => tab.label) ?? [], label));

test(
  "a node's lens opens its dry run beside the source, which keeps the focus",
  async () => {
    const { document } = await openExample();
    const { start } = rangeOf(document, "tool open_pr");
    const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
      "vscode.executeCodeLensProvider",
      document.uri,
    );
    const lens = lenses.find(
      ({ range, command }) => range.start.line === start.line && command?.command === COMMANDS.dryRunNode,
    );
    await vscode.commands.executeCommand(COMMANDS.dryRunNode, ...(lens?.command?.arguments ?? []));
    await panelBeside("Dry run: open_pr");
    assert.equal(vscode.window.activeTextEditor?.document, document);
  },
  EVERY_HOST,
);

test("the palette and the context menu dry-run the node at the cursor, in one panel", async () => {
  const editor = await openExample();
  async function dryRunAt(text: string, ...args: unknown[]) {
    const { start } = rangeOf(editor.document, text);
    editor.selection = new vscode.Selection(start, start);
    await vscode.commands.executeCommand(COMMANDS.dryRunNode, ...args);
  }
  await dryRunAt("git push");
  await panelBeside("Dry run: open_pr");
  await dryRunAt("Add a section", editor.document.uri);
  await panelBeside("Dry run: write_notes");
  assert.lengthOf(vscode.window.tabGroups.all[1]?.tabs ?? [], 1);
});

test(
  "the graph opens",
  async () => {
    await openExample();
    await vscode.commands.executeCommand(COMMANDS.showGraph);
    await panelBeside("Graph: release_notes");
  },
  EVERY_HOST,
);

test(
  "a workflow's dry run puts its findings in Problems until the next edit",
  async () => {
    const editor = await openBot(DIES);
    const deaths = () =>
      vscode.languages.getDiagnostics(editor.document.uri).filter(({ code }) => /death/.test(JSON.stringify(code)));
    await vscode.commands.executeCommand(COMMANDS.dryRunWorkflow);
    await panelBeside("Graph: divide");
    await eventually(() => assert.lengthOf(deaths(), 1));

    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), "\n"));
    await eventually(() => assert.isEmpty(deaths()));
  },
  EVERY_HOST,
);
