import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";
import { paintFor } from "./terminal";

const tool = (command: string) => withWorkflow(`tool t:\n  command: "${command}"\n`);
const CLEAN = tool("cd $PWD");
const WARNED = tool("cd ${PWD}");
const BROKEN = tool("if true");
const posix = process.platform !== "win32";

const checked = (folder: string, ...args: string[]) =>
  JSON.parse(botwright(folder, ["check", "--format", "json", ...args]).stdout).files;
const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);

describe("check", () => {
  test("exits with 1 on an error, and on a warning only with --strict", () => {
    const folder = scratchFolder({ "warned.bot": WARNED, "broken.bot": BROKEN });
    const statusOf = (...args: string[]) => botwright(folder, ["check", ...args]).status;
    expect([
      statusOf("warned.bot"),
      statusOf("warned.bot", "--strict"),
      statusOf("broken.bot"),
      statusOf("--rule", "braced-env"),
    ]).toEqual([0, 1, 1, 0]);
  });

  test("prints a code frame, and its summary apart", () => {
    const { stdout, stderr } = botwright(scratchFolder({ "a.bot": tool("echo 😀\x1b[31m ${PWD}") }), ["check"]);
    expect(stdout).toContain(
      ' --> a.bot:2:26\n2 |   command: "echo 😀\\x1b[31m ${PWD}"\n  |                             ^^^^^^\n',
    );
    expect(stderr).toBe("Checked 1 file: 1 warning.\n");
  });

  test("gives JSON from 1 with an exclusive end, and proven fixes", () => {
    expect(checked(scratchFolder({ "a.bot": WARNED }))[0].diagnostics).toMatchObject([
      {
        code: "braced-env/shell-owned",
        engine: [{ code: "C315", severity: "warning" }],
        range: { start: { line: 2, column: 16 }, end: { line: 2, column: 22 } },
        fixes: [{ safety: "safe" }, { safety: "suggestion" }],
      },
    ]);
  });

  test("searches folders as .gitignore and the config say, and lists a named bot's fragments", () => {
    const folder = scratchFolder({
      ".git/HEAD": "",
      ".gitignore": "out/\n*.tmp.bot\n",
      "botwright.yaml": "exclude: [vendor]\n",
      "a #1/.gitignore": "!keep.tmp.bot\n",
      "a #1/keep.tmp.bot": CLEAN,
      "a #1/x.tmp.bot": CLEAN,
      "b/main.bot": `import "lib/x.bot"\n\n${CLEAN}`,
      "b/lib/x.bot": "",
      "b/y.tmp.bot": CLEAN,
      "node_modules/a.bot": CLEAN,
      "out/a.bot": CLEAN,
      "vendor/a.bot": CLEAN,
    });
    expect(pathsOf(checked(folder))).toEqual(["a #1/keep.tmp.bot", "b/main.bot", "b/lib/x.bot"]);
    expect(pathsOf(checked(folder, "b", "out"))).toEqual(["b/main.bot", "b/lib/x.bot", "out/a.bot"]);
  });

  test("reads the standard input in place of a file of a unit", () => {
    const folder = scratchFolder({
      "main.bot": 'import "lib/x.bot"\n\nworkflow w:\n  entry: t\n  t -> done\n',
      "lib/x.bot": "",
    });
    const input = 'tool t:\n  command: "cd ${PWD}"\n';
    const { stdout, stderr } = botwright(folder, ["check", "-", "--stdin-filename", "lib/x.bot"], { input });
    expect([stdout.includes("lib/x.bot:2:16"), stderr]).toEqual([true, "Checked 2 files: 1 warning.\n"]);
  });

  test("names a wrong encoding, and goes on to the other files", () => {
    const files = {
      "a.bot": Buffer.from(`\uFEFF${CLEAN}`, "utf16le"),
      "b.bot": Buffer.from(`${CLEAN}# café\n`, "latin1"),
      "c.bot": CLEAN,
    };
    expect(
      checked(scratchFolder(files)).map(({ diagnostics }: { diagnostics: unknown[] }) => diagnostics),
    ).toMatchObject([
      [{ code: "E006", message: expect.stringContaining("UTF-16") }],
      [{ code: "E006", message: expect.stringContaining("line 7") }],
      [],
    ]);
  });

  test.runIf(posix)("ends on a loop of links, and reads no import through a link", () => {
    const folder = scratchFolder({ "bot/main.bot": `import "lib/x.bot"\n\n${CLEAN}`, "outside.txt": "not a bot (" });
    mkdirSync(join(folder, "bot/lib"));
    symlinkSync("../../outside.txt", join(folder, "bot/lib/x.bot"));
    symlinkSync("..", join(folder, "bot/loop"));
    expect(checked(folder, "bot/main.bot")).toMatchObject([{ diagnostics: [{ code: "E046" }] }]);
    expect(pathsOf(checked(folder))).toEqual(["bot/main.bot", "bot/lib/x.bot"]);
  });
});

