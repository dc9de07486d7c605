import { expect, test } from "vitest";
import { bot, builder, decides, REPORT_TESTS, reviewer, SAVE, tool } from "../rules/facade/examples";
import { unitOf } from "../testing/bots";
import { vectors } from "../testing/vectors";
import { strengthOf } from "./strength";

const gradeOf = (text: string) => strengthOf(unitOf(text)).weakest?.grade;
const TESTS = tool("tests", REPORT_TESTS, "passed: bool", "failures: int");

test.each([
  ["self-report.clean1", "Enforced"],
  ["self-report.clean2", "Enforced"],
  ["unchecked-commit.clean2", "Enforced"],
  ["verdict-unused.fire2", "Checked"],
  ["either-or-gate.fire1", "Checked"],
  ["self-report.fire1", "Instructed"],
  ["unchecked-commit.fire1", "Open"],
  ["check-cannot-fail.fire1", undefined],
])("%s is %s", (id, grade) => {
  const vector = vectors<{ id: string; bot: string }>("pitfalls").find((candidate) => candidate.id === `facade.${id}`);
  expect(gradeOf(vector!.bot)).toBe(grade);
});

test.each([
  ["passed && outputs.build.complete", "Enforced"],
  ["!(!passed || vars.stop)", "Enforced"],
  ["passed == true", "Enforced"],
  ["0 == failures", "Enforced"],
  ["!(failures > 0)", "Enforced"],
  ["if(vars.strict, passed && failures == 0, passed)", "Enforced"],
  ["if(vars.strict, passed, true)", "Checked"],
  ["passed || outputs.build.complete", "Checked"],
  ["!passed", "Checked"],
  ["failures", "Checked"],
  ["failures < 3", "Checked"],
])("when %j is %s", (condition, grade) => {
  expect(gradeOf(bot([builder("complete: bool"), TESTS], "build -> tests", `tests -> done when "${condition}"`))).toBe(
    grade,
  );
});

test("a fallback requires what its siblings reject, unless they carry a loop", () => {
  const grade = (edge: string) => gradeOf(bot([builder(), TESTS], "build -> tests", edge, "tests -> done else"));
  expect(grade("tests -> fail when not passed")).toBe("Enforced");
  expect(grade("tests -> build when not passed as again(2)")).toBe("Checked");
});

test("a verdict is required through a router only if every edge into it maps that verdict", () => {
  const nodes = [builder(), TESTS, "router gate:\n  mode: condition\n"];
  const edges = ['tests -> gate when "failures < 9" with { ok: "{{input.passed}}" }', "gate -> done when ok"];
  expect(gradeOf(bot(nodes, "build -> tests", ...edges))).toBe("Enforced");
  expect(gradeOf(bot(nodes, "build -> tests", ...edges, 'tests -> gate with { ok: "true" }'))).toBe("Checked");
});

test("a verdict that cannot be false is only Checked", () => {
  const grade = (body: string) =>
    gradeOf(bot([builder(), tool("tests", body, "passed: bool")], "build -> tests", ...decides("tests", "passed")));
  expect(grade(`echo '{"passed":true}'`)).toBe("Checked");
  expect(grade(`OK=true; (grep -q x f && OK=false); printf '{"passed":%s}' $OK`)).toBe("Checked");
});

test("a join that waits for every branch has the grade of the strongest", () => {
  const grade = (wait: string) =>
    gradeOf(
      bot(
        [
          builder(),
          "router fan:\n  mode: fan_out_all\n",
          tool("tests", "go test ./..."),
          reviewer([]),
          `${SAVE}  await: ${wait}\n`,
        ],
        ...["build -> fan", "fan -> review", "fan -> tests", "review -> save", "tests -> save", "save -> done"],
      ),
    );
  expect([grade("wait_all"), grade("best_effort")]).toEqual(["Enforced", "Open"]);
});

test("the workflow has the grade of the writers that commit, and a writer before another has none", () => {
  const writers = ["draft", "polish", "announce"].map((name) => `agent ${name}:\n  tools: [Bash]\n`);
  const edges = ["draft -> polish -> review", ...decides("review", "approved", "save"), "save -> announce -> done"];
  const strength = strengthOf(unitOf(bot([...writers, reviewer(["approved: bool"]), SAVE], ...edges)));
  expect([...strength.writers].map(([name, { grade }]) => `${name} ${grade}`)).toEqual([
    "polish Instructed",
    "announce Open",
  ]);
  expect(strength.weakest?.edges().map(({ to }) => to)).toEqual(["review", "save"]);
});
