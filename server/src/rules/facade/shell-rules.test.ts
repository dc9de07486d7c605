import { describe, expect, test } from "vitest";
import { diagnosticsOf } from "../../testing/check";
import { sourceOf } from "../../text/site";
import { commandTool } from "../examples";
import { bot, builder, decides, prompted, reviewer, tool } from "./examples";

/** Each body, with the text that the rule underlines in it, if any. */
function cases(rule: string, botOf: (body: string) => string, rows: readonly (readonly string[])[]): void {
  describe(rule, () =>
    test.each(rows.map(([body = "", ...marked]) => [body, marked] as const))("%j", (body, marked) => {
      expect(diagnosticsOf(`facade/${rule}`, botOf(body)).map(({ site }) => sourceOf(site))).toEqual(marked);
    }),
  );
}

const gating = (body: string) =>
  bot([builder(), tool("tests", body, "passed: bool")], "build -> tests", ...decides("tests", "passed"));

cases("check-cannot-fail", commandTool, [
  ["cd web && npm test >/dev/null 2>&1 || :", "npm test >/dev/null 2>&1"],
  ["(cd web && npm test) || echo 'tests failed'", "npm test"],
  ["cd web && npm test\ncd ../api && go test ./...", "npm test"],
  ["set -e\npytest -q || exit 0", "pytest -q"],
  [`go test ./... || echo '{"passed":false}'`],
  ["go test ./... || echo 1 >failed"],
  ["go test ./... >test.log || true"],
  ["go test ./...\necho $? >status"],
  ["go test ./... || rc=1\nexit $rc"],
  ["npx eslint --fix . || true"],
  ["trap 'exit 1' ERR\nnpm test\necho ok"],
  ["npm run build &\nsleep 5"],
  ["npm test\nif [ x"],
]);

cases("pipe-hides-failure", commandTool, [
  ["if npm test | tee log; then echo ok; fi", "npm test"],
  ["set -e\n(cd api && go vet ./...) 2>&1 | tail -5 >&2\necho ok", "go vet ./..."],
  ["out=$(pytest | tail -3)\nrc=$?\nexit $rc", "pytest"],
  ["npm test | tail || true"],
  ["npm test | tail\necho finished"],
  ["npm test | tee log\nexit ${PIPESTATUS[0]}"],
  ["go test ./... | awk '/FAIL/ { exit 1 }'"],
]);

cases(
  "pipe-hides-failure",
  (body) => bot([tool("log", body), reviewer([], ...prompted("Explain {{outputs.log}}"))], "log -> review -> done"),
  [["go test ./... 2>&1 | tail -40"], ["set -e\ngo test ./... 2>&1 | tail -40\necho end"]],
);

cases("constant-verdict", gating, [
  [`make test\ncat <<EOF\n{"passed": true, "log": "$LOG"}\nEOF`, "cat <<EOF"],
  [`if make test; then echo '{"passed":true}'; else echo '{"passed":true,"n":1}'; fi`, `echo '{"passed":true}'`],
  [`no() { echo '{"passed":false}'; exit 0; }\nmake test || no\necho '{"passed":true}'`],
  [`make test || exit 0\necho '{"passed":true}'`],
  [`make test || { echo "$FAILED"; exit 0; }\necho '{"passed":true}'`],
  [`printf '{"passed":%s}' "$OK"`],
]);

cases("lost-assignment", commandTool, [
  ["n=0\nls | while read -r f; do n=$((n + 1)); done\necho $((n))", "n=$((n + 1))"],
  ["v=none\ngit describe | read v\necho $v", "v"],
  ["d=a\n(d=b; echo $d)\necho $d"],
  ["d=a\n(d=b)\nd=c\necho $d"],
  ["d=a\n(d=b)\nprintf -v d c\necho $d"],
  ["d=a\n(d=b)\nmapfile -t d < list\necho $d"],
  ["d=a\n(d=b)\necho $d\nunset d", "d=b"],
  ["export GOOS=linux\n(GOOS=darwin; go build)\necho $GOOS"],
  ["show() { echo $d; }\nd=a\n(d=b; show)\necho $d"],
  ["shopt -s lastpipe\nn=0\nls | while read -r f; do n=1; done\necho $n"],
]);

cases("python-not-isolated", gating, [
  ["X=1 /usr/bin/python3 - <<'EOF'\nfrom json import dumps\nEOF", "/usr/bin/python3"],
  ["python3 -Ic 'import json'"],
  ["PYTHONSAFEPATH=1 python3 -c 'import json'"],
  ["python3 -c 'import os, sys'"],
  ["python3 report.py"],
]);

cases("scoped-scan", (body) => bot([builder(), tool("scan", body)], "build -> scan -> done"), [
  ["if rg -q oldlib --glob '!compat/**'; then echo left >&2; exit 1; fi", "rg -q oldlib --glob '!compat/**'"],
  [
    "grep -R --exclude-dir={.git,legacy} oldlib . && { echo left; exit 1; }",
    "grep -R --exclude-dir={.git,legacy} oldlib .",
  ],
  [`test -z "$(find . -name '*.py' -not -path './old/*')"`, "find . -name '*.py' -not -path './old/*'"],
  ["# not go.mod\n! git grep oldlib -- ':(exclude)vendor'", "git grep oldlib -- ':(exclude)vendor'"],
  ["if ! grep -rq --exclude-dir=vendor newlib .; then exit 1; fi"],
  ["! grep -rq --exclude-dir=vendor newlib . && exit 1"],
  ["grep -rq --exclude-dir=vendor newlib . || exit 1"],
  ["! grep -r oldlib . | grep -v _test.go"],
  ["! grep -rq --exclude-dir={{vars.skip}} oldlib ."],
]);
