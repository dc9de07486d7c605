import { describe, expect, test } from "vitest";
import { findShellCheck } from "../host/shellcheck";
import { MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";
import { TestClient, uriOf } from "../testing/lsp-client";
import { sliceOf } from "../text/span";
import { type ShellCheck, shellCheckFindings } from "./shellcheck";

const shellCheck = findShellCheck();
const bot = (lines: string) =>
  withWorkflow(`dsl: 2\n\nvars:\n  v: string = "a"\n  list: string[] = "a"\n\ntool t:\n${lines}\n`);

async function found(lines: string, files = {}): Promise<string[]> {
  const text = bot(lines).replaceAll("\n", "\r\n");
  const snapshot = snapshotOf({ "main.bot": text, ...files });
  const diagnostics = await shellCheckFindings(snapshot, snapshot.unitOf(MAIN)!, shellCheck!);
  return diagnostics.map(({ code, location }) => `${code.replace("shellcheck/", "")} ${sliceOf(text, location)}`);
}

describe.runIf(shellCheck)("with ShellCheck installed", () => {
  test.each([
    ['  command: "echo \\"😀\\" {{vars.v}}; rm $1"', ["SC2086 $1"]],
    ["  command: |\n    echo {{vars.v}}\n    \tcd {{vars.v}}\n    ls", ["SC2164 cd {{vars.v}}"]],
    ["  script: `#!/bin/bash\nrm $1`", ["SC2086 $1"]],
  ])("findings land on the right characters in %j", async (lines, wanted) => {
    expect(await found(lines)).toEqual(wanted);
  });

  test.each([
    "[ {{vars.v}} = a ] && [ {{vars.v}} -gt 1 ] && [ -n {{vars.v}} ]",
    'for x in {{vars.list}}; do echo "$x"; done',
    "case {{vars.v}} in a) ls ;; esac",
    'X=1; {{!vars.v}}; echo "$set_by_it"',
    "if true; then ls; {{!vars.v}}",
    "{{vars.v}} --flag; printf {{vars.v}}; exit {{vars.v}}",
    "echo $(( {{!vars.v}} + 1 )) ${LEVEL:-info} ${A:-{{vars.v}}}",
    `docker ps --format '{{"{{"}}.ID}}'`,
  ])("no finding is caused by a hole in %s", async (command) => {
    expect(await found(`  command: \`${command}\``)).toEqual([]);
  });

  test("a comment and the config silence it", async () => {
    expect(await found('  ## botwright: ignore shellcheck/SC2086\n  command: "rm $1"')).toEqual([]);
    expect(await found('  command: "rm $1"', { "botwright.yaml": "rules:\n  shellcheck: off\n" })).toEqual([]);
  });

  test("check runs it only when asked", () => {
    const folder = scratchFolder({ "a.bot": bot('  command: "rm $1"') });
    const mentions = (...flags: string[]) =>
      botwright(folder, ["check", ...flags]).stdout.includes("shellcheck/SC2086");
    expect([mentions(), mentions("--shellcheck")]).toEqual([false, true]);
  });
});

test("check --shellcheck says so where it is not installed", () => {
  const { status, stderr } = botwright(scratchFolder(), ["check", "--shellcheck"], { env: { PATH: "" } });
  expect([status, stderr]).toEqual([2, expect.stringContaining("needs shellcheck on the PATH")]);
});

test.each([
  [true, 1],
  [false, 0],
])("the server, with trusted %s, runs it %i times for edits and one save", async (trusted, wanted) => {
  let runs = 0;
  const comment = {
    line: 1,
    column: 4,
    endLine: 1,
    endColumn: 6,
    level: "info",
    code: 2086,
    message: "Quote it.",
  } as const;
  const fake: ShellCheck = async () => (runs++, [[comment]]);
  const programs = { shellCheck: () => fake, shellChecker: () => expect.unreachable() };
  const client = await TestClient.start({ "other.bot": "" }, { initializationOptions: { trusted } }, { programs });
  await client.open("main.bot", withWorkflow('tool t:\n  command: "rm $2"\n'));
  await client.replace("main.bot", "$2", "$1");
  await client.notify("textDocument/didSave", { textDocument: { uri: uriOf() } });
  await client.request("textDocument/hover", client.at("tool"));
  await expect.poll(() => client.codes()).toEqual(trusted ? ["shellcheck/SC2086"] : []);
  await client.open("other.bot");
  await expect.poll(() => client.codes("other.bot")).toEqual([]);
  expect(client.codes()).toEqual(trusted ? ["shellcheck/SC2086"] : []);
  await client.replace("main.bot", "$1", "$3");
  await expect.poll(() => client.published.at(-1)).toMatchObject({ version: 3, diagnostics: [] });
  expect(runs).toBe(wanted);
});
