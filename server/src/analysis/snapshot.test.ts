import { expect, test } from "vitest";
import { RULES } from "../rules";
import { filesOf, FOLDER, MAIN, snapshotOf, unitOf, withWorkflow, workspaceOf } from "../testing/bots";
import { checkRefusal, diagnosticsOf } from "../testing/check";
import { findingsIn } from "./findings";

test("an edit elsewhere keeps a node, and an edit to another bot keeps the unit", () => {
  const bot = withWorkflow('tool a:\n  command: "echo a"\n\ntool b:\n  command: "echo b"\n');
  const workspace = workspaceOf(filesOf(bot));
  const first = workspace.snapshot().unitOf(MAIN)!;
  workspace.setText(`${FOLDER}/other.bot`, bot);
  expect(workspace.snapshot().unitOf(MAIN)).toBe(first);
  workspace.setText(MAIN, bot.replace("echo a", "echo more"));
  const second = workspace.snapshot().unitOf(MAIN)!;
  expect([second === first, second.nodes.get("b") === first.nodes.get("b")]).toEqual([false, true]);
});

test("a buffer wins over the disk until it is closed, and a fork changes neither", () => {
  const workspace = workspaceOf(filesOf("saved"));
  workspace.setText(MAIN, "typed");
  const fork = workspace.snapshot().fork(new Map([[MAIN, [{ start: 0, end: 1, text: "h" }]]]));
  expect([fork.text(MAIN), workspace.snapshot().text(MAIN)]).toEqual(["hyped", "typed"]);
  workspace.close(MAIN);
  expect(workspace.snapshot().text(MAIN)).toBe("saved");
});

test("a rule that throws loses only its own findings, and the log says so", () => {
  const logged: string[] = [];
  const faulty = { ...RULES[0]!, id: "test/faulty", check: () => expect.unreachable() };
  const unit = unitOf(withWorkflow('tool t:\n  command: "cd ${PWD}"\n'));
  const found = findingsIn(unit, (what) => logged.push(what), [faulty, ...RULES]);
  expect(found.map(({ code }) => code)).toContain("braced-env/shell-owned");
  expect(logged).toEqual([`The rule test/faulty failed on ${MAIN}`]);
});

test("a rule that starts to throw in a body that was not edited loses only its own findings, until it stops", () => {
  const checkBody = (_body, _report, unit) => expect(unit.schemas.has("bad")).toBe(false);
  const rules = [{ ...RULES[0]!, id: "test/faulty", check: undefined, checkSetup: undefined, checkBody }, ...RULES];
  const workspace = workspaceOf(filesOf(""));
  workspace.snapshot().unitOf(MAIN);
  const outcomeWith = (schema: string) => {
    const logged: string[] = [];
    workspace.setText(MAIN, `schema ${schema}:\n  a: int\n\n${withWorkflow('tool t:\n  command: "cd ${PWD}"\n')}`);
    const found = findingsIn(workspace.snapshot().unitOf(MAIN)!, (what) => logged.push(what), rules);
    return [found.some(({ code }) => code === "braced-env/shell-owned"), logged];
  };
  expect(["good", "bad", "fine"].map(outcomeWith)).toEqual([
    [true, []],
    [true, [`The rule test/faulty failed on ${MAIN}`]],
    [true, []],
  ]);
});

const grouped = (second: string) => `vars:
  s: string = "a"
  list: string[] = "a,b"

group g(v):
  tool t:
    command: "echo '{{vars.s}}' {{params.v}}"

use g as one with { v: "x" }
use g as two with { v: "${second}" }

workflow w:
  entry: one.t
  one.t -> two.t
  two.t -> done
`;

test("a finding in a group is shown once, with the engine's code, and names its uses", () => {
  expect(diagnosticsOf(/quoting|C137/, grouped("y"))).toMatchObject([
    {
      code: "quoting/quoted-ref",
      engine: [{ code: "C137" }],
      message: expect.stringContaining("(in one.t and two.t)"),
    },
  ]);
});

test("a safe fix is refused where the uses of a group disagree", () => {
  const bot = grouped("list")
    .replace('v: "x"', 'v: "true; "')
    .replace('v: "list"', 'v: "# "')
    .replace(/command: .*/, `command: "{{params.v}}echo '{{vars.s}}'"`);
  checkRefusal("quoting/quoted-ref", bot, "uses-disagree");
});

test.each(["main.bot", "other.bot"])("a file that %s includes has that bot's findings, whatever its name", (name) => {
  const bot = withWorkflow('prompt p:\n  {{include "text/brief.txt"}}\n\nagent a:\n  model: "m"\n  user: p\n');
  const snapshot = snapshotOf({ [name]: bot, "text/brief.txt": "Use {{vars.nope}}." });
  const paths = snapshot.filesReportedWith(`${FOLDER}/${name}`);
  expect(paths.map((path) => snapshot.diagnostics(path).map(({ code }) => code))).toEqual([[], ["C033"]]);
});
