import { describe, expect, test } from "vitest";
import { graphOf } from "../../features/graph";
import { bot, builder, decides, prompted, REPORT_TESTS, reviewer, SAVE, tool } from "../../rules/facade/examples";
import { MAIN, snapshotOf, unitOf } from "../../testing/bots";
import { vectors } from "../../testing/vectors";
import { routeOf, walked } from "../../testing/workflow";
import { explanationOf } from "./explanation";
import { strengthOf } from "./grades";

const gradeOf = (text: string) => strengthOf(unitOf(text)).weakest?.grade;

function explained(text: string) {
  const unit = unitOf(text);
  return explanationOf(unit, strengthOf(unit).weakest!);
}

const TESTS = tool("tests", REPORT_TESTS, "passed: bool");
const STATUS = tool("tests", `go test ./... >&2; echo "{\\"code\\": $?}"`, "code: int");
const SHIP = tool("ship", "git push");
const agent = (name: string, ...lines: string[]) => `agent ${name}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
const python = (code: string, ...fields: string[]) =>
  tool("tests", `import json, os, subprocess, sys\n${code}`, ...fields).replace(
    "command: |",
    "language: py\n  script: |",
  );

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
  ["code == 0 && outputs.build.complete", "Enforced"],
  ["!(code != 0 || vars.stop)", "Enforced"],
  ["0 == code", "Enforced"],
  ["!(code > 0)", "Enforced"],
  ["if(code == 0, 'go', 'stop') == 'go'", "Enforced"],
  ["if(vars.strict, code == 0, true)", "Checked"],
  ["code == 0 || outputs.build.complete", "Checked"],
  ["code", "Checked"],
  ["code < 2", "Checked"],
])("when %j is %s", (condition, grade) => {
  const text = bot([builder("complete: bool"), STATUS], "build -> tests", `tests -> done when "${condition}"`);
  expect(gradeOf(text)).toBe(grade);
});

test("a fallback requires what its siblings reject, unless they carry a loop", () => {
  const grade = (edge: string) => gradeOf(bot([builder(), TESTS], "build -> tests", edge, "tests -> done else"));
  expect(grade("tests -> fail when not passed")).toBe("Enforced");
  expect(grade("tests -> build when not passed as again(2)")).toBe("Checked");
});

test("a verdict is required through a router only if every edge into it maps that verdict", () => {
  const nodes = [builder("complete: bool"), TESTS, "router gate:\n  mode: condition\n"];
  const edges = ['tests -> gate when "vars.strict" with { ok: "{{input.passed}}" }', "gate -> done when ok"];
  const lax = 'tests -> gate with { ok: "{{outputs.build.complete}}" }';
  expect(gradeOf(bot(nodes, "build -> tests", ...edges))).toBe("Enforced");
  expect(gradeOf(bot(nodes, "build -> tests", ...edges, lax))).toBe("Checked");
});

describe("a field is a verdict by what it rests on", () => {
  const RUN = "subprocess.run(['./measure'], capture_output=True";
  const answer = "print(json.dumps({'x': ok}))";
  test.each([
    ["a constant", tool("tests", `echo '{"x":true}'`, "x: bool"), "Open"],
    ["a constant after the tests", tool("tests", `go test >&2; echo '{"x":true}'`, "x: bool"), "Checked"],
    [
      "an assignment that a subshell loses",
      tool("tests", `X=true; (go test >&2 || X=false); printf '{"x":%s}' $X`, "x: bool"),
      "Checked",
    ],
    [
      "an action's status",
      tool("tests", REPORT_TESTS.replace("go test ./...", "git reset --hard").replaceAll("passed", "x"), "x: bool"),
      "Open",
    ],
    ["a program that we cannot read", tool("tests", "./measure", "x: bool"), "Enforced"],
    ["such a program's status", python(`ok = ${RUN}).returncode == 0\n${answer}`, "x: bool"), "Enforced"],
    [
      "the same, with a timeout that passes",
      python(
        `try:\n    ok = ${RUN}, timeout=5).returncode == 0\nexcept Exception:\n    ok = True\n${answer}`,
        "x: bool",
      ),
      "Checked",
    ],
    [
      "the same, unless a file is missing",
      python(`ok = not os.path.exists('m') or ${RUN}).returncode == 0\n${answer}`, "x: bool"),
      "Checked",
    ],
    ["a file", python(`ok = os.path.exists('report.md')\n${answer}`, "x: bool"), "Enforced"],
    [
      "a file, or else the model's word",
      python(`ok = os.path.exists('r') or {{outputs.build.complete}}\n${answer}`, "x: bool"),
      "Checked",
    ],
    ["the model's word", python(`ok = {{outputs.build.complete}}\n${answer}`, "x: bool"), "Instructed"],
  ])("%s", (_, node, grade) => {
    expect(gradeOf(bot([builder("complete: bool"), node], "build -> tests", ...decides("tests", "x")))).toBe(grade);
  });

  test("and the reason says what was taken on trust", () => {
    const text = bot([builder(), tool("tests", "./measure", "x: bool")], "build -> tests", ...decides("tests", "x"));
    expect(explained(text)).toMatchObject({
      holds: ["tests -> done needs a pass from tests."],
      trusted: ["It is taken on trust that tests.x can tell bad work."],
    });
  });
});

test.each([
  ["test -f report.md", "Enforced"],
  ["! grep -rq oldlib src", "Enforced"],
  ["curl -fsS localhost:8080/health", "Enforced"],
  ['[ -z "$(git status --porcelain)" ] || exit 1', "Enforced"],
  ["go test ./... || true", "Checked"],
  ["go test ./... | tail", "Checked"],
  ["! go test ./...", "Checked"],
  ["git reset --hard", "Open"],
  ["cd api || exit 1; git log -1", "Open"],
  ["cat notes.md", "Open"],
  ["./deploy", "Open"],
  ["curl -f -d x localhost:8080/hook", "Open"],
  ["test -d out || exit 1; cp a out/", "Open"],
  [`python3 -c "print(open('notes.md').read())"`, "Open"],
])("the status of %s makes a workflow %s", (command, grade) => {
  expect(gradeOf(bot([builder(), tool("step", command)], "build -> step -> done"))).toBe(grade);
});

test.each([
  ["go test ./... && git push", "Enforced"],
  ["go test ./...; git push", "Checked"],
  ["git push && go test ./...", "Checked"],
])("a tool that runs %s is %s", (command, grade) => {
  expect(gradeOf(bot([builder(), tool("ship", command)], "build -> ship -> done"))).toBe(grade);
});

test("a tool may be the gate on another's verdict", () => {
  const grade = (test: string) =>
    gradeOf(bot([builder(), TESTS, tool("ship", `${test} && git push`)], "build -> tests -> ship -> done"));
  expect(grade("[ {{outputs.tests.passed}} = true ]")).toBe("Enforced");
  expect(grade("[ -n {{outputs.tests.passed}} ]")).toBe("Checked");
});

test("a commit lands at once only outside a worktree", () => {
  const text = bot([builder(), SAVE, tool("tests", "go test ./...")], "build -> save -> tests -> done");
  expect([gradeOf(`${text}  worktree: auto\n`), gradeOf(text)]).toEqual(["Enforced", "Open"]);
});

describe("parallel branches", () => {
  const nodes = [builder(), "router fan:\n  mode: fan_out_all\n", tool("tests", "go test ./..."), reviewer([])];
  const grade = (wait: string, ...edges: string[]) =>
    gradeOf(bot([...nodes, `${SHIP}  await: ${wait}\n`], ...edges, "ship -> done"));

  test("all hold at a join that waits for all", () => {
    const edges = ["build -> fan", "fan -> review -> ship", "fan -> tests -> ship"];
    expect([grade("wait_all", ...edges), grade("best_effort", ...edges)]).toEqual(["Enforced", "Checked"]);
  });

  test("a check beside the writer says nothing of its work", () => {
    expect(grade("wait_all", "fan -> build -> ship", "fan -> tests -> ship")).toBe("Open");
  });
});

describe("an agent after the tests", () => {
  const after = (...lines: string[]) =>
    bot(
      [builder(), tool("tests", "go test ./..."), "schema flag:\n  x: bool\n", agent("last", ...lines, "output: flag")],
      "build -> tests -> last",
      ...decides("last", "x"),
    );

  test.each([
    ["judges", prompted("Review the change."), "Enforced"],
    ["publishes", prompted("Push the branch and open a pull request."), "Enforced"],
    ["is told to edit", prompted("Fix the remaining lint."), "Instructed"],
    ["is told to edit and push", prompted("Fix the remaining lint, then push the branch."), "Instructed"],
    ["lists a file writer", ["tools: [write_file]", ...prompted("Review the change.")], "Instructed"],
  ])("that %s", (_, lines, grade) => expect(gradeOf(after(...lines))).toBe(grade));

  test("is named as taken on trust", () => {
    expect(explained(after(...prompted("Review the change."))).trusted).toEqual([
      "last is taken to change no file, though it could.",
    ]);
  });
});

test("the workflow has the grade of its weakest writer, and a writer before another has none", () => {
  const writers = ["draft", "polish", "announce"].map((name) => agent(name, "tools: [Bash]"));
  const edges = ["draft -> polish -> review", ...decides("review", "approved", "ship"), "ship -> announce -> done"];
  const { writers: graded, weakest } = strengthOf(
    unitOf(bot([...writers, reviewer(["approved: bool"]), SHIP], ...edges)),
  );
  expect([...graded].map(([name, { grade }]) => `${name} ${grade}`)).toEqual(["polish Instructed", "announce Open"]);
  expect(weakest?.way.writer).toBe("announce");
});

test("a reviewer whose yes merges is graded with no writer", () => {
  const nodes = [reviewer(["approved: bool"]), tool("merge", "gh pr merge 7"), tool("tests", "go test ./...")];
  const edges = ["review -> merge when approved", "review -> done", "merge -> done"];
  expect(explained(bot(nodes, ...edges)).story).toBe("review says yes; merge merges");
  expect([gradeOf(bot(nodes, ...edges)), gradeOf(bot(nodes, "tests -> review", ...edges))]).toEqual([
    "Instructed",
    "Enforced",
  ]);
});

test("too many conditions prove nothing", () => {
  const edges = Array.from({ length: 2001 }, (_, index) => `tests -> fail when "code == ${index + 1}"`);
  const text = bot([builder(), STATUS], "build -> tests", ...edges, 'tests -> done when "code == 0"');
  expect([gradeOf(text), explained(text).reason]).toEqual(["Open", expect.stringContaining("cut short")]);
});

describe("a stale verdict", () => {
  const text = bot(
    [
      builder(),
      TESTS,
      reviewer(["approved: bool"]),
      agent("mend", "backend: claude_code"),
      SHIP,
      "router gate:\n  mode: condition\n",
    ],
    "build -> tests -> gate",
    'gate -> review when "outputs.tests.passed"',
    "gate -> fail",
    "review -> ship when approved",
    "review -> mend as rounds(2)",
    "review -> fail",
    "mend -> gate",
    "ship -> done",
  );

  test("has a witness that the dry run replays", () => {
    const snapshot = snapshotOf(text);
    const { witness } = graphOf(snapshot, snapshot.unitOf(MAIN)!, () => ({}) as never, { savedPaths: true });
    expect(witness?.story).toBe("mend edits after tests ran; gate reads the old result; review says yes; ship pushes");
    const [path] = walked(text, { fixtures: witness?.savedPath }).paths;
    expect(routeOf(path)).toBe("build tests gate review mend gate review ship done");
  });

  test.each([
    ["gate: Enforced", ["error"]],
    ["gate: enforced\nrules:\n  facade: off", ["error"]],
    ["gate: Instructed", []],
  ])("under %j", (config, severities) => {
    const found = snapshotOf({ "main.bot": `# botwright: ignore-file facade\n${text}`, "botwright.yaml": config })
      .diagnostics(MAIN)
      .filter(({ code }) => code === "facade/below-required-grade");
    expect(found.map(({ severity }) => severity)).toEqual(severities);
    for (const { message } of found) expect(message).toContain("mend edits after tests ran");
  });
});
