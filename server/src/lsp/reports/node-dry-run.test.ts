import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import type * as lsp from "vscode-languageserver";
import { realShellChecker } from "../../host/real-shells";
import { builtInVerdict } from "../../shell/verdict";
import { scratchFolder } from "../../testing/cli";
import { TestClient, uriOf } from "../../testing/lsp-client";
import { DRY_RUN_NODE_REQUEST, type DryRunNodeResult } from "../protocol/dry-run";

const BOT = `vars:
  v: string = "a"

prompt ask:
  Look at {{vars.v}}

agent look:
  user: ask

router r:
  mode: condition

group g:
  tool m:
    command: "echo 1"

use g as one
use g as two

tool t:
  command: \`git show "{{vars.v}}"\`

workflow w:
  entry: t
  t -> done
`;

async function started(...args: Parameters<typeof TestClient.start>) {
  const client = await TestClient.start(...args);
  await client.open();
  const dryRun = (params: object) =>
    client.request<DryRunNodeResult>(DRY_RUN_NODE_REQUEST, { uri: uriOf(), ...params });
  return { client, dryRun };
}

test("a lens's command gives the text, in an editor that knows nothing of us", async () => {
  const { client } = await started(BOT);
  const shown = vi.fn();
  client.connection.onNotification("window/showMessage", shown);
  const lenses = await client.request<lsp.CodeLens[]>("textDocument/codeLens", { textDocument: { uri: uriOf() } });
  expect(lenses.map(({ range, command }) => [range.start.line, command!.title])).toEqual([
    [6, "Dry-run this node"],
    [19, "Dry-run this node"],
    [13, "Dry-run one.m"],
    [13, "Dry-run two.m"],
    [22, "Dry-run the workflow"],
  ]);
  expect(client.capabilities.executeCommandProvider!.commands).toContain(lenses[1]!.command!.command);
  const text = await client.request<string>("workspace/executeCommand", lenses[1]!.command!);
  expect(text).toContain(`| git show "'a'"`);
  expect(shown).toHaveBeenCalledWith({ type: 3, message: text });
});

test("the request follows the buffer, and takes values over a values file", async () => {
  const { client, dryRun } = await started({ "main.bot": BOT, "v.yaml": "vars: {v: file}\nenv: {E: file}" });
  await client.replace("main.bot", "git show", "git ${E}");
  const { report, version } = await dryRun({
    node: "t",
    valuesFile: uriOf("v.yaml"),
    values: { vars: { v: "b" } },
    preset: null,
  });
  expect([version, report.bodies[0]!.rendered, report.at.path]).toEqual([2, `git file "'b'"`, uriOf()]);
});

test("a position finds its node, or the node that uses its prompt", async () => {
  const { client, dryRun } = await started(BOT);
  const nodeAt = async (text: string) => (await dryRun({ position: client.at(text).position })).report.node;
  expect([await nodeAt("git show"), await nodeAt("Look at"), await nodeAt("echo 1")]).toEqual(["t", "look", "one.m"]);
  await expect(nodeAt("entry")).rejects.toThrow("There is no node here.");
});

test.each([
  [{ node: "loko" }, "Did you mean look?"],
  [{ node: "t", values: "\nvars: {zzz: 1}" }, 'values:2: There is no var "zzz".'],
  [{ node: "t", valuesFile: uriOf("no.yaml") }, "no.yaml does not exist."],
  [{ node: "t", witness: "yes" }, "must be a boolean"],
  [{ uri: 3 }, "takes { uri, node }"],
  [{}, "needs a node's name or a position"],
])("%j is refused in one line", async (params, message) => {
  const { dryRun } = await started(BOT);
  await expect(dryRun(params)).rejects.toMatchObject({ code: -32803, message: expect.stringContaining(message) });
});

test.each([true, false])("real shells are asked only if trusted is true, and here it is %s", async (trusted) => {
  const checker = vi.fn(builtInVerdict);
  const { dryRun } = await started(
    BOT,
    { initializationOptions: { trusted } },
    { programs: { shellChecker: () => checker } },
  );
  await dryRun({ node: "t" });
  expect(checker.mock.calls.length > 0).toBe(trusted);
});

test("a body, a value and a file name built to create a file create none", async () => {
  const folder = scratchFolder();
  const touch = (name: string) => `touch '${join(folder, name)}'`;
  const name = `$(${touch("name")}).bot`;
  const files = { [name]: BOT.replace("git show", `set +n; ${touch("body")}; {{!vars.v}}; echo`) };
  const { dryRun } = await started(files, {}, { programs: { shellChecker: () => realShellChecker() } });
  const { report } = await dryRun({
    uri: uriOf(name),
    node: "t",
    values: { vars: { v: touch("value") } },
    witness: true,
  });
  expect(report.bodies[0]!.shells!.bash.commands.map(({ argv }) => argv[0])).toContain("set");
  expect(readdirSync(folder)).toEqual([]);
});

test("the hover of a quoting finding shows its witness", async () => {
  const { client } = await started(BOT);
  const hover = await client.request<lsp.Hover>("textDocument/hover", client.at('{{vars.v}}"'));
  expect((hover.contents as lsp.MarkupContent).value).toContain(
    "the shell runs x as a command\\.\n\n```\ngit show \"'$(x)'\"\n```",
  );
});
