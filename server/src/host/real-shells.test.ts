import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { SHELLS } from "../shell/types";
import { findProgram, holdsWslLauncher } from "./find-program";
import { realShellChecker } from "./real-shells";

const scratch = mkdtempSync(join(tmpdir(), "botwright-shells-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test("without the shells, the verdict is the built-in one and says so", () => {
  const check = realShellChecker({ env: { PATH: scratch } });
  expect(check("a; fi", "bash")).toMatchObject({ parses: false, checkedBy: "built-in" });
});

test.skipIf(process.platform === "win32").each([
  ["3.2.57", { parses: true, checkedBy: "built-in" }],
  ["4.4.20", { parses: true, checkedBy: "built-in" }],
  ["unknown", { parses: true, checkedBy: "built-in" }],
  ["5.0.3", { parses: false, checkedBy: "bash 5.0.3" }],
  ["10.1.0", { parses: false, checkedBy: "bash 10.1.0" }],
])("a bash is asked only from version 5: %s", (version, verdict) => {
  const folder = join(scratch, version);
  mkdirSync(folder);
  const rejectsAll = `[ "$1" = --version ] && echo "GNU bash, version ${version}(1)-release" && exit
while read -r _; do :; done; echo "bash: line 1: syntax error" >&2; exit 2`;
  writeFileSync(join(folder, "bash"), `#!/bin/sh\n${rejectsAll}\n`, { mode: 0o755 });
  expect(realShellChecker({ env: { PATH: folder } })("a |& b", "bash")).toMatchObject(verdict);
});

describe.each(SHELLS)("%s", (shell) => {
  const check = realShellChecker();
  const ifInstalled = test.skipIf(!findProgram(shell));

  ifInstalled("gives the verdict, in its own words", () => {
    expect(check("echo a", shell)).toEqual({ parses: true, checkedBy: expect.stringMatching(`^${shell}`) });
    const error = expect.stringMatching(/^syntax error/i);
    expect(check("a\nb; fi", shell)).toMatchObject({ parses: false, error, span: { start: 5, end: 7 } });
    expect(check("cat <<E\nopen", shell).parses).toBe(true);
  });

  ifInstalled("runs nothing", () => {
    const file = join(scratch, "made");
    expect(check(`set +n\n: >'${file}'\necho $(: >'${file}')`, shell).parses).toBe(true);
    expect(existsSync(file)).toBe(false);
  });
});

test.skipIf(!findProgram("bash"))("bash does not pass a malformed [[ ]]", () => {
  const check = realShellChecker();
  const texts = ["[[ a b ]]", "[[ -n a && ]]", "[[ -n a ]]"];
  expect(texts.map((text) => check(text, "bash").parses)).toEqual([false, false, true]);
});

test.skipIf(process.platform === "win32")("a program is never taken from the project", () => {
  const [project, linked] = [join(scratch, "project"), join(scratch, "linked")];
  for (const folder of [project, linked]) mkdirSync(folder);
  writeFileSync(join(project, "tool"), "", { mode: 0o755 });
  symlinkSync(join(project, "tool"), join(linked, "tool"));
  const env = { PATH: [project, linked].join(delimiter) };
  expect(findProgram("tool", { env })).toBe(join(project, "tool"));
  expect(findProgram("tool", { env, untrusted: [project] })).toBeUndefined();
  expect(findProgram("tool", { env: { PATH: relative(".", project) } })).toBeUndefined();
});

test("knows the folders of the WSL launcher", () => {
  const folders = ["C:\\Windows\\System32\\", "C:\\Users\\a\\Microsoft\\WindowsApps", "C:\\Git\\bin"];
  expect(folders.map(holdsWslLauncher)).toEqual([true, true, false]);
});
