import { expect, test } from "vitest";
import { rename } from "../features/rename/rename";
import { bot, builder, decides, REPORT_TESTS, tool } from "../rules/facade/examples";
import { FOLDER, MAIN, snapshotOf } from "../testing/bots";
import { walked } from "../testing/workflow";
import { faultsOfTestFile, namesInTestFile } from "./editing";
import { withTestOfPath } from "./generate";
import { runTestFile } from "./run-file";
import { TestRunner } from "./runner";

const BOT = bot(
  ['vars:\n  tag: string = "v"\n', builder(), tool("suite", REPORT_TESTS, "passed: bool")],
  "build -> suite",
  ...decides("suite", "passed"),
);
const SUITE = `version: 1
tests:
  # the suite decides
  - name: a red suite
    vars: {tag: x}
    outputs: {suite: [{passed: false}]}
    expect: {path: [build, "suite", fail], visits: {suite: 1}}
`;
const PATH = `${FOLDER}/main.test.yaml`;
const filesWith = (suite: string) => snapshotOf({ "main.bot": BOT, "main.test.yaml": suite });

test("a name that the bot lacks is reported where it stands", () => {
  const suite = SUITE.replace("{suite: 1}", "{suit: 1}");
  expect(faultsOfTestFile(filesWith(SUITE), PATH)).toEqual([]);
  expect(faultsOfTestFile(filesWith(suite), PATH)).toMatchObject([
    {
      code: "test/invalid",
      message: expect.stringMatching(/^There is no node "suit"/),
      location: { start: suite.indexOf("suit: 1") },
    },
  ]);
});

test.each([
  ["vars: {", ["tag"]],
  ["[{", ["passed", "build", "suite"]],
  ["path: [", ["build", "suite"]],
])("completes after %s", (lead, names) => {
  const offset = SUITE.indexOf(lead) + lead.length;
  expect(namesInTestFile(filesWith(SUITE.slice(0, offset)), PATH, offset)).toEqual(names);
});

test.each([
  ["suite:", "checks", SUITE.replace(/suite(?=[:"])/g, "checks")],
  ["tag:", "label", SUITE.replace("tag", "label")],
])("renaming %s follows into the tests", (declared, name, wanted) => {
  const snapshot = filesWith(SUITE);
  const result = rename(snapshot, { path: MAIN, offset: BOT.indexOf(declared), folders: [] }, name);
  expect(result.kind === "renaming" && snapshot.fork(result.edits).text(PATH)).toBe(wanted);
});

test.each(["", SUITE])("a path is added as a test that passes, and the rest is kept", (old) => {
  const snapshot = filesWith(old);
  const text = withTestOfPath(new TestRunner(snapshot, snapshot.unitOf(MAIN)!), walked(BOT).paths[0]!.fixtures, old);
  const place = () => ({ path: "", range: { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } } });
  const { tests } = runTestFile(filesWith(text), { path: PATH, shownAs: "", isWanted: () => true, place });
  expect(tests.at(-1)).toMatchObject({ visited: ["build", "suite", "done"], failures: [] });
  expect(text.startsWith(old)).toBe(true);
});
