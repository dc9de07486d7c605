import { assert } from "chai";
import * as vscode from "vscode";
import { COMMANDS } from "../src/names";
import { expectFindings, rangeOf, withSetting } from "./editor";
import { assertSafeFixesApplied, FACADE, openExample, RAW_REF } from "./example";
import { EVERY_HOST, test } from "./runner";

const ACTIONS_TO_RESOLVE = 20;

test(
  "the preferred quick fix removes its finding and leaves the others",
  async () => {
    const { document } = await openExample();
    const expected = document.getText().replace("${BRANCH}", () => "$BRANCH");
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      document.uri,
      rangeOf(document, "${BRANCH}"),
      vscode.CodeActionKind.QuickFix.value,
      ACTIONS_TO_RESOLVE,
    );
    const edit = actions.find(({ isPreferred }) => isPreferred)?.edit;
    assert(edit, `No preferred fix among: ${actions.map(({ title }) => title).join(", ")}`);
    assert(await vscode.workspace.applyEdit(edit));
    assert.equal(document.getText(), expected);
    await expectFindings(document.uri, [FACADE, RAW_REF]);
  },
  EVERY_HOST,
);

test(
  "Fix All applies the safe fixes and no suggestion",
  async () => {
    const { document } = await openExample();
    await vscode.commands.executeCommand(COMMANDS.fixAll);
    assertSafeFixesApplied(document.getText());
    await expectFindings(document.uri, [FACADE]);
  },
  EVERY_HOST,
);

test("saving applies them too, where the user has asked for that", () =>
  withSetting("editor.codeActionsOnSave", { "source.fixAll.botwright": "explicit" }, async () => {
    const editor = await openExample();
    await editor.edit((edit) => edit.insert(rangeOf(editor.document, "--fill").end, " --draft"));
    await vscode.commands.executeCommand("workbench.action.files.save");
    assertSafeFixesApplied(new TextDecoder().decode(await vscode.workspace.fs.readFile(editor.document.uri)));
  }));