describe("fix", () => {
  test("--diff prints a patch and writes nothing", () => {
    const folder = scratchFolder({ "a.bot": WARNED });
    expect(botwright(folder, ["fix", "--diff"]).stdout).toContain('-  command: "cd ${PWD}"\n+  command: "cd $PWD"\n');
    expect(readFileSync(join(folder, "a.bot"), "utf8")).toBe(WARNED);
  });

  test.runIf(posix)("keeps the mode, the BOM, the line ends and a link", () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const folder = scratchFolder({ "real.txt": saved(WARNED) });
    chmodSync(join(folder, "real.txt"), 0o751);
    symlinkSync("real.txt", join(folder, "a.bot"));
    expect(botwright(folder, ["fix", "a.bot"]).status).toBe(0);
    expect(readFileSync(join(folder, "real.txt"), "utf8")).toBe(saved(CLEAN));
    expect([
      statSync(join(folder, "real.txt")).mode & 0o777,
      lstatSync(join(folder, "a.bot")).isSymbolicLink(),
    ]).toEqual([0o751, true]);
    expect(readdirSync(folder)).toEqual(["a.bot", "real.txt"]);
  });

  test("leaves a read-only file, says so, and fixes the others", () => {
    const folder = scratchFolder({ "a.bot": WARNED, "b.bot": WARNED });
    chmodSync(join(folder, "a.bot"), 0o444);
    const { status, stderr } = botwright(folder, ["fix"]);
    expect([status, stderr]).toEqual([
      2,
      "botwright: a.bot is left as it was: it is read-only.\nFixed 1 finding; refused 0.\n",
    ]);
    expect(["a.bot", "b.bot"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([WARNED, CLEAN]);
  });

  test("names a refusal, and applies a suggestion only when asked", () => {
    const folder = scratchFolder({ "a.bot": tool("cd ${PWD}x") });
    expect(botwright(folder, ["fix"]).stdout).toMatch(/^a\.bot:2:16: refused braced-env\/shell-owned/);
    const { fixed, refused } = JSON.parse(botwright(folder, ["fix", "--suggestions", "--format", "json"]).stdout);
    expect([fixed, refused]).toMatchObject([[{ path: "a.bot", safety: "suggestion" }], []]);
  });
});

test("explain lists the rules, and shows one", () => {
  expect(botwright(".", ["explain", "raw-ref"]).stdout.match(/^ {2}raw-ref\//gm)).toHaveLength(5);
  expect(botwright(".", ["explain", "raw-ref/in-quotes"]).stdout).toContain("To mend it");
});

test.each([
  [["chek"], 'There is no command "chek". Did you mean "check"?'],
  [["check", "--stric"], "There is no flag --stric. Did you mean --strict?"],
  [["check", "--rule"], "--rule needs a value."],
  [["check", "--strict=1"], "--strict takes no value."],
  [["fix", "--format", "xml"], '--format is text or json, not "xml".'],
  [["check", "none\x1b.bot"], "none\\x1b.bot: no such file or folder."],
  [["explain", "in-quotes"], 'There is no rule "in-quotes". Did you mean "raw-ref/in-quotes"?'],
])("%j gets one clear line and status 2", (args, message) => {
  expect(botwright(scratchFolder(), args)).toEqual({ status: 2, stdout: "", stderr: `botwright: ${message}\n` });
});

test("colour needs a terminal, and NO_COLOR turns it off", () => {
  const painted = (isTTY: boolean, env = {}) => paintFor({ isTTY }, env)("red", "a");
  expect([painted(true), painted(false), painted(true, { NO_COLOR: "1" })]).toEqual(["\x1b[31ma\x1b[0m", "a", "a"]);
});
