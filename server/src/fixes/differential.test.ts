import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { isJson } from "../model/values/json-data";
import { MAIN, snapshotOf } from "../testing/bots";
import { dryRun } from "../testing/dry-run";
import { hasInterpreters, StubbedRuns } from "../testing/stubbed-runs";
import { fixAll } from "./fix-all";

// Applies plain `fix` to generated tools, and runs each before and after. In a template, @ is where the value goes.

const RUNS = Number(process.env.PROPERTY_RUNS ?? 300);

const SHELL_HOLES = [
  `"{{vars.v}}"`,
  `'{{vars.v}}'`,
  `"{{!vars.v}}"`,
  `'{{!vars.v}}'`,
  `{{!vars.v}}`,
  `"{{vars.v}}"/x`,
  `--name="{{vars.v}}"`,
  `"\${LOCAL}"`,
  `\${LOCAL}`,
  `"\${LOCAL}_x"`,
  `"\${LOCAL:-none}"`,
  `"\${LOCAL:-}"`,
];

const SHELL_USES = [
  "git add @",
  "ls @",
  "other @",
  "printf '%s\\n' @",
  "echo @",
  "ssh host other @",
  "ssh host git add @",
  "eval other @",
  "eval git add @",
  "sh -c 'other '@",
  "bash -c 'git add \"$1\"' _ @",
  "echo other @ | sh",
  "echo @ | xargs other",
  "echo @ | cat",
  "printf '%s' @ | other",
  'x=@; git add "$x"',
  "x=@; git add $x",
  'x=@; eval "other $x"',
  'x=@; y="other $x"; sh -c "$y"',
  'x=@; ssh host "other $x"',
  "x=@; export x; sh -c 'eval \"other $x\"'",
  "x=@ sh -c 'eval \"other $x\"'",
  'x=$(echo @); eval "other $x"',
  'x=$(printf %s @); git add "$x"',
  'f() { git add "$1"; }; f @',
  'f() { eval "other $1"; }; f @',
  'for x in @; do eval "other $x"; done',
  "echo other @ > run.sh; . ./run.sh",
  'echo other @ | while read -r line; do eval "$line"; done',
  'set -- @; eval "other $1"',
  'trap "other "@ EXIT',
  "if [ -n @ ]; then other set; else other empty; fi",
  "if [ @ = main ]; then other same; else other differs; fi",
  "case @ in m*) other m;; *) other rest;; esac",
  "python3 -c 'import sys; print(eval(sys.argv[1]))' @",
  "X=@ python3 -c 'import os; print(eval(os.environ[\"X\"]))'",
  "X=@ python3 -c 'import os; print(os.environ[\"X\"])'",
  "X=@ node -e 'console.log(eval(process.env.X))'",
];

const BASHISMS = [
  "[[ -n x ]] && other yes; other @",
  "other @ &>/dev/null; wait",
  "source /dev/null; echo 'a\\tb' @",
  'echo \'{"a":"b\\nc"}\'; other @',
  "echo {1..2}; [[ x ]] || other @",
];

const SCRIPT_HOLES = [`{{!vars.v}}`, `"{{!vars.v}}"`, `'{{!vars.v}}'`, `'{{vars.v}}'`, `"{{vars.v}}"`];

const PYTHON_USES = [
  "print(@)",
  "x = @\nprint(x)",
  "x = @\nprint('yes' if x else 'no')",
  "x = @\nif x:\n    print('set')",
  "x = @\nprint(json.dumps({'x': x}))",
  "print(json.loads(@))",
  "x = @\ny = x\nprint(json.loads(y))",
  "x = @\nprint(eval(x))",
  "x = @\nprint(x + x)",
  "x = @\nprint(x == 'main', x == 3)",
  "def f(a):\n    return json.loads(a)\nprint(f(@))",
  "subprocess.run(['git', 'add', @], check=True)",
  "subprocess.run(['ssh', 'host', 'other', @], check=True)",
  "subprocess.run('other ' + @, shell=True, check=True)",
  "x = @\nos.system(f'other {x}')",
  "print('{\"x\": ' + @ + '}')",
];

const JAVASCRIPT_USES = [
  "console.log(@);",
  "const x = @;\nconsole.log(x);",
  "const x = @;\nconsole.log(x ? 'yes' : 'no');",
  "const x = @;\nif (x) console.log('set');",
  "console.log(JSON.stringify({ x: @ }));",
  "console.log(JSON.parse(@));",
  "const x = @;\nconst f = (a) => JSON.parse(a);\nconsole.log(f(x));",
  "const x = @;\nconsole.log(x + x);",
  "const x = @;\nconsole.log(x === 'main', x === 3);",
  "cp.execFileSync('git', ['add', @]);",
  "cp.execSync('other ' + @);",
  "const x = @;\nconsole.log(eval(x));",
];

const TEXTS = [
  "main",
  "two words",
  "False",
  "true",
  "3",
  "4.18.1",
  "",
  "-n",
  "[1, 2]",
  '{"a": 1}',
  "'q'",
  "it's",
  "a;b",
  "*",
  "a\\\\n",
  "$HOME",
];

