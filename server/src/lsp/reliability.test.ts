import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CancellationTokenSource, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Parser } from "web-tree-sitter";
import { decodeFile } from "../analysis/decode";
import { MemoryDisk } from "../analysis/disk";
import { canParse, withParser } from "../syntax/tree/grammars";
import { builtInVerdict } from "../shell/verdict";
import { FOLDER, MAIN, withWorkflow } from "../testing/bots";
import { TestClient, uriOf } from "../testing/lsp-client";
import { DRY_RUN_NODE_REQUEST } from "./protocol/dry-run";
import { uriOfPath } from "./documents/uris";

const WARNED = withWorkflow('tool t:\n  command: "cd ${PWD}"\n');
const WARNING = "braced-env/shell-owned";
const IN_FOLDER = { workspaceFolders: [{ name: "bot", uri: uriOfPath(FOLDER) }] };
const DRY_RUN = { uri: uriOf(), node: "t" };
const poll = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 10 });

function watchedPrograms() {
  const checker = vi.fn(builtInVerdict);
  return { checker, programs: { shellChecker: vi.fn(() => checker), shellCheck: vi.fn(() => undefined) } };
}

test("a request that is cancelled before it starts is not computed", async () => {
  const { checker, programs } = watchedPrograms();
  const client = await TestClient.start(WARNED, {}, { programs });
  // These keep the server busy until the cancellation has arrived.
  const ahead = Array.from({ length: 50 }, () => client.open());
  const source = new CancellationTokenSource();
  const answer = client.connection.sendRequest(DRY_RUN_NODE_REQUEST, DRY_RUN, source.token);
  source.cancel();
  await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  await Promise.all(ahead);
  expect(checker).not.toHaveBeenCalled();
  await client.request(DRY_RUN_NODE_REQUEST, DRY_RUN);
  expect(checker).toHaveBeenCalled();
});

describe("a fault in the wasm parser", () => {
  const { parse } = Parser.prototype;
  /** Throws from the callback that gives the text, so that the error passes through the parser's own frames. */
  function parseAndTrap(this: Parser) {
    return parse.call(this, () => {
      throw new WebAssembly.RuntimeError("Aborted()");
    });
  }
  function watchedParse() {
    const watched = vi.spyOn(Parser.prototype, "parse");
    onTestFinished(() => watched.mockRestore());
    return watched;
  }

  test("costs one request", async () => {
    const exit = vi.fn();
    const client = await TestClient.start(WARNED, {}, { exit });
    watchedParse().mockImplementationOnce(parseAndTrap);
    await client.open();
    await poll(() => client.logged.join()).toContain("Aborted()");
    await client.replace("main.bot", "cd", "ls");
    await poll(() => client.codes()).toEqual([WARNING]);
    expect(exit).not.toHaveBeenCalled();
  });

  test("does not wear the runtime out, however often it comes", () => {
    for (let faults = 0; faults < 5000; faults++)
      expect(() => withParser("bot", (parser) => parseAndTrap.call(parser))).toThrow("Aborted()");
    expect(canParse()).toBe(true);
  });

  test("ends the server if no parse works after it, so that the editor starts a new one", async () => {
    const exit = vi.fn();
    const client = await TestClient.start(WARNED, {}, { exit });
    watchedParse().mockImplementation(parseAndTrap);
    await client.open();
    await poll(() => exit.mock.calls.length).toBeGreaterThan(0);
  });
});

