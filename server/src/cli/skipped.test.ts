import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const CLEAN = withWorkflow('tool t:\n  command: "echo a"\n');
/** Both `fix` and `fmt` would change it. */
const UNTIDY = withWorkflow('tool t:\n  command:   "cd ${PWD}"\n');
const EXCLUDING = { "botwright.yaml": "exclude: [vendor]\n", "vendor/a.bot": UNTIDY };
const EXCLUDED = "Skipped vendor/a.bot: excluded by botwright.yaml.\n";

describe("check says what it skipped", () => {
  test("an excluded file, named, found or on the standard input", () => {
    const folder = scratchFolder(EXCLUDING);
    for (const args of [["vendor/a.bot"], [], ["-", "--stdin-filename", "vendor/a.bot"]]) {
      const result = botwright(folder, ["check", ...args], { input: UNTIDY });
      expect(result).toEqual({ status: 0, stdout: "", stderr: `${EXCLUDED}No bot was checked.\n` });
    }
  });

  test("a linked folder, unless its target is searched too", () => {
    const folder = scratchFolder({ "shared/a.bot": CLEAN, "project/b.bot": CLEAN });
    symlinkSync(join(folder, "shared"), join(folder, "project/bots"), "junction");
    expect(botwright(folder, ["check", "project"]).stderr).toMatch(/^Skipped project\/bots: a link .*\nChecked 1 file/);
    expect(botwright(folder, ["check"]).stderr).toBe("Checked 2 files: nothing found.\n");
    expect(botwright(folder, ["check", "project/bots"]).stderr).toBe("Checked 1 file: nothing found.\n");
  });

  test("an ignored bot, and an ignored folder if no bot was found", () => {
    const folder = scratchFolder({ ".gitignore": "out/\nold.bot\n", "out/a.bot": CLEAN, "old.bot": CLEAN });
    expect(botwright(folder, ["check"]).stderr).toBe(
      "Skipped old.bot and out: left out by .gitignore.\nNo bot was checked.\n",
    );
    expect(botwright(folder, ["check", ".", "old.bot"]).stderr).toBe("Checked 1 file: nothing found.\n");
  });

  test("a file that is no bot", () => {
    expect(botwright(scratchFolder({ "notes.md": "a" }), ["check", "notes.md"]).stderr).toBe(
      "Skipped notes.md: not a bot, and no part of one.\nNo bot was checked.\n",
    );
  });
});

describe.each(["fix", "fmt"])("%s", (command) => {
  const textsIn = (folder: string) => ["a.bot", "vendor/a.bot"].map((name) => readFileSync(join(folder, name), "utf8"));

  test("leaves an excluded file alone, even if it is named", () => {
    const folder = scratchFolder({ ...EXCLUDING, "a.bot": UNTIDY });
    expect(botwright(folder, [command, "a.bot", "vendor/a.bot"]).stderr).toContain(EXCLUDED);
    expect(textsIn(folder).map((text) => text === UNTIDY)).toEqual([false, true]);
  });

  test.each([
    ["exclude: [vendor\nrules: {}\n", /not valid YAML/],
    ["exlude: [vendor]\n", /Did you mean "exclude"/],
    ["rules:\n  exclude: [vendor]\n", /:2: .*no indentation/],
    [Buffer.from("\uFEFFexclude: [vendor]\n", "utf16le"), /UTF-16/],
  ])("writes nothing while the exclusions are unknown: %#", (config, cause) => {
    const folder = scratchFolder({ ...EXCLUDING, "botwright.yaml": config, "a.bot": UNTIDY });
    const { status, stderr } = botwright(folder, [command]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^botwright: botwright.yaml:\d+: /)]);
    expect(stderr).toMatch(cause);
    expect(textsIn(folder)).toEqual([UNTIDY, UNTIDY]);
  });

  test("goes on past a wrong level", () => {
    const config = "rules:\n  no-such-rule: off\nexclude: [vendor]\n";
    const folder = scratchFolder({ ...EXCLUDING, "botwright.yaml": config, "a.bot": UNTIDY });
    botwright(folder, [command]);
    expect(textsIn(folder).map((text) => text === UNTIDY)).toEqual([false, true]);
  });
});