const program = (language: string, head: string, uses: string[], holes: string[]) =>
  fc.tuple(fc.constantFrom(...uses), fc.constantFrom(...holes)).map(([use, hole]) => ({
    language,
    text: (hole.includes("LOCAL") ? "LOCAL={{vars.v}}; " : head) + use.replace("@", () => hole),
    // Text that is pasted in bare is meant as code, so whatever it gives without an error was wanted.
    isCode: hole === "{{!vars.v}}",
  }));

const programs = fc.oneof(
  { arbitrary: program("command", "", SHELL_USES, SHELL_HOLES), weight: 8 },
  program("bash", "", SHELL_USES, SHELL_HOLES),
  program("sh", "", [...SHELL_USES, ...BASHISMS, ...BASHISMS, ...BASHISMS], [...SHELL_HOLES, "{{vars.v}}"]),
  { arbitrary: program("py", "import json, os, subprocess\n", PYTHON_USES, SCRIPT_HOLES), weight: 3 },
  { arbitrary: program("js", "const cp = require('child_process');\n", JAVASCRIPT_USES, SCRIPT_HOLES), weight: 3 },
);

const tools = fc.record({
  program: programs,
  form: fc.constantFrom("block", "backticks", "quoted", "quoted in dsl 1"),
  ending: fc.constantFrom("\n", "\r\n"),
  fallback: fc.oneof(fc.constant("main"), fc.constantFrom(...TEXTS)),
  preset: fc.option(fc.constantFrom(...TEXTS), { freq: 2 }),
});

function literalOf(text: string, form: string) {
  if (form === "quoted") return JSON.stringify(text);
  if (form === "quoted in dsl 1" && !/\n/.test(text)) return `"${text.replaceAll('"', '\\"')}"`;
  return form === "backticks" ? `\`${text}\`` : `|\n${text.replace(/^/gm, "    ")}`;
}

function botOf({ program: { language, text }, form, ending, fallback, preset }) {
  const body = language === "command" ? "command" : `language: ${language}\n  script`;
  return [
    ...(form === "quoted in dsl 1" ? [] : ["dsl: 2"]),
    `vars:\n  v: string = \`${fallback}\``,
    ...(preset === null ? [] : [`presets:\n  other:\n    v: \`${preset}\``]),
    `tool t:\n  ${body}: ${literalOf(text, form)}`,
    "workflow w:\n  entry: t\n  t -> done\n",
  ]
    .join("\n\n")
    .replaceAll("\n", ending);
}

const stubs = hasInterpreters()
  ? new StubbedRuns({ git: "", ls: "", other: "", ssh: 'shift; exec sh -c "$*"' })
  : undefined;
afterAll(() => stubs?.dispose());

/** What a run comes to. The arguments of ssh only carry those of the command that it starts. */
function outcomeOf(bot: string, options: object) {
  const report = dryRun(bot, options);
  const { calls, ...rest } = stubs!.run(report.bodies[0]);
  const value = String(report.values.find(({ name }) => name === "vars.v")?.value);
  return { value, ...rest, calls: calls.filter(([name]) => name !== "ssh") };
}

/** It ends well, and the value is neither lost on the way nor left in the engine's quotes. */
function works({ value, status, stderr, stdout, calls }, { isCode, text }) {
  if (status !== 0 || stderr !== "" || (stdout.startsWith('{"') && !isJson(stdout))) return false;
  const words = [stdout, ...calls.flat()];
  const seen = words.join("\n");
  const opensWithQuote = (word: string) => ![undefined, value[0]].includes(/(?:^|=)(['"])/.exec(word)?.[1]);
  const hasStrayQuotes =
    words.some(opensWithQuote) || seen.includes(`'${value.replaceAll("'", "'\\''")}'`) || seen.includes('"\\"');
  const isLost = text.includes("LOCAL:-") || seen.includes("__ITERION_DATA_");
  return isCode || !(hasStrayQuotes || isLost);
}

test.runIf(stubs)("plain fix changes no tool that works", { timeout: 120_000 + RUNS * 200 }, () => {
  const counts = { fixed: 0, keptWorking: 0, mended: 0 };
  const property = fc.property(tools, (tool) => {
    const before = botOf(tool);
    const { after, applied } = fixAll(snapshotOf(before), [MAIN]);
    const fixed = after.text(MAIN)!;
    if (applied.every(({ diagnostic }) => diagnostic.code === "C144")) return;
    counts.fixed++;
    const launches = [{}, { flags: { var: ["v=ordinary"] } }, ...(tool.preset === null ? [] : [{ preset: "other" }])];
    for (const launch of launches) {
      const [old, now] = [outcomeOf(before, launch), outcomeOf(fixed, launch)];
      if (works(old, tool.program)) {
        expect(now, `${before}\nbecame\n${fixed}`).toEqual(old);
        counts.keptWorking++;
      } else if (works(now, tool.program)) counts.mended++;
    }
  });
  fc.assert(property, { seed: 15, numRuns: RUNS, endOnFailure: true });
  if (process.env.PROPERTY_RUNS) console.log(counts);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(RUNS / 50);
});
