import { expect, test } from "vitest";
import type { CodeLens, Hover } from "vscode-languageserver";
import { bot, builder, decides, reviewer, SAVE } from "../../rules/facade/examples";
import { TestClient, uriOf } from "../../testing/lsp-client";
import { GRAPH_REQUEST, type GraphResult, SHOW_GRAPH_COMMAND } from "../protocol/graph";

async function opened() {
  const main = `import "lib/save.bot"\n\n${bot([builder(), reviewer(["approved: bool"])], "build -> review", ...decides("review", "approved", "save"), "save -> done")}`;
  const client = await TestClient.start({ "main.bot": main, "lib/save.bot": SAVE });
  await client.open();
  return client;
}

async function gradeLenses(client: TestClient) {
  const lenses = await client.request<CodeLens[]>("textDocument/codeLens", { textDocument: { uri: uriOf() } });
  return lenses.filter(({ command }) => command?.command === SHOW_GRAPH_COMMAND);
}

test("the writer and the workflow have a lens that follows edits", async () => {
  const client = await opened();
  const lens = (header: string, params: object) => ({
    range: client.rangeOf(header),
    command: { title: "Gate: Instructed (build → review → save)", command: SHOW_GRAPH_COMMAND, arguments: [params] },
  });
  expect(await gradeLenses(client)).toEqual([
    lens("agent build", { uri: uriOf(), writer: "build" }),
    lens("workflow main", { uri: uriOf() }),
    expect.objectContaining({ command: expect.objectContaining({ title: "Model visits: at most 2" }) }),
  ]);
  await client.replace("main.bot", "build -> review", "build -> revi\n  revi -> save");
  expect((await gradeLenses(client))[0]?.command?.title).toBe("Gate: Open? (build → revi → save)");
});

test("the hover says what would raise the grade", async () => {
  const client = await opened();
  const { contents } = await client.request<Hover>("textDocument/hover", client.at("workflow main"));
  expect(contents).toMatchObject({
    value: expect.stringMatching(/Gate strength: Instructed[^]*To raise it:.* between build and save/),
  });
});

test("a fragment gives the graph of its bot, with places as URIs", async () => {
  const client = await opened();
  const { graph, files } = await client.request<GraphResult>(GRAPH_REQUEST, { uri: uriOf("lib/save.bot") });
  expect(files).toEqual([uriOf(), uriOf("lib/save.bot")]);
  expect(graph.nodes.find(({ name }) => name === "save")).toMatchObject({
    role: "commit",
    path: uriOf("lib/save.bot"),
    range: { start: { line: 1, column: 1 } },
  });
});

test("another editor gets the graph as text", async () => {
  const client = await opened();
  const text = await client.request("workspace/executeCommand", {
    command: SHOW_GRAPH_COMMAND,
    arguments: [{ uri: uriOf() }],
  });
  expect(text).toContain("Workflow main: Instructed");
});

test("a bad request gets one clear line", async () => {
  const client = await TestClient.start(SAVE);
  await expect(client.request(GRAPH_REQUEST, {})).rejects.toThrow("A graph takes { uri }.");
  await expect(client.request(GRAPH_REQUEST, { uri: uriOf() })).rejects.toThrow("no workflow");
});
