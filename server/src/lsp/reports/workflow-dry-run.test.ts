import { expect, test } from "vitest";
import { CancellationTokenSource, type CodeLens, LSPErrorCodes } from "vscode-languageserver";
import { TestClient, uriOf } from "../../testing/lsp-client";
import { workflowFixture } from "../../testing/workflow";
import {
  DRY_RUN_WORKFLOW_COMMAND,
  DRY_RUN_WORKFLOW_REQUEST,
  type DryRunWorkflowResult,
  IS_RUN_CURRENT_REQUEST,
} from "../protocol/workflow";

const BOT = workflowFixture("only-the-search.bot");
const CODE = "dry-run/unresolved_ref";

const dryRun = (client: TestClient, more = {}) =>
  client.request<DryRunWorkflowResult>(DRY_RUN_WORKFLOW_REQUEST, { uri: uriOf(), ...more });

async function opened(...args: Parameters<typeof TestClient.start>) {
  const client = await TestClient.start(...args);
  await client.open();
  await expect.poll(() => client.codes()).toBeDefined();
  return client;
}

/** A server whose next pause lasts until the test ends it. */
async function pausing() {
  const held: (() => void)[] = [];
  let holds = false;
  const client = await opened(BOT, {}, { nextTurn: (turn) => (holds ? held.push(turn) : setImmediate(turn)) });
  holds = true;
  const resumeAfter = async (interruption: () => unknown) => {
    await expect.poll(() => held.length).toBeGreaterThan(0);
    holds = false;
    await interruption();
    await client.request("textDocument/codeLens", { textDocument: { uri: uriOf() } });
    for (const turn of held) turn();
  };
  return { client, resumeAfter };
}

test("findings are shown until the next edit", async () => {
  const client = await opened(BOT);
  const { report, version } = await dryRun(client);
  expect([version, report.search?.findings[0]?.path, report.paths[2]?.edges]).toEqual([1, uriOf(), [0, 4]]);
  await expect.poll(() => client.codes()).toContain(CODE);
  await client.replace("main.bot", "./check.sh", "./test.sh");
  await expect.poll(() => client.codes()).not.toContain(CODE);
});

test.each([
  ["a comment", BOT.replace("tool hotfix", "## botwright: ignore dry-run/unresolved_ref\n$&")],
  ["the config", { "main.bot": BOT, "botwright.yaml": "rules:\n  dry-run/unresolved_ref: off\n" }],
])("%s silences a finding", async (_, files) => {
  const client = await opened(files);
  await dryRun(client, { fixtures: { nobody: {} } });
  await expect.poll(() => client.codes()).toContain("dry-run/fixture");
  expect(client.codes()?.filter((code) => code === CODE || /^(suppression|config)/.test(String(code)))).toEqual([]);
});

test("the lens's command gives the text report", async () => {
  const client = await opened(BOT);
  const lenses = await client.request<CodeLens[]>("textDocument/codeLens", { textDocument: { uri: uriOf() } });
  const lens = lenses.find(({ command }) => command?.command === DRY_RUN_WORKFLOW_COMMAND);
  expect(lens?.range.start).toEqual(client.rangeOf("workflow ship").start);
  expect(await client.request("workspace/executeCommand", lens?.command ?? {})).toContain("main.bot:21:25: hotfix");
});

test("a bot that does not compile is not run, and bad values are refused", async () => {
  const client = await opened(BOT);
  await expect(dryRun(client, { preset: "fast" })).rejects.toThrow('There is no preset "fast".');
  await client.replace("main.bot", "entry: check", "entry: nobody");
  expect((await dryRun(client)).report).toMatchObject({ passes: [], failing: true, errors: expect.any(Array) });
});

test.each([
  ["main.bot", false],
  ["rules.txt", false],
  ["lib/part.bot", false],
  ["notes.md", true],
  ["other.bot", true],
])("after an edit to %s, whether a run is current is %s", async (name, isCurrent) => {
  const workflow = (entry: string) => `workflow w:\n  entry: ${entry}\n  ${entry} -> done\n## x\n`;
  const client = await opened({
    "main.bot": `dsl: 2\nprompt p:\n  {{include "rules.txt"}}\nsubbot s:\n  source: "child.bot"\n${workflow("s")}`,
    "child.bot": `dsl: 2\nimport "lib/part.bot"\n${workflow("t")}`,
    "lib/part.bot": 'dsl: 2\ntool t:\n  command: "make all"\n## x\n',
    "rules.txt": "## x\n",
    "notes.md": "## x\n",
    "other.bot": "## x\n",
  });
  const { run, report } = await dryRun(client);
  const asked = () => client.request(IS_RUN_CURRENT_REQUEST, { run });
  if (name !== "main.bot") await client.open(name);
  expect([report.errors, await asked()]).toEqual([undefined, true]);
  await client.replace(name, "## x", "## y");
  expect(await asked()).toBe(isCurrent);
});

test("a run can be cancelled", async () => {
  const { client, resumeAfter } = await pausing();
  const source = new CancellationTokenSource();
  const answer = client.connection.sendRequest(DRY_RUN_WORKFLOW_REQUEST, { uri: uriOf() }, source.token);
  await resumeAfter(() => source.cancel());
  await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});

test("a run is dropped if the bot changes meanwhile", async () => {
  const { client, resumeAfter } = await pausing();
  const answer = dryRun(client);
  await resumeAfter(() => client.replace("main.bot", "./check.sh", "./test.sh"));
  await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.ContentModified });
  expect(client.codes()).not.toContain(CODE);
});
