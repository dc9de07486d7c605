import { describe, expect, test } from "vitest";
import { botWith, underlinedIn } from "../testing/bodies";
import { checkFix, checkRefusal, diagnosticsOf } from "../testing/check";
import { afterAgent, commandTool, scriptTool } from "./examples";
import { bot, builder, decides, prompted, REPORT_TESTS, reviewer, SAVE, tool } from "./facade/examples";

// Pairs of texts that differ little, of which only one is at fault or can be fixed.

function separates(rule: string, botOf: (body: string) => string, flagged: string[], quiet: string[]): void {
  describe(rule, () => {
    test.each(flagged)("reports %j", (body) => expect(diagnosticsOf(rule, botOf(body))).toHaveLength(1));
    test.each(quiet)("is silent on %j", (body) => expect(diagnosticsOf(rule, botOf(body))).toEqual([]));
  });
}

const gating = (body: string) =>
  bot(
    [builder(), tool("tests", body, "passed: bool", "skipped: bool")],
    "build -> tests",
    ...decides("tests", "passed"),
  );
const afterBuild = (body: string) => bot([builder(), tool("lint", body, "ok: bool")], "build -> lint", "lint -> done");
const python = (program: string) => `python3 -I - <<'PY'\nimport subprocess, sys\n${program}\nPY`;
const YES = `echo '{"passed":true}'`;

separates(
  "facade/check-cannot-fail",
  commandTool,
  [
    "./runtests.sh || true",
    "./healthcheck.sh || true",
    "devbox run go test || true",
    "go vet 2>/dev/null || true",
    "make test -j4 || true",
    "pytest -n 4 || true",
  ],
  [
    "./checkout.sh || true",
    "./latest.sh || true",
    "golangci-lint cache clean\ngolangci-lint run",
    "tsc -v || true",
    "pytest --collect-only || true",
    "make test -n || true",
    "./gradlew -m test || true",
    "go test -list . || true",
    "npx jest --listTests || true",
    "pytest --junitxml=report.xml || true",
    "go vet 2>errors.txt || true",
  ],
);

separates(
  "facade/constant-verdict",
  gating,
  [
    `if a; then ${YES}; else ${YES}; fi`,
    `a && ${YES} || ${YES}`,
    `case $A in a) ${YES};; *) ${YES};; esac`,
    `a || kill -0 $$\n${YES}`,
    `a || kill $PID\n${YES}`,
  ],
  [
    `if a; then ${YES}; elif b; then ${YES}; fi`,
    `case $A in a) ${YES};; b) ${YES};; esac`,
    `: "\${TARGET:?}"\n${YES}`,
    `. ./asserts.sh\nmust_build\n${YES}`,
    `${YES}; test -f out.bin`,
    `a || kill $$\n${YES}`,
    `a || kill -s TERM "$$"\n${YES}`,
  ],
);

separates(
  "facade/lost-assignment",
  commandTool,
  ["A=1; (A=2; run); echo $A"],
  ["A=1; (A=2; . ./run.sh); echo $A", "A=1; (set -a; A=2; run); echo $A"],
);

const ANSWER = `\nprintf '{"passed":%s,"skipped":%s}' "$passed" "$skipped"`;
const EMIT = "import json, os\ndef emit(**out):\n  print(json.dumps(out))\n  sys.exit()\n";

separates(
  "facade/skip-is-pass",
  gating,
  [
    `passed=true skipped=false\nif a; then b || passed=false; else skipped=true; fi${ANSWER}`,
    python(
      `${EMIT}if os.path.exists('a'): emit(passed=True, why='there is no suite', skipped=True)\nemit(passed=False)`,
    ),
  ],
  [
    `skipped=false\nif a; then passed=false; skipped=true\nelif b; then passed=true; fi${ANSWER}`,
    `passed=false skipped=false\nif a; then skipped=true; else b && passed=true; fi${ANSWER}`,
    python(`${EMIT}if os.path.exists('a'): emit(passed=False, skipped=True)\nemit(passed=True, skipped=False)`),
    "# never passed=true with skipped=true\n./report --json",
  ],
);

separates(
  "facade/unchecked-commit",
  afterBuild,
  ["./with-lock -- git commit -m x", python("subprocess.run('git push origin', shell=True)")],
  ["git log -- git commit", "echo -- git push", python("print('git commit is off for this run')")],
);

separates("facade/verdict-unused", afterBuild, [python("sys.exit(0)")], [python("sys.exit(0 if good() else 1)")]);

const SEARCH = "found=$(grep -r name . --exclude-dir=vendor)";
separates(
  "facade/scoped-scan",
  afterBuild,
  [`${SEARCH}; [ -z "$found" ] || exit 1`],
  [`${SEARCH}; if [ -z "$found" ]; then exit 1; fi`, `${SEARCH}; [ ! -z "$found" ]`, "! git grep name -- ':!Makefile'"],
);

const DIFF = "text = subprocess.run(['git', 'diff'], capture_output=True).stdout";
separates(
  "facade/empty-input-pass",
  (body) =>
    bot(
      [tool("collect", python(body)), reviewer(["safe: bool"], ...prompted("{{outputs.collect}}"))],
      "collect -> review",
      ...decides("review", "safe"),
    ),
  [`${DIFF}\nprint(text)`],
  [`${DIFF}\nprint(text or 'There is no change, so refuse.')`],
);

