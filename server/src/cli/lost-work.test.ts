import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";

const tool = (name: string, command: string, indentation = "  ") =>
  `tool ${name}:\n${indentation}command: "${command}"\n`;
/** Both commands have something to change in it. */
const UNTIDY = withWorkflow(tool("t", "cd ${PWD}", "    "));

/** Runs the program with a fault put in first. The code sees `fs`, and its functions as they were in `real`. */
function withFault(code: string, folder: string, args: readonly string[]) {
  const preload = `const fs = require("node:fs"), real = { ...fs };
    const fail = (code) => { throw Object.assign(new Error(code), { code }); };
    ${code}`;
  const file = join(scratchFolder({ "fault.cjs": preload }), "fault.cjs");
  return botwright(folder, args, { env: { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(file)}` } });
}

const afterHalfOfFirstWrite = (fault: string) => `fs.writeFileSync = (file, text) => {
  fs.writeFileSync = real.writeFileSync;
  real.writeFileSync(file, text.slice(0, text.length / 2));
  ${fault}
};`;

const textsIn = (folder: string, ...names: string[]) => names.map((name) => readFileSync(join(folder, name), "utf8"));

describe.each(["fix", "fmt"])("%s", (command) => {
  test("leaves the file whole when it is killed while writing", () => {
    const folder = scratchFolder({ "a.bot": UNTIDY });
    const { stderr } = withFault(afterHalfOfFirstWrite('process.kill(process.pid, "SIGKILL");'), folder, [command]);
    expect([stderr, ...textsIn(folder, "a.bot")]).toEqual(["", UNTIDY]);
    expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\.a\.bot\..*\.tmp$/), "a.bot"]);
  });

  test.each([
    ["the disk is full", afterHalfOfFirstWrite('fail("ENOSPC");'), UNTIDY],
    ["it has changed since it was read", afterHalfOfFirstWrite('real.writeFileSync("a.bot", "newer");'), "newer"],
    ["it is read-only", 'fs.chmodSync("a.bot", 0o444);', UNTIDY],
  ])("leaves a file as it was, and goes on, when %s", (cause, fault, left) => {
    const folder = scratchFolder({ "a.bot": UNTIDY, "b.bot": UNTIDY });
    const { status, stderr } = withFault(fault, folder, [command]);
    expect([status, stderr.split("\n")[0]]).toEqual([2, `botwright: a.bot is left as it was: ${cause}.`]);
    const [a, b] = textsIn(folder, "a.bot", "b.bot");
    expect([a, b === UNTIDY, readdirSync(folder)]).toEqual([left, false, ["a.bot", "b.bot"]]);
  });
});

test.each(["check", "fix", "fmt"])("%s goes on after an internal error in one file", (command) => {
  const folder = scratchFolder({ "a.bot": `# trap\n${UNTIDY}`, "b.bot": UNTIDY });
  // The parser asks for its text in slices.
  const fault = `const { slice } = String.prototype;
    String.prototype.slice = function (...range) {
      if (this.startsWith("# trap") && new Error().stack.includes("wasm")) throw new WebAssembly.RuntimeError("trap");
      return slice.apply(this, range);
    };`;
  const { status, stdout, stderr } = withFault(fault, folder, [command]);
  expect([status, stderr.split("\n")[0]]).toEqual([2, "botwright: a.bot is skipped after an internal error: trap."]);
  expect(stdout).toContain("b.bot");
});

describe("fix, in a bot of several files,", () => {
  const files = {
    "main.bot": `import "lib/u.bot"\n\n${tool("t", "cd ${PWD}")}\nworkflow w:\n  entry: t\n  t -> u\n  u -> done\n`,
    "lib/u.bot": tool("u", "cd ${PWD}"),
  };

  test("still fixes the files that it can write", () => {
    const folder = scratchFolder(files);
    chmodSync(join(folder, "lib/u.bot"), 0o444);
    const { status, stdout } = botwright(folder, ["fix"]);
    expect([status, stdout.match(/^\S+(?=: fixed)/gm)]).toEqual([2, ["main.bot"]]);
    expect(textsIn(folder, ...Object.keys(files))).toEqual([
      files["main.bot"].replace("${PWD}", "$PWD"),
      files["lib/u.bot"],
    ]);
  });

  test("leaves no half of a fix that spans two of them", () => {
    const spanning = {
      "main.bot": 'import "lib/t.bot"\n\nworkflow w:\n  entry: t\n  t -> done\n',
      "lib/t.bot": 'tool t:\n  command: `ls "${PROJECT_DIR}/docs"`\n',
    };
    const folder = scratchFolder(spanning);
    expect(botwright(folder, ["fix", "--suggestions", "--diff"]).stdout.match(/^--- /gm)).toHaveLength(2);
    chmodSync(join(folder, "lib/t.bot"), 0o444);
    expect(botwright(folder, ["fix", "--suggestions"]).status).toBe(2);
    expect(textsIn(folder, ...Object.keys(spanning))).toEqual(Object.values(spanning));
  });
});