describe("a client that sends nonsense", () => {
  const position = { line: 1e6, character: 1e6 };
  const paramsFor = (uri: string) => ({
    uri,
    textDocument: { uri },
    position,
    range: { start: position, end: { line: 0, character: 0 } },
    context: { diagnostics: [] },
    options: { tabSize: 2, insertSpaces: true },
    newName: "x",
  });
  const DOCUMENT_REQUESTS = [
    ...["hover", "codeLens", "codeAction", "formatting", "completion", "definition", "references", "rename"],
    ...["documentSymbol", "documentHighlight", "documentLink", "foldingRange", "inlayHint", "semanticTokens/full"],
  ].map((name) => `textDocument/${name}`);
  const OTHER_REQUESTS = ["dryRunNode", "dryRunWorkflow", "graph", "none"].map((name) => `botwright/${name}`);
  const NOTIFICATIONS = [
    ...["didOpen", "didChange", "didSave", "didClose"].map((name) => `textDocument/${name}`),
    ...["didChangeWatchedFiles", "didChangeConfiguration"].map((name) => `workspace/${name}`),
  ];
  const MALFORMED = [{}, { textDocument: null }, { textDocument: { uri: 7 }, uri: [], changes: 1, command: {} }];

  test("gets an answer to each request, and is served as before", async () => {
    const client = await TestClient.start(WARNED);
    await client.open();
    for (const params of MALFORMED) {
      for (const method of NOTIFICATIONS) await client.notify(method, params);
      for (const method of [...DOCUMENT_REQUESTS, ...OTHER_REQUESTS, "workspace/executeCommand"])
        await client.request(method, params).catch((error) => expect(error).toBeInstanceOf(ResponseError));
    }
    await client.replace("main.bot", "${PWD}", "${A_TOKEN}");
    await poll(() => client.codes()).toEqual(["braced-env/secret-inlined"]);
  });

  test.each(["main.bot", "none.bot", "none.md", "untitled:none"])(
    "meets no internal error past the end of %s",
    async (name) => {
      const client = await TestClient.start(WARNED);
      for (const method of [...DOCUMENT_REQUESTS, ...OTHER_REQUESTS]) {
        const refusal = await client.request(method, paramsFor(uriOf(name))).then(() => "", String);
        expect(refusal).not.toContain("failed with message");
      }
      expect(client.logged).toEqual([]);
    },
  );
});

test("an open bot shows E006 beside its other findings, until it is saved as UTF-8", async () => {
  const disk = new MemoryDisk(new Map([[MAIN, decodeFile(Buffer.from(`\uFEFF${WARNED}`, "utf16le"))]]));
  const client = await TestClient.start({}, {}, { disk });
  await client.open("main.bot", WARNED);
  await poll(() => client.codes()).toEqual(["E006", WARNING]);
  disk.files.set(MAIN, WARNED);
  await client.notify("textDocument/didSave", { textDocument: { uri: uriOf() } });
  await poll(() => client.codes()).toEqual([WARNING]);
});

test.each(["new", "new.md"])("findings move with a folder that is renamed to %s", async (name) => {
  const client = await TestClient.start({ "old/a.bot": WARNED }, IN_FOLDER);
  await poll(() => client.codes("old/a.bot")).toEqual([WARNING]);
  const announce = (folder: string, type: number) =>
    client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: uriOf(folder), type }] });
  client.files.clear();
  await announce("old", 3);
  await poll(() => client.codes("old/a.bot")).toEqual([]);
  client.files.set(`${FOLDER}/${name}/a.bot`, WARNED);
  await announce(name, 1);
  await poll(() => client.codes(`${name}/a.bot`)).toEqual([WARNING]);
});

describe("other programs", () => {
  async function soughtWith(params: object) {
    const { programs } = watchedPrograms();
    const client = await TestClient.start(WARNED, params, { programs });
    await client.open();
    await client.notify("textDocument/didSave", { textDocument: { uri: uriOf() } });
    await client.request(DRY_RUN_NODE_REQUEST, { ...DRY_RUN, witness: true });
    await client.request("textDocument/hover", client.at("PWD"));
    return [programs.shellChecker.mock.calls, programs.shellCheck.mock.calls];
  }

  test("are not even looked for in Restricted Mode", async () => {
    expect(await soughtWith({ initializationOptions: { trusted: false } })).toEqual([[], []]);
  });

  test.each([IN_FOLDER, {}])("are never taken from the bot's folder, in the workspace %j", async (params) => {
    expect(await soughtWith(params)).toEqual([[[[FOLDER]]], [[[FOLDER]]]]);
  });
});
