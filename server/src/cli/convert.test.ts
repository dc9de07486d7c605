import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fromUtf16 } from "../analysis/decode";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const bot = (command: string) => withWorkflow(`tool t:\n  command: "${command}"\n`).replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const latin1 = (text: string) => Buffer.from(text, "latin1");

test.each([
  ["UTF-16 with a BOM", utf16("\uFEFFa é😀"), "a é😀"],
  ["big-endian UTF-16", utf16("\uFEFFa é").swap16(), "a é"],
])("reads %s", (_, bytes, text) => expect(fromUtf16(bytes)).toBe(text));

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

test.each([
  ["Latin-1", latin1(bot("echo café")), 2],
  ["UTF-16 with no BOM", utf16(bot("echo a")), 1],
  ["UTF-16 that is cut short", utf16("\uFEFFab").subarray(0, -1), 1],
  ["UTF-32", Buffer.from([0xff, 0xfe, 0, 0, 97, 0, 0, 0]), 1],
])("%s gets E006 with the line and the way out, and is never converted", (_, bytes, line) => {
  const folder = scratchFolder({ "a.bot": bytes });
  const message = new RegExp(`^error.E006.: This file is not UTF-8: line ${line} [^]*iconv`);
  expect(botwright(folder, ["check"])).toMatchObject({ status: 1, stdout: expect.stringMatching(message) });
  const { status, stdout } = botwright(folder, ["fix", "--suggestions"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("refused E006 (guessed-encoding)")]);
  expect(readFileSync(join(folder, "a.bot"))).toEqual(bytes);
});