separates(
  "facade/exhausted-to-done",
  (afterPass) =>
    bot(
      [builder(), tool("tests", REPORT_TESTS, "passed: bool"), SAVE, tool("next", "./next item", "has_more: bool")],
      "build -> tests",
      "tests -> save when passed",
      "tests -> next when not passed",
      `save -> ${afterPass}`,
      "next -> build when has_more as items(9)",
      "next -> done",
    ),
  ["done"],
  ["next"],
);

separates(
  "braced-env/var-only-name",
  commandTool,
  ["ls ${RUN_SCRATCH_DIR}"],
  [
    ': "${PROJECT_DIR:=.}"; ls ${PROJECT_DIR}',
    ". ./env.sh; ls ${PROJECT_DIR}",
    "f() { ls ${BUNDLE_DIR}; }; BUNDLE_DIR=a; f",
  ],
);

separates(
  "portability/bashism-in-sh",
  (body) => scriptTool("sh", body),
  ["find . -exec sh -c '[[ -f $1 ]]' _ {} +", "ls | xargs sh -c 'source a'", "cp conf/{a,b} out"],
  ["ls | xargs bash -c 'source a'", "npx prettier src/*.{js,ts}"],
);

separates(
  "output/stdout-noise",
  (noise) => afterBuild(`${noise}\necho '{"ok":true}'`),
  [
    "python3 -m pip install ruff",
    "git commit -m '-q is gone'",
    "warn() { :; }; if a; then echo bad; warn; fi",
    "git stash pop",
  ],
  [
    "npm ci --loglevel silent",
    "git stash list",
    "if a; then echo bad; kill $$; fi",
    "die() { exit 1; }; if a; then echo bad; die; fi",
    "if a; then echo other; exec ./b; fi",
  ],
);

separates(
  "output/not-json",
  afterBuild,
  [String.raw`echo '{\"ok\":true}'`, python("print({'ok': True})\nsys.exit(0)")],
  [
    String.raw`printf '{\"ok\":true}'`,
    `echo '{"ok":\${STRICT:-true}}'`,
    "git diff --exit-code",
    'date "+$FORMAT"',
    "ls() { ./list --json; }; ls",
    python("print({'error': 1})\nsys.exit(1)"),
  ],
);

separates(
  "output/schema-mismatch",
  (other) =>
    bot(
      [tool("count", `if a; then echo '{}'; else ${other}; fi`, "n: int")],
      'count -> done when "n > 0"',
      "count -> fail",
    ),
  ["echo '{}'"],
  ['echo "$ANSWER"', `answer() { echo '{"n":1}'; }; answer`],
);

separates(
  "output/unescaped-value",
  (source) => afterBuild(`printf '{"ok":true,"log":"%s"}' "$( ${source})"`),
  [
    "./build | tail -20",
    "./build 2>&1 | grep FAIL",
    "./build 2>&1 >/dev/null",
    "{ a; b; } 2>&1",
    "(a; b) 2>&1 | tail -1",
  ],
  ["ls | head -1", "sha256sum a | head -c 8", "./build 2>&1 | grep -c FAIL", "git diff --quiet && echo same"],
);

describe("a fix that would break what worked is refused", () => {
  test.each([
    ["go test | grep FAIL | tail", "stage-may-fail"],
    ["yes | npm test | tail", "stage-may-fail"],
    ["go test | sed 10q", "head-kills-check"],
  ])("pipefail in %s", (body, reason) => checkRefusal("facade/pipe-hides-failure", commandTool(body), reason));

  test("pipefail is added where the other stages only pass text on", () => {
    const body = "go test | sed 's/q/a/' | tail";
    checkFix("facade/pipe-hides-failure", commandTool(body), commandTool(`set -o pipefail; ${body}`));
  });

  test("-I, where modules are loaded by name", () =>
    checkRefusal("facade/python-not-isolated", gating("python3 -c 'import json; __import__(a)'"), "foreign-import"));

  test("printf, where a backslash was doubled for dash", () =>
    checkRefusal("portability/echo", scriptTool("sh", String.raw`echo '{"a":"b\\nc"}'`), "escapes-may-be-meant"));

  test("bare $A before any letter", () => checkRefusal("braced-env/", botWith("A=1; echo ${A}é"), "glued"));

  test("dropping the ! of JSON text", () =>
    checkRefusal(
      "raw-ref/in-script",
      afterAgent(
        "rows_json: string",
        scriptTool("js", "const rows = {{!outputs.plan.rows_json}};\nconsole.log(rows.length);"),
      ),
      "unknown-use",
    ));
});

describe("an undeclared input has the type of what is mapped to it", () => {
  const fed = (value: string, body: string) =>
    `${botWith(body)}\nworkflow w:\n  entry: plan\n  plan -> run with { x: "${value}" }\n  run -> done\n`;

  test.each([
    ["{{vars.l}}", "list"],
    ["{{vars.j}}", "unknown-use"],
  ])("the quotes around %s stay", (value, reason) =>
    checkRefusal("quoting/quoted-ref", fed(value, 'a "{{input.x}}"'), reason),
  );

  test("a list is one, unless text stands beside it", () => {
    const found = (value: string) => diagnosticsOf("quoting/list-in-scalar", fed(value, "A={{input.x}} b")).length;
    expect([found("{{vars.l}}"), found("all: {{vars.l}}")]).toEqual([1, 0]);
  });

  test("one that nothing maps has none", () => expect(underlinedIn("quoting/", "A={{input.x}} b")).toEqual([]));
});
