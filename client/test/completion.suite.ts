import { assert } from "chai";
import * as vscode from "vscode";
import { eventually, openBot, rangeOf, withSetting } from "./editor";
import { EVERY_HOST, test } from "./runner";

const BOT = `dsl: 2
import "lib/types.bot"

prompt brief:
  Use the tool wisely.

tool check:
  output: verdict
  script: |
    print({{vars.base}})
  language: py

workflow main:
  entry: check
  check -> done when pa
`;

const open = () =>
  openBot(BOT, { "lib/types.bot": 'vars:\n  base: string = "main"\n\nschema verdict:\n  passed: bool\n' });

async function labelsAfter(document: vscode.TextDocument, text: string): Promise<string[]> {
  const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
    "vscode.executeCompletionItemProvider",
    document.uri,
    rangeOf(document, text).end,
  );
  return items.map(({ label }) => (typeof label === "string" ? label : label.label));
}

test(
  "completion offers the names of another file, and nothing in prose",
  async () => {
    const { document } = await open();
    await eventually(async () => assert.deepEqual(await labelsAfter(document, "{{vars."), ["base"]));
    assert.deepEqual(await labelsAfter(document, "Use the tool"), []);
  },
  EVERY_HOST,
);

test("accepting a suggestion finishes an edge", async () => {
  const editor = await open();
  const { end } = rangeOf(editor.document, "when pa");
  editor.selection = new vscode.Selection(end, end);
  await vscode.commands.executeCommand("editor.action.triggerSuggest");
  await eventually(async () => {
    await vscode.commands.executeCommand("acceptSelectedSuggestion");
    assert.include(editor.document.getText(), "check -> done when passed\n");
  });
});

test("inlay hints go when they are switched off", async () => {
  const { document } = await open();
  const whole = new vscode.Range(0, 0, document.lineCount - 1, 0);
  const labels = async () =>
    (
      await vscode.commands.executeCommand<vscode.InlayHint[]>("vscode.executeInlayHintProvider", document.uri, whole)
    ).map(({ label }) => label);
  await eventually(async () => assert.deepEqual(await labels(), ["string, JSON"]));
  await withSetting("botwright.inlayHints.enable", false, () => eventually(async () => assert.isEmpty(await labels())));
});

test("a script is coloured in the language that is named below it", async () => {
  const { document } = await open();
  const ask = <Result>(what: string) =>
    vscode.commands.executeCommand<Result>(`vscode.provideDocument${what}`, document.uri);
  await eventually(async () => {
    const { tokenTypes } = await ask<vscode.SemanticTokensLegend>("SemanticTokensLegend");
    const { data } = await ask<vscode.SemanticTokens>("SemanticTokens");
    const { line, character } = rangeOf(document, "print").start;
    assert.deepEqual([...data.slice(0, 4)], [line, character, "print".length, tokenTypes.indexOf("function")]);
  });
});
