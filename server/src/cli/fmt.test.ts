import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { botwright, scratchFolder } from "../testing/cli";

const UNTIDY = "\ufeffvars:\r\n    a :int\r\n";
const TIDY = "\ufeffvars:\r\n  a: int\r\n";
const BROKEN = "vars:\n    a int\n";

const textIn = (folder: string, name: string) => readFileSync(join(folder, name), "utf8");

test("formats in place, fragments too, and goes on past a file that does not parse", () => {
  const folder = scratchFolder({ "a.bot": BROKEN, "b.bot": UNTIDY, "c.bot": TIDY, "lib/d.bot": UNTIDY });
  const { status, stdout, stderr } = botwright(folder, ["fmt"]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "b.bot\nlib/d.bot\n" });
  expect(stderr).toMatch(/a\.bot is left as it was\. Line 2 does not parse/);
  expect(["a.bot", "b.bot", "lib/d.bot"].map((name) => textIn(folder, name))).toEqual([BROKEN, TIDY, TIDY]);
});

test("--check and --diff write nothing", () => {
  const folder = scratchFolder({ "a.bot": UNTIDY, "b.bot": TIDY });
  expect(botwright(folder, ["fmt", "--check"])).toMatchObject({ status: 1, stdout: "a.bot\n" });
  expect(botwright(folder, ["fmt", "--check", "b.bot"])).toMatchObject({ status: 0, stdout: "" });
  expect(botwright(folder, ["fmt", "--diff"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("+  a: int"),
  });
  expect(textIn(folder, "a.bot")).toBe(UNTIDY);
});
