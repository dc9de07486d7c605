import { describe, expect, test } from "vitest";
import { MemoryDisk } from "../../analysis/disk";
import { findBots } from "../../analysis/find-bots";
import { Workspace } from "../../analysis/workspace";
import { foldersAbove, isInside } from "../../model/sources";
import { rethrow, workspaceOf } from "../../testing/bots";
import { TestClient } from "../../testing/lsp-client";
import { pathOfUri, uriOfPath } from "./uris";

const main = (imported: string) => `import "${imported}"\n\nworkflow w:\n  entry: t\n  t -> u\n  u -> done\n
tool u:\n  command: "./check.sh now"\n`;
const FRAGMENT = 'tool t:\n  command: "cd ${PWD}"\n';

test.each([
  ["file:///c%3A/a%20b/x.bot", "C:/a b/x.bot"],
  ["file:///C:/a/x.bot", "C:/a/x.bot"],
  ["file:///c:%5Ca%5Cx.bot", "C:/a/x.bot"],
  ["file:///c%3A/", "C:/"],
  ["file:///c%3A", "C:/"],
  ["file://server/share/x.bot", "//server/share/x.bot"],
  ["file://SERVER/share/x.bot", "//server/share/x.bot"],
  ["file://wsl.localhost/Debian/x.bot", "//wsl.localhost/Debian/x.bot"],
])("%s is the path %s, and that path's URI is too", (uri, path) => {
  expect([pathOfUri(uri), pathOfUri(uriOfPath(path))]).toEqual([path, path]);
});

test("the way up ends at a drive or a share, and no other is inside one", () => {
  expect(["/a/b", "C:/a/b", "C:/", "//server/share/a/b"].map(foldersAbove)).toEqual([
    ["/a", "/"],
    ["C:/a", "C:/"],
    [],
    ["//server/share/a", "//server/share"],
  ]);
  const paths = ["C:/a", "D:/a", "//server/share/a"];
  expect(paths.map((path) => isInside("C:/", path))).toEqual([true, false, false]);
  expect(paths.map((path) => isInside("//server/share", path))).toEqual([false, false, true]);
});

describe.each(["C:/", "D:/work/", "//server/share/"])("a bot in %s", (folder) => {
  const files = new Map([
    [`${folder}main.bot`, main("lib/t.bot")],
    [`${folder}lib/t.bot`, FRAGMENT],
    [`${folder}botwright.yaml`, "rules:\n  braced-env: error\nexclude: [old]\n"],
    [`${folder}.gitignore`, "/out\n"],
    [`${folder}old/a.bot`, ""],
    [`${folder}out/a.bot`, ""],
  ]);

  test("is found, with its fragment and its config", () => {
    const snapshot = workspaceOf(files).snapshot();
    const bots = [...findBots(snapshot, pathOfUri(uriOfPath(folder)))].flat();
    expect(bots).toEqual([`${folder}main.bot`, `${folder}lib/t.bot`]);
    expect(snapshot.unitOf(`${folder}lib/t.bot`)?.main.path).toBe(`${folder}main.bot`);
    expect(bots.map((path) => snapshot.diagnostics(path))).toMatchObject([[], [{ severity: "error" }]]);
  });

  test("has its findings sent under the client's own spelling", async () => {
    const client = await TestClient.start({}, {}, { disk: new MemoryDisk(files) });
    const uri = `file:${folder.startsWith("/") ? "" : "///"}${folder}lib/t.bot`;
    await client.open(uri, FRAGMENT);
    await expect.poll(() => client.diagnostics(uri), { timeout: 20_000 }).toMatchObject([{ severity: 1 }]);
  });
});

describe("an import in another case than its file", () => {
  const files = new Map([
    ["C:/bot/main.bot", main("lib/Steps/T.bot")],
    ["C:/bot/lib/steps/t.bot", FRAGMENT],
  ]);
  const codesIn = (workspace: Workspace) =>
    [...files.keys()].map((path) =>
      workspace
        .snapshot()
        .diagnostics(path)
        .map(({ code }) => code),
    );

  test("is that file, unsaved edits and all, on a disk that ignores case", () => {
    class CaseBlindDisk extends MemoryDisk {
      override read(path: string) {
        return super.read([...files.keys()].find((known) => known.toLowerCase() === path.toLowerCase()) ?? path);
      }
    }
    const workspace = new Workspace(new CaseBlindDisk(files), rethrow);
    workspace.setText("C:/bot/lib/steps/t.bot", FRAGMENT.replace("PWD", "A_TOKEN"));
    expect(codesIn(workspace)).toEqual([[], ["braced-env/secret-inlined"]]);
  });

  test("is missing on any other", () => expect(codesIn(workspaceOf(files))[0]).toEqual(["E046"]));
});
