import { describe, expect, test } from "vitest";
import { commandsIn, exitsIn, summaryFor } from "../../testing/summaries";
import { fateOf } from "./dependencies";

const PYTHON = "import json, os, subprocess, sys\n";
const NODE = "const cp = require('child_process');\n";

describe("exits", () => {
  test.each([
    [
      "python",
      `${PYTHON}def emit(**more):\n  print(json.dumps({'ok': False, **more}))\n  sys.exit()\nif os.path.exists('a'): emit(ok=True)\nemit(why='none')`,
      ["0 {ok: false, why: none}", "0 {ok: true}"],
    ],
    [
      "python",
      `${PYTHON}x = os.getenv('X')\nif x == 'a': sys.exit(3)\nif x == 'b': sys.exit(4)`,
      ["0 nothing", "3 nothing", "4 nothing"],
    ],
    ["python", "exec(input())", ["unread ‹…›"]],
    [
      "javascript",
      "async function main() { console.log(JSON.stringify({ a: 1, b: undefined })); }\nmain().catch(() => process.exit(2));",
      ["0 {a: 1}"],
    ],
    ["javascript", "process.exitCode = 3;\nconsole.log({ a: 1 });", ["3 text that is no JSON object: {a: 1}"]],
    [
      "shell",
      `if a >&2; then ok=true; else ok=false; fi\njq -n --argjson ok $ok --arg n 1 '{$ok, n: $n}'`,
      ["0 {ok: false | true, n: 1}"],
    ],
    ["shell", `ok=$(a >&2 && echo true || echo false)\nprintf '{"ok":%s}' "$ok"`, ["0 {ok: false | true}"]],
    ["shell", `trap 'echo {}' EXIT\nexit 2`, ["2 {}"]],
    ["shell", `N=1 python3 -c "import os; print('{\\"n\\": %s}' % os.environ['N'])"`, ["0 {n: 1}"]],
  ] as const)("%s: %j", (language, text, exits) => expect(exitsIn(summaryFor(language, text))).toEqual(exits));
});

describe("commands", () => {
  test.each([
    [
      "python",
      `from subprocess import run as go\ndef git(*args, **more): go(['git', *args], **more)\ngit('add', '-A')\ngit('push', check=True)`,
      ["git add -A lost", "git push stops"],
    ],
    [
      "python",
      `${PYTHON}NEVER = ['git', 'push']\nr = subprocess.run('make | tail', shell=True, stdout=sys.stderr)\nprint(json.dumps({'ok': not r.returncode}))`,
      ["sh -c make | tail unknown", "make lost", "tail answer"],
    ],
    [
      "javascript",
      `${NODE}for (const x of ['a', 'b']) cp.execFileSync('make', [x]);`,
      ["make a stops", "make b stops"],
    ],
    [
      "shell",
      'run() { make "$@" >&2; }\nrun a || true\nif run b; then notify >&2; fi\ntrue',
      ["make a lost", "make b handled", "notify lost"],
    ],
  ] as const)("%s: %j", (language, text, commands) => {
    const summary = summaryFor(language, text);
    expect(commandsIn(summary).map((line, index) => `${line} ${fateOf(summary, summary.commands[index])}`)).toEqual(
      commands,
    );
  });
});

test.each([
  ["python", "def f(a):\n  return [b for b in a if c]\nclass K:\n  d = 1\n  def m(self): return d", ["c", "d"]],
  ["python", "try:\n  unicode\nexcept NameError:\n  pass", []],
  ["javascript", "function f({ a, b = c }) { return a + b + later; }\nconst later = fs;", ["c", "fs"]],
  ["shell", `node -e 'fs.existsSync(x)'; jq -n --arg a 1 '. as $b | [$a, $b, $c, "$d"]'`, ["x", "c"]],
] as const)("unbound in %s: %j", (language, text, names) => {
  expect(summaryFor(language, text).unbound.map(({ name }) => name)).toEqual(names);
});

test("an object that unknown code gets may have any keys", () => {
  expect(
    exitsIn(summaryFor("python", `${PYTHON}import yaml\nout = {'a': 1}\nyaml.fill(out)\nprint(json.dumps(out))`)),
  ).toEqual(["0 ‹…›"]);
});

test("many branches and helpers that call each other stay within the bounds", () => {
  const ifs = Array.from({ length: 400 }, (_, n) => `if os.path.exists('${n}'): out['n'] += 1\n`).join("");
  const helpers = Array.from(
    { length: 40 },
    (_, n) => `def f${n}(): return f${(n + 1) % 40}() + f${(n + 1) % 40}()\n`,
  ).join("");
  const { exits } = summaryFor(
    "python",
    `${PYTHON}out = {'n': 0}\n${helpers}${ifs}out['m'] = f0()\nprint(json.dumps(out))`,
  );
  expect(exits.map(({ output }) => output.kind === "object" && [...output.answer.entries.keys()])).toEqual([
    ["n", "m"],
  ]);
});
