import { assert } from "chai";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { COMMANDS } from "../src/names";
import { eventually, expectFindings, extension, rangeOf } from "./editor";
import { FACADE, openExample, RAW_REF } from "./example";
import { EVERY_HOST, test } from "./runner";

const serverProcess = async () => ((await extension().exports.client()) as LanguageClient).serverProcess;

/** Only a server that has the editor's unsaved text can answer this rightly. */
async function expectServing(editor: vscode.TextEditor): Promise<void> {
  await editor.edit((edit) => edit.replace(rangeOf(editor.document, "${BRANCH}"), "$BRANCH"));
  await expectFindings(editor.document.uri, [FACADE, RAW_REF]);
}

test(
  "the suite runs in the kind of host that it was meant for",
  async (host) => {
    assert.equal(vscode.workspace.isTrusted, host !== "restricted");
    assert.equal("importScripts" in globalThis, host === "web");

    await openExample();
    const { initializationOptions } = (await extension().exports.client()).clientOptions;
    assert.include(await initializationOptions(), { client: "botwright-vscode", trusted: host !== "restricted" });
  },
  EVERY_HOST,
);

test("a killed server is started again", async () => {
  const editor = await openExample();
  const killed = await serverProcess();
  assert(killed?.kill("SIGKILL"));
  await eventually(async () => assert.notEqual((await serverProcess())?.pid ?? killed?.pid, killed?.pid));
  await expectServing(editor);
});

test(
  "Restart Server replaces it, also when asked twice at once",
  async () => {
    const editor = await openExample();
    const before = await extension().exports.client();
    await Promise.all([1, 2].map(() => vscode.commands.executeCommand(COMMANDS.restartServer)));
    assert.isFalse(before.isRunning());
    await expectServing(editor);
  },
  ["trusted", "web"],
);
