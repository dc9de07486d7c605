import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { recode } from "../analysis/decode";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const bot = (command: string) => withWorkflow(`tool t:\n  command: "${command}"\n`).replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const latin1 = (text: string) => Buffer.from(text, "latin1");

test.each([
  ["UTF-16 with a BOM", utf16("\uFEFFa é😀"), "a é😀"],
  ["big-endian UTF-16", utf16("\uFEFFa é").swap16(), "a é"],
  ["UTF-16 with no BOM", utf16("ab é"), "ab é"],
  ["Windows' Latin-1", latin1("\x93caf\xe9\x94 \x80"), "“café” €"],
  ["UTF-8 with some Latin-1 in it", Buffer.concat([Buffer.from("é😀 "), latin1("é")]), "é😀 é"],
  ["UTF-16 that is cut short", utf16("\uFEFFab").subarray(0, -1), undefined],
  ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 97, 0, 0, 0]), undefined],
  ["a binary file", latin1("\x89PNG\0\0"), undefined],
])("recodes %s", (_, bytes, text) => expect(recode(bytes)?.text).toBe(text));

test("fix converts UTF-16, and then fixes what is in the file; --diff only says so", () => {
  const saved = utf16(`\uFEFF${bot("cd ${PWD}; echo é")}`);
  const folder = scratchFolder({ "a.bot": saved });
  expect(botwright(folder, ["fix", "--diff"])).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("fixed E006"),
  });
  expect(readFileSync(join(folder, "a.bot"))).toEqual(saved);
  const { status, stdout } = botwright(folder, ["fix"]);
  expect([status, stdout.split("\n")[0]]).toEqual([0, "a.bot: fixed E006: Convert from UTF-16 to UTF-8"]);
  expect(readFileSync(join(folder, "a.bot"), "utf8")).toBe(bot("cd $PWD; echo é"));
});

test("fix converts Latin-1 only as a suggestion", () => {
  const text = bot("echo café");
  const folder = scratchFolder({ "a.bot": latin1(text) });
  const { status, stdout } = botwright(folder, ["fix"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("refused E006 (guessed-encoding)")]);
  expect(readFileSync(join(folder, "a.bot"))).toEqual(latin1(text));
  expect(botwright(folder, ["fix", "--suggestions"]).status).toBe(0);
  expect(readFileSync(join(folder, "a.bot"), "utf8")).toBe(text);
});
