import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { botwright, scratchFolder } from "../testing/cli";

const bot = (command: string) =>
  `vars:\n  v: string\n\ntool t:\n  command: |\n    ${command}\nworkflow w:\n  entry: t\n  t -> done\n`;

test("prints the command as text and as JSON", () => {
  const folder = scratchFolder({ "a.bot": bot("git tag {{vars.v}}") });
  const text = botwright(folder, ["dry-run", "a.bot", "--node", "t", "--var", "v=a b\x1b[2J"]);
  expect(text).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("| git tag 'a b\\x1b[2J'\n") });

  const json = botwright(folder, ["dry-run", "a.bot", "--node", "t", "--values", "-", "--format", "json"], {
    input: "vars: {v: é}",
  });
  expect(JSON.parse(json.stdout)).toMatchObject({
    node: "t",
    bodies: [{ rendered: "git tag 'é'\n", holes: [{ offset: 8, from: "given", at: { path: "a.bot" } }] }],
  });
});

test("the status tells a node that would stop from a dry run that could not start", () => {
  const folder = scratchFolder({ "a.bot": bot("echo {{!vars.v}}"), "bad.yaml": "\nvars: {w: 1}" });
  const run = (...args: string[]) => botwright(folder, ["dry-run", "a.bot", "--node", "t", ...args]);
  expect([run("--var", "v='"), run("--no-invent"), run("--no-invent", "--strict")].map(({ status }) => status)).toEqual(
    [1, 0, 1],
  );
  expect(run("--values", "bad.yaml")).toEqual({
    status: 2,
    stdout: "",
    stderr: 'botwright: bad.yaml:2: There is no var "w". There is only v.\n',
  });
});

test("a body, a value and a file name built to create a file create none", () => {
  const folder = scratchFolder();
  const touch = (name: string) => `touch '${join(folder, name)}'`;
  const name = "$(touch name);`touch name`.bot";
  const body = `set +n; ${touch("body")}; echo $(${touch("inner")}) {{!vars.v}} >file; sh -c "${touch("program")}"`;
  const cwd = scratchFolder({ [name]: bot(body) });
  const args = ["--var", `v=; ${touch("value")}`, "--env", `BASH_ENV=$(${touch("env")})`, "--witness"];
  const { status, stdout } = botwright(cwd, ["dry-run", name, "--node", "t", ...args]);
  expect([status, stdout]).toEqual([0, expect.stringContaining(touch("value"))]);
  expect([readdirSync(folder), readdirSync(cwd)]).toEqual([[], [name]]);
});
