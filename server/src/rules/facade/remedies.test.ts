import { describe, expect, test } from "vitest";
import { failuresAmong } from "../../fixes/proof";
import { MAIN, withWorkflow } from "../../testing/bots";
import { checkRefusal, offerOf } from "../../testing/check";
import { vectors } from "../../testing/vectors";
import { commandTool, scriptTool } from "../examples";
import { facadeRules } from ".";
import { bot, builder, decides, prompted, REPORT_TESTS, reviewer, SAVE, tool } from "./examples";

const TESTS = tool("tests", REPORT_TESTS, "passed: bool");
const gating = (body: string) =>
  bot([builder(), tool("tests", body, "passed: bool")], "build -> tests", ...decides("tests", "passed"));

/** The text after the first fix on offer. */
function mended(rule: string, text: string): string {
  const { fixes, snapshot } = offerOf(`facade/${rule}`, text);
  return snapshot.fork(fixes[0]!.edits).lines(MAIN).text;
}

describe("each flagged bot has a remedy that cures it and causes nothing new", () => {
  const cases = vectors<{ rule: string; bot: string; line: number | null }>("pitfalls").filter(
    ({ line }) => line !== null,
  );
  for (const { id, examples } of facadeRules) {
    const bots = [...examples().flagged, ...cases.filter(({ rule }) => rule === id).map((vector) => vector.bot)];
    test.each(bots.map((text, index) => [index, text]))(`${id} %i`, (_, text) => {
      const { fixes, snapshot } = offerOf(id, text);
      expect(fixes).not.toEqual([]);
      for (const fix of fixes) expect(failuresAmong(snapshot, [fix], "cure").get(fix), fix.fix.title).toBeUndefined();
    });
  }
});

describe("a check in front of a commit", () => {
  test("fails until it is written, and leaves the mapping with the commit", () => {
    const edge = 'build -> save when "vars.go" with {\n    message: "{{input.summary}}"\n  }  # ship';
    const text = mended("unchecked-commit", bot([builder("summary: string"), SAVE], edge, "save -> done"));
    expect(text).toContain(
      "tool check_work:\n  command: `echo 'Replace this with the command that tests the work' >&2; exit 1`\n",
    );
    expect(text).toContain(
      '  build -> check_work when "vars.go"\n  check_work -> save with {\n    message: "{{outputs.build.summary}}"\n  }  # ship\n',
    );
  });

  test("runs a check that the bot has, under a free name, in the middle of a chain", () => {
    const text = mended(
      "unchecked-commit",
      bot([builder(), SAVE, tool("check_work", "cd api && make test")], "build -> save -> check_work -> done"),
    );
    expect(text).toContain("tool check_work_2:\n  command: `cd api && make test`\n");
    expect(text).toContain("  build -> check_work_2\n  check_work_2 -> save\n  save -> check_work -> done\n");
  });

  test("goes into the group that has the edge", () => {
    const members = `agent build:\n  tools: [bash]\n${SAVE}build -> save\n`.replace(/^(?=.)/gm, "    ");
    const before = bot([`group step:\n${members}\nuse step as one\n`], "one.save -> done").replace(
      "entry: one.save",
      "entry: one.build",
    );
    expect(mended("unchecked-commit", before)).toMatch(
      /^group step:\n {4}tool check_work:\n {6}command: .*\n {4}agent build:[^]*\n {4}build -> check_work\n {4}check_work -> save\n/,
    );
  });
});

test("routes on an unused verdict", () => {
  expect(mended("verdict-unused", bot([builder(), TESTS, SAVE], "build -> tests -> save -> done"))).toContain(
    "  build -> tests -> save when passed\n  tests -> fail when not passed\n  save -> done\n",
  );
});

test("gives a reviewer with no schema one that has a verdict", () => {
  const text = mended(
    "prose-verdict",
    bot(
      [builder(), reviewer([], ...prompted("Review it.")), SAVE],
      "build -> review",
      "review -> save",
      "save -> done",
    ),
  );
  expect(text).toContain("schema review_verdict:\n  reason: string\n  approved: bool\n");
  expect(text).toContain("  output: review_verdict\n  user: |\n    Review it.\n");
});

test("puts a condition in place of else", () => {
  const edges = (last: string) => bot([TESTS], "tests -> fail when not passed", last);
  expect(mended("fail-open-fallback", edges("tests -> done else  # ok"))).toBe(
    edges("tests -> done when passed  # ok"),
  );
});

test.each([
  ["pipe-hides-failure", "cd web\nnpm test | tail", "set -o pipefail\ncd web\nnpm test | tail"],
  ["check-cannot-fail", "make lint && make test || echo failed", "make lint && make test"],
  ["lost-assignment", "a=1; (a=2;) 2>&1; echo $a", "a=1; { a=2; } 2>&1; echo $a"],
  [
    "lost-assignment",
    "a=1; ls | sort | while read f; do a=2; done; echo $a",
    "a=1; while read f; do a=2; done < <(ls | sort); echo $a",
  ],
])("%s mends %j", (rule, before, after) =>
  expect(mended(rule, commandTool(before))).toBe(withWorkflow(commandTool(after))),
);

test("derives a constant verdict from the check", () => {
  expect(mended("constant-verdict", gating(`make test >&2; echo '{"passed":true}'`))).toBe(
    gating(`if make test >&2; then echo '{"passed":true}'; else echo '{"passed":false}'; fi`),
  );
});

test.each([
  [
    "exhausted-to-done",
    "also-taken-on-success",
    bot([builder(), TESTS], "build -> tests", "tests -> build when not passed as again(2)", "tests -> done"),
  ],
  [
    "fail-open-fallback",
    "loop-exit",
    bot(
      [builder(), TESTS, SAVE],
      "build -> tests",
      "tests -> build when not passed as again(2)",
      "tests -> save -> done",
    ),
  ],
  [
    "fail-open-fallback",
    "other-edges",
    bot([TESTS], 'tests -> fail when "vars.stop"', "tests -> fail when not passed", "tests -> done"),
  ],
  ["pipe-hides-failure", "needs-bash", scriptTool("sh", "npm test | tail")],
  ["pipe-hides-failure", "head-kills-check", commandTool("npm test | head -5 | tee log")],
  ["pipe-hides-failure", "other-pipeline", commandTool("ls | grep x; npm test | tail")],
  ["python-not-isolated", "foreign-import", gating("python3 -c 'import json, yaml'")],
  ["python-not-isolated", "python-variable", gating("PYTHONUTF8=1 python3 -c 'import json'")],
])("%s refuses with %s", (rule, reason, text) => checkRefusal(`facade/${rule}`, text, reason));
