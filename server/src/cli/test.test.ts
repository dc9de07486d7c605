import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { botwright, scratchFolder } from "../testing/cli";

const BOT = `dsl: 2
vars:
  tag: string = "v1"
schema result:
  passed: bool
schema opinion:
  approved: bool
agent fix:
  backend: claude_code
  user: "Prepare {{vars.tag}}."
tool suite:
  output: result
  command: \`if go test ./... >&2; then echo '{"passed":true}'; else echo '{"passed":false}'; fi\`
judge review:
  backend: claude_code
  output: opinion
compute gate:
  output: result
  expr:
    passed: "outputs.review.approved && outputs.suite.passed"
tool ship:
  command: "git push origin {{vars.tag}}"
workflow main:
  entry: fix
  fix -> suite -> review -> gate
  gate -> ship when passed
  gate -> fix as repair(5)
  gate -> fail
  ship -> done
`;

const RED = "outputs: {suite: {passed: false}}";
const GREEN = "outputs: {suite: {passed: true}, review: {approved: true}}";

const suiteOf = (...lines: string[]) =>
  `version: 1\ntests:\n  - name: one\n${lines.map((line) => `    ${line}\n`).join("")}`;

const run = (suite: string, bot = BOT, ...flags: string[]) =>
  botwright(scratchFolder({ "main.bot": bot, "main.test.yaml": suite }), ["test", ...flags]);

describe("passes", () => {
  test.each([
    [RED, "expect: {ends: fail, visits: {fix: 6, ship: 0}, outputs: {suite: {passed: false}}}"],
    ["commands: {go: {status: 1}}", "expect: {ends: fail}"],
    [
      "outputs: {suite: [{passed: false}, {passed: true}], review: {approved: true}}",
      "expect: {order: [fix, fix, ship]}",
    ],
    [`vars: {tag: v2}\n    ${GREEN}`, "expect: {runs: {ship: [git, push, origin, v2]}, sees: {fix: Prepare v2}}"],
  ])("%s %s", (given, expected) => expect(run(suiteOf(given, expected))).toMatchObject({ status: 0 }));

  test("as people save it", () => {
    expect(run(`\uFEFF${suiteOf(RED, "expect: {ends: fail}").replaceAll("\n", "\r\n")}`).status).toBe(0);
  });
});

test.each([
  [GREEN, "expect: {ends: fail}", "The end: expected fail, got done."],
  [GREEN, "expect: {order: [ship, fix]}", "The order: expected ship, fix"],
  [GREEN, "expect: {path: [fix, done]}", "The path: expected fix, done"],
  [GREEN, "expect: {runs: {ship: [git, tag]}}", '["git","push","origin","v1"]'],
  [GREEN, "expect: {sees: {fix: v9}}", "got Prepare v1."],
  [GREEN, "expect: {outputs: {gate: {passed: false}}}", 'got {"passed":true}'],
  [
    "outputs: {suite: {passed: true}}",
    "expect: {ends: done}",
    "decided by outputs.review.approved, which the test does not give",
  ],
  [RED, "expect: {outputs: {review: {approved: true}}}", "This rests on outputs.review.approved"],
])("%s fails %s", (given, expected, message) => {
  expect(run(suiteOf(given, expected))).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
});

test("a broken gate is explained by the edge and its values", () => {
  const { stdout } = run(suiteOf(RED, "expect: {visits: {ship: 0}}"), BOT.replace("gate -> fail", "gate -> ship"));
  expect(stdout).toContain("main.test.yaml:5: ship: expected 0 visits, got 1 visit.");
  expect(stdout).toMatch(
    /It turned at gate -> ship, where .*outputs.suite.passed is false and the loop repair is at its cap of 5\./,
  );
});

test("a death or a missing value fails a test that does not expect it", () => {
  const dying = BOT.replace("  gate -> fail\n", "");
  expect(run(suiteOf(RED, "expect: {visits: {ship: 0}}"), dying).stdout).toContain("The run dies at gate");
  expect(run(suiteOf(RED, "expect: {ends: death}"), dying).status).toBe(0);
  const early = BOT.replace("Prepare", "{{outputs.review.approved}}");
  expect(run(suiteOf(RED, "expect: {ends: fail}"), early).stdout).toContain("At fix:");
  expect(run(suiteOf(RED, "expect: {ends: fail, unresolved: [fix]}"), early).status).toBe(0);
});

test.each([
  [suiteOf(RED), "expects nothing"],
  [suiteOf(RED, "expect: {visits: {}}"), "expects nothing"],
  [suiteOf(RED, "expect: {visits: {shp: 0}}"), 'no node "shp"'],
  [suiteOf("outputs: {suite: {pased: true}}", "expect: {ends: done}"), 'no field "pased"'],
  [suiteOf('outputs: {suite: {passed: "no"}}', "expect: {ends: done}"), "not bool"],
  [suiteOf("vars: {tga: x}", "expect: {ends: done}"), "tga"],
  [suiteOf(RED, "expect: {ends: fail}").replace("1", "2"), "version 1 only"],
  [`bot: gone.bot\n${suiteOf(RED, "expect: {ends: fail}")}`, "gone.bot does not exist"],
  ["tests: [", "main.test.yaml:"],
])("refuses %j", (suite, message) => {
  expect(run(suite)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("another tool's file is passed over, and no test at all is an error", () => {
  const folder = scratchFolder({ "rules.test.yaml": "rule_files: [a.yml]\ntests: []\n" });
  expect(botwright(folder, ["test"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("No test was found"),
  });
});

test("JUnit and GitHub keep a name as text", () => {
  const suite = suiteOf(GREEN, "expect: {ends: fail}").replace("one", '"<a>, &"');
  expect(run(suite, BOT, "--format", "junit").stdout).toMatch(
    /failures="1">\s*<testcase name="&#60;a&#62;, &#38;".*\s*<failure/,
  );
  expect(run(suite, BOT, "--format", "github").stdout).toMatch(
    /^::error file=main.test.yaml,line=5,.*title=<a>%2C &::The end/,
  );
});

test("a generated suite passes, covers each edge, notices a change, and is never overwritten", () => {
  const folder = scratchFolder({ "main.bot": BOT });
  expect(botwright(folder, ["test", "--generate", "main.bot"]).status).toBe(0);
  const suite = readFileSync(`${folder}/main.test.yaml`, "utf8");
  expect(botwright(folder, ["test", "--coverage"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("7 of 7 edges"),
  });
  writeFileSync(`${folder}/main.bot`, BOT.replace("when passed", "when not passed"));
  expect(botwright(folder, ["test"]).status).toBe(1);
  expect(botwright(folder, ["test", "--generate", "main.bot"]).status).toBe(2);
  expect(readFileSync(`${folder}/main.test.yaml`, "utf8")).toBe(suite);
});
