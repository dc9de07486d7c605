import { renameSync, rmSync, writeFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import type * as lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { nodeDisk, stampOf } from "../../host/node-disk";
import { scratchFolder } from "../../testing/cli";
import { ACTION_LITERALS, TestClient } from "../../testing/lsp-client";
import { DRY_RUN_NODE_REQUEST } from "../protocol/dry-run";
import { pathOfUri, uriOfPath } from "./uris";

const FILES = {
  "main.bot":
    'dsl: 2\nimport "lib/vars.bot"\n\nprompt p:\n  {{include "rules.txt"}} {{vars.x}}\n\nagent a:\n  model: "m"\n  user: p\n\nworkflow w:\n  entry: a\n  a -> done\n',
  "lib/vars.bot": 'dsl: 2\n\nvars:\n  x: string = "a"\n',
  "rules.txt": "Work on {{vars.x}}.\n",
};
const RESOLVING = { ...ACTION_LITERALS, dataSupport: true, resolveSupport: { properties: ["edit"] } };
const poll = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 10 });

/** A client on the real disk that watches no files. Unless it `polls`, neither does the server. */
async function started({ polls = false, files = {} } = {}) {
  const folder = scratchFolder({ ...FILES, ...files });
  const params = { rootUri: uriOfPath(folder), capabilities: { textDocument: { codeAction: RESOLVING } } };
  const client = await TestClient.start({}, params, { disk: nodeDisk, stampOf: polls ? stampOf : undefined });
  const uri = (name: string) => uriOfPath(join(folder, name));
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const open = (name: string) => client.open(uri(name), read(name));
  const errors = (name: string) =>
    client.diagnostics(uri(name))?.flatMap(({ severity, code }) => (severity === 1 ? code : []));
  await open("main.bot");
  await poll(() => errors("main.bot")).toBeDefined();
  return {
    client,
    uri,
    open,
    errors,
    write: (name: string, text: string) => writeFileSync(join(folder, name), text),
    move: (from: string, to: string) => renameSync(join(folder, from), join(folder, to)),
    remove: (name: string) => rmSync(join(folder, name)),
    /** The texts that an edit gives, by file name. */
    applied: ({ changes = {} }: lsp.WorkspaceEdit = {}) =>
      Object.fromEntries(
        Object.entries(changes).map(([changed, edits]) => {
          const document = TextDocument.create(changed, "", 0, readFileSync(pathOfUri(changed), "utf8"));
          return [basename(changed), TextDocument.applyEdits(document, edits)];
        }),
      ),
  };
}

describe("with no notification", () => {
  test("a rename fits the fragment and the include as they are on disk now", async () => {
    const { client, uri, write, applied } = await started();
    write("rules.txt", "Never delete the backups.\nWork on {{vars.x}}, and only {{vars.x}}.\n");
    write("lib/vars.bot", 'dsl: 2\n\nvars:\n  first: int = 1\n  x: string = "a"\n');
    const params = { ...client.at("x}}", uri("main.bot")), newName: "NEW" };
    expect(applied(await client.request("textDocument/rename", params))).toEqual({
      "main.bot": FILES["main.bot"].replace("vars.x", "vars.NEW"),
      "rules.txt": "Never delete the backups.\nWork on {{vars.NEW}}, and only {{vars.NEW}}.\n",
      "vars.bot": 'dsl: 2\n\nvars:\n  first: int = 1\n  NEW: string = "a"\n',
    });
  });

  test("a fix fits a fragment that changed while the menu was open", async () => {
    const files = { "main.bot": FILES["main.bot"].replace("vars.x", "vars.topic") };
    const { client, uri, write, applied } = await started({ files });
    const actions = await client.request<lsp.CodeAction[]>("textDocument/codeAction", {
      textDocument: { uri: uri("main.bot") },
      range: client.rangeOf("topic", uri("main.bot")),
      context: { diagnostics: [] },
    });
    const longer = `## A new line.\n${FILES["lib/vars.bot"]}`;
    write("lib/vars.bot", longer);
    const declare = actions.find(({ title }) => title.startsWith("Declare"))!;
    const { edit } = await client.request<lsp.CodeAction>("codeAction/resolve", declare);
    expect(applied(edit)).toEqual({ "vars.bot": `${longer}  topic: string\n` });
  });

  test("a file's rename updates an include that has moved down", async () => {
    const { client, uri, write, applied } = await started({ files: { "more.txt": "" } });
    write("rules.txt", 'First.\n{{include "more.txt"}}\n');
    const files = [{ oldUri: uri("more.txt"), newUri: uri("text/most.txt") }];
    expect(applied(await client.request("workspace/willRenameFiles", { files }))).toEqual({
      "rules.txt": 'First.\n{{include "text/most.txt"}}\n',
    });
  });

  test("a dry run reads the include anew", async () => {
    const { client, uri, write } = await started();
    write("rules.txt", "Be brief.\n");
    const result = await client.request(DRY_RUN_NODE_REQUEST, { uri: uri("main.bot"), node: "a" });
    expect(JSON.stringify(result)).toContain("Be brief.");
  });

  test("findings follow a file of any name, a renamed folder and a new bot", { timeout: 60_000 }, async () => {
    const { errors, write, move } = await started({ polls: true });
    write("rules.txt", "{{vars.nope}}\n");
    await poll(() => errors("rules.txt")).toEqual(["C033"]);
    move("lib", "old");
    write("new.bot", "tol t:\n");
    await poll(() => [errors("main.bot"), errors("new.bot")]).toEqual([["E046"], ["E001"]]);
  });
});

describe("a document that stays open after its file has gone", () => {
  const FAULTY = { "lib/vars.bot": `${FILES["lib/vars.bot"]}  y: strng\n` };

  test("hides no broken import and shows no finding, until the file is back", async () => {
    const { client, uri, open, errors, move } = await started({ files: FAULTY });
    const renamed = (from: string, to: string) => {
      move(from, to);
      return client.notify("workspace/didRenameFiles", { files: [{ oldUri: uri(from), newUri: uri(to) }] });
    };
    const shown = () => ["main.bot", "lib/vars.bot", "old/vars.bot"].map(errors);
    await open("lib/vars.bot");
    await client.replace(uri("lib/vars.bot"), '"a"', '"unsaved"');
    await renamed("lib", "old");
    await open("old/vars.bot");
    await poll(shown).toEqual([["E046"], [], ["E021"]]);
    await renamed("old", "lib");
    await poll(shown).toEqual([[], ["E021"], []]);
  });

  test("counts again once it is typed in", async () => {
    const { client, uri, open, errors, remove } = await started();
    await open("lib/vars.bot");
    await poll(() => errors("lib/vars.bot")).toEqual([]);
    remove("lib/vars.bot");
    await client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uri("lib/vars.bot"), type: 3 }] });
    await poll(() => errors("main.bot")).toEqual(["E046"]);
    await client.replace(uri("lib/vars.bot"), '"a"', '"b"');
    await poll(() => errors("main.bot")).toEqual([]);
  });
});
