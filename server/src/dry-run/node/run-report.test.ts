import { expect, test } from "vitest";
import { dryRun } from "../../testing/dry-run";
import { routeOf, walked } from "../../testing/workflow";
import { nodeReportText } from "./text-report";

const botWith = (options: string, passed = "r.returncode == 0") => `vars:
  target: string = "src/a b"
schema verdict:
  passed: bool
tool t:
  language: py
  output: verdict
  script: |
    import json, subprocess
    r = subprocess.run(["npx", "jest", {{vars.target}}], capture_output=True${options})
    print(json.dumps({"passed": ${passed}}))
workflow w:
  entry: t
  t -> done when passed
  t -> fail else
`;

const FAILING = { values: { commands: { npx: { status: 1 } } } };

test("lists what a script starts, and each way to end", () => {
  const report = dryRun(botWith(", check=True"));
  expect(report.bodies[0].run).toMatchObject({
    commands: [{ argv: ["npx", "jest", "src/a b"], runs: "always", failure: "stops" }],
    exits: [
      { succeeds: false, status: 1, failed: ["npx jest"] },
      { succeeds: true, answer: { passed: true } },
    ],
    unread: [],
  });
  expect(nodeReportText(report)).toContain("fails with status 1 when npx jest fails, and prints nothing");
});

test("with a failing command, says what the node answers, or that it fails", () => {
  expect(dryRun(botWith(""), FAILING).bodies[0].run?.exits).toMatchObject([{ answer: { passed: false } }]);
  expect(dryRun(botWith(", check=True"), FAILING).notes).toMatchObject([{ severity: "error" }]);
});

test("the workflow's dry run does the same", () => {
  expect(walked(botWith(""), FAILING).paths.map(routeOf)).toEqual(["t fail", "t fail"]);
  expect(walked(botWith(", check=True"), FAILING).deaths).toMatchObject([{ node: "t" }]);
});

test("the search walks no answer that the tool cannot give", () => {
  const routes = (passed: string) =>
    walked(
      botWith("", passed).replace("passed: bool", "passed: int").replace("when passed", 'when "passed == 7"'),
    ).paths.map(routeOf);
  expect(routes("r.returncode")).toContain("t done");
  expect(routes("2 if r.returncode else 0")).not.toContain("t done");
});
