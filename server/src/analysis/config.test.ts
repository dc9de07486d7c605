import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import schema from "../../../schemas/botwright.schema.json";
import { FOLDER, MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { check, checkFix } from "../testing/check";

const BOT = withWorkflow('tool t:\n  command: "cd ${PWD}; echo ${API_TOKEN}"\n');

const levelsUnder = (files: Record<string, string>, path = MAIN) =>
  snapshotOf({ "main.bot": BOT, "sub/a.bot": BOT, ...files })
    .diagnostics(path)
    .map(({ code, severity }) => `${code} ${severity}`);

test.each([
  ["", ["braced-env/shell-owned warning", "braced-env/secret-inlined warning"]],
  ["rules:\n  braced-env: error\n", ["braced-env/shell-owned error", "braced-env/secret-inlined error"]],
  ["\uFEFFrules:\r\n  braced-env/shell-owned: hint\r\n  braced-env/*: off\r\n", ["braced-env/shell-owned hint"]],
  ["exclude:\n  - main.bot\n", []],
])("%j sets the levels, and fits the schema", (config, wanted) => {
  expect(levelsUnder({ "botwright.yaml": config })).toEqual(wanted);
  expect(new Ajv({ strict: false }).validate(schema, parse(config))).toBe(true);
});

test("only the nearest config counts", () => {
  const files = { "botwright.yaml": "rules:\n  braced-env: off\n", "sub/botwright.yaml": "" };
  expect([levelsUnder(files).length, levelsUnder(files, `${FOLDER}/sub/a.bot`).length]).toEqual([0, 2]);
});

test("each wrong line is reported where it is", () => {
  check("config/", {
    "botwright.yaml": `
rules:
  raw-ref/in-quote: error
//^^^^^^^^^^^^^^^^ config/invalid
  raw-ref: warn
//         ^^^^ config/invalid
  quoting:
//^^^^^^^ config/invalid
exclud: []
//<^^^ config/invalid
`,
  });
});

test("what is right in a wrong config still applies, and the config is reported with the bot", () => {
  const files = { "botwright.yaml": "rules:\n  bracedenv: error\n  braced-env: off\n" };
  expect(levelsUnder(files)).toEqual([]);
  expect(snapshotOf({ "main.bot": BOT, ...files }).filesReportedWith(MAIN)).toEqual([MAIN, `${FOLDER}/botwright.yaml`]);
  expect(new Ajv({ strict: false }).validate(schema, parse(files["botwright.yaml"]))).toBe(false);
});

test("a wrong name is offered the nearest right one", () => {
  const config = (id: string) => ({ "botwright.yaml": `rules:\n  ${id}: off\n` });
  checkFix("config/", config("in-quotes"), config("raw-ref/in-quotes"), /Change to/);
});
