import { describe, expect, test } from "vitest";
import { check, checkFix, checkRefusal, diagnosticsOf } from "../../testing/check";
import { commandTool, scriptTool } from "../examples";
import { withOutput } from "./printing";

const GATED = "\nworkflow w:\n  entry: run\n  run -> done when ok\n  run -> fail when not ok\n";
const tool = (body: string) => withOutput("ok: bool\n  log: string", commandTool(body)) + GATED;
const OK = `echo '{"ok":true}'`;
const codesIn = (body: string) => diagnosticsOf("output/", tool(body)).map(({ code }) => code.slice("output/".length));

test("the command at fault is underlined", () => {
  check(
    "output/",
    `
schema s:
  ok: bool

tool run:
  output: s
  command: |
    cd src && git -C . commit -m x
//            ^^^^^^^^^^^^^^^^^^^^ output/stdout-noise
    echo '{"ok":true}'
`,
  );
});

test.each([
  `test -f a || echo "no a"\n${OK}`,
  `test -f a && echo "no a" && exit 1\n${OK}`,
  `if [ -f a ]; then echo "no a"; rm b; exit 3; fi\n${OK}`,
  `case $1 in a) echo text; exit 1 ;; *) ${OK} ;; esac`,
  `exec 3>&1 1>&2\nmake all\n${OK} >&3`,
  `{ make all; echo done; } >&2\n${OK}`,
  `X=$(make all)\nlog() { echo hello; }\nlog >&2\n${OK}`,
  `git merge --abort\n${OK}`,
  `git commit $FLAGS -m x\n${OK}`,
  `npm ci "\${NPM_ARGS[@]}"\n${OK}`,
  `printf '{"ok":'\nif true; then echo true; else echo false; fi\necho '}'`,
  `printf '{"ok":%s}' "$OK"`,
  `printf '{"%s":true}' "$KEY"`,
  `printf '{"ok":true,"log":"\\047"}'`,
  `./report --json || echo failed`,
  `echo "$JSON"`,
  `git log -1 --format='{"ok":true}'`,
  `python3 -I -c "print({'a': 1})" > dict.txt\n${OK}`,
  `S=$(make >/dev/null 2>&1 && echo yes || echo no)\nprintf '{"ok":true,"log":"%s"}' "$S"`,
  `printf '{"ok":true,"log":%s}' "$(make 2>&1 | jq -Rs .)"`,
  `printf '{"ok":true,"log":"%s"}' "$(git rev-list HEAD | head -1)"`,
])("is quiet on %j", (body) => {
  expect(codesIn(body)).toEqual([]);
});

test.each([
  [`for f in a b; do echo "at $f"; done\n${OK}`, "stdout-noise"],
  [`git commit -m "$MESSAGE"\n${OK}`, "stdout-noise"],
  [`npm ci && jq -n '{ok: true}'`, "stdout-noise"],
  ["cd src && (git add -A; git commit -m x)", "not-json"],
  ["git add -A && (git diff --cached --quiet || git commit -m x)", "not-json"],
  [`git diff --quiet || git commit -am x\n${OK}`, "stdout-noise"],
  ["ls | wc -l", "not-json"],
  [`echo "{'ok': true}"`, "not-json"],
  [`python3 -I -c "print({'ok': True})"`, "not-json"],
  [`cat <<EOF\n{"ok": "$OK"}\nEOF`, "schema-mismatch"],
  [`echo '{"ok":1}'`, "schema-mismatch"],
  [`echo "{\\"ok\\":true,\\"log\\":\\"$(go vet ./... | tail)\\"}"`, "unescaped-value"],
])("finds in %j a %s", (body, code) => {
  expect(codesIn(body)).toEqual([code]);
});

test("a node with a postcondition, or whose only field is result, may print what it likes", () => {
  expect(diagnosticsOf("output/", withOutput("result: string", commandTool("git status -b")))).toEqual([]);
  expect(
    diagnosticsOf("output/", withOutput("a: int", `${commandTool("git status -b")}  postcondition: "./ok --json"\n`)),
  ).toEqual([]);
});

describe("remedies", () => {
  test("noise behind a redirection is refused, and sent to stderr on request", () => {
    checkRefusal("output/", tool(`npm ci 2>&1\n${OK}`), "has-redirection");
    checkFix("output/", tool(`npm ci 2>&1\n${OK}`), tool(`npm ci >&2 2>&1\n${OK}`), /stderr/);
  });

  test("plain text is refused, and so is JSON that is more than one plain word", () => {
    checkRefusal("output/", tool("git status -b"), "needs-values");
    checkRefusal("output/", tool('echo {"ok": true}'), "not-literal-json");
  });

  test("a printed object is refused, and serialised on request", () => {
    const script = (text: string) => withOutput("ok: bool", scriptTool("py", text));
    checkRefusal("output/", script("print({'ok': {1: 2}})"), "may-not-serialise");
    checkFix(
      "output/",
      script("print({'ok': {1: 2}})"),
      script("import json\nprint(json.dumps({'ok': {1: 2}}))"),
      /json.dumps/,
    );
  });

  test("a quoted boolean is unquoted through the shell's own escapes", () => {
    checkFix("output/", tool('./a >&2 && echo "{\\"ok\\":\\"true\\"}"'), tool('./a >&2 && echo "{\\"ok\\":true}"'));
    checkRefusal("output/", tool(`printf '{"ok":"%s"}' true`), "needs-values");
  });

  test("a misspelt field is respelt on request", () => {
    const bot = (key: string) =>
      withOutput("passed: bool", commandTool(`echo '{"${key}":false}'`)) + GATED.replaceAll("ok", "passed");
    checkFix("output/", bot("pased"), bot("passed"), /Change/);
  });

  test("an unescaped value goes through jq on request", () => {
    checkFix(
      "output/",
      tool(`L=$(make 2>&1)\nprintf '{"ok":%s,"log":"%s","at":"step %s"}\\n' "$OK" "$L" $N`),
      tool(
        `L=$(make 2>&1)\njq -cn --argjson v1 "$OK" --arg v2 "$L" --arg v3 "$N" '{"ok":$v1,"log":$v2,"at":"step \\($v3)"}'`,
      ),
      /jq/,
    );
  });
});
