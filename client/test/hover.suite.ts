import { assert } from "chai";
import * as vscode from "vscode";
import { COMMANDS } from "../src/names";
import { eventually, rangeOf } from "./editor";
import { openExample, RAW_REF } from "./example";
import { EVERY_HOST, test } from "./runner";

async function findingHover(): Promise<vscode.MarkdownString> {
  const { document } = await openExample();
  const position = rangeOf(document, "input.title}}").start;
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    "vscode.executeHoverProvider",
    document.uri,
    position,
  );
  const parts = hovers.flatMap(({ contents }) => contents) as vscode.MarkdownString[];
  const linked = parts.find(({ value }) => value.includes(`command:${COMMANDS.openPitfalls}`));
  assert(linked, `No part of the hover links to the catalogue: ${parts.map(({ value }) => value).join("\n")}`);
  return linked;
}

test(
  "a finding's hover links to its rule, and the link opens the shipped page",
  async () => {
    const [, command = "", query = ""] = /\(command:([\w.]+)\?([^)\s]+)/.exec((await findingHover()).value) ?? [];
    const args = [JSON.parse(decodeURIComponent(query))].flat();
    assert.deepEqual(args, [RAW_REF]);

    await vscode.commands.executeCommand(command, ...args);
    await eventually(() => {
      const labels = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label));
      assert.include(labels, "Preview pitfalls.md");
    });
  },
  EVERY_HOST,
);

test("a hover may run that command and no other", async () => {
  assert.deepEqual((await findingHover()).isTrusted, { enabledCommands: [COMMANDS.openPitfalls] });
});
