import fc from "fast-check";

// Random harmless tools around two stub commands, `alpha` and `beta`. One program is written in each language.

type Test = {
  readonly kind: "flag" | "failed" | "output" | "count" | "name";
  readonly slot: number;
  readonly not: boolean;
};

type Step =
  | { readonly kind: "run"; readonly stub: string; readonly way: number; readonly slot: number }
  | { readonly kind: "flag"; readonly slot: number; readonly tests: readonly [Test, Test]; readonly way: number }
  | { readonly kind: "put"; readonly key: string; readonly way: number; readonly slot: number }
  | { readonly kind: "count" | "noise" | "leave"; readonly way: number }
  | { readonly kind: "if"; readonly test: Test; readonly yes: readonly Step[]; readonly no: readonly Step[] }
  | { readonly kind: "loop" | "try" | "call"; readonly way: number; readonly body: readonly Step[] };

const [slot, way] = [fc.nat(1), fc.nat(59)];
const kind = <Kind extends string>(...kinds: Kind[]) => fc.constantFrom(...kinds);
const test = fc.record({ kind: kind("flag", "failed", "failed", "output", "count", "name"), slot, not: fc.boolean() });

function stepsOf(depth: number): fc.Arbitrary<readonly Step[]> {
  const run = fc.record({ kind: kind("run"), stub: kind("alpha", "beta"), way, slot });
  const plain = [
    run,
    run,
    fc.record({ kind: kind("flag"), slot, tests: fc.tuple(test, test), way }),
    fc.record({ kind: kind("put"), key: kind("ok", "log", "n"), way, slot }),
    fc.record({ kind: kind("count", "count", "noise", "leave"), way }),
  ];
  if (depth === 0) return fc.array(fc.oneof(...plain), { minLength: 1, maxLength: 2 });
  const inner = stepsOf(depth - 1);
  const nested = [
    fc.record({ kind: kind("if"), test, yes: inner, no: inner }),
    fc.record({ kind: kind("loop", "try", "call"), way, body: inner }),
  ];
  return fc.array(fc.oneof(...plain, ...nested), { minLength: depth, maxLength: 2 * depth + 1 });
}

/** For each kind of step, the ways to write it. `#` is the slot, `@` the stub, key or test, and `…` a block. */
interface Spelling {
  readonly head: string;
  readonly tail: readonly string[];
  readonly tests: Record<Test["kind"], string>;
  readonly not: string;
  readonly if: string;
  readonly steps: Record<Exclude<Step["kind"], "if">, readonly string[]>;
}

const PYTHON: Spelling = {
  head: `import json, os, subprocess, sys
from subprocess import run as start
out = {}; f0 = True; f1 = False; s0 = s1 = n = 0; o0 = o1 = ''; name = 'first'
def sh(*args, **more):
    return subprocess.run(list(args), capture_output=True, text=True, **more)
def emit(code=0, **more):
    print(json.dumps({**out, **more}))
    sys.exit(code)`,
  tail: ["print(json.dumps(out))", "emit(ok=f0)", "json.dump(dict(out, n=n), sys.stdout)", "emit(s0)"],
  tests: { flag: "f#", failed: "s# != 0", output: "o#.strip()", count: "n > #", name: "name == 'first'" },
  not: "not (@)",
  if: "if @:\n…\nelse:\n…",
  steps: {
    run: [
      "r = sh('@', name); s#, o# = r.returncode, r.stdout",
      "sh('@', '-x', check=True)",
      "o# = subprocess.check_output(['@', str(n)], text=True)",
      "s# = start('@ one | cat >/dev/null', shell=True).returncode",
      "s# = subprocess.call(['@'], stdout=subprocess.DEVNULL)",
      "s# = 1 if os.system('@ && beta two >&2') else 0",
    ],
    flag: ["f# = bool(@ and @)", "f# = bool(@ or @)", "f# = all([@, @])", "f# = False if @ else bool(@)"],
    put: [
      "out['@'] = f#",
      "out.update(@=s#)",
      "out.setdefault('@', 'text')",
      "out['@'] = o# or None",
      "out.pop('@', None)",
      "out = {**out, '@': f'{name}:{n}'}",
    ],
    count: ["n += 1", "name = 'second'", "name = name + '!'"],
    noise: ["print('note', file=sys.stderr)", "sys.stderr.write('note')", "print('note')"],
    leave: ["emit()", "emit(3, why='stop')", "raise SystemExit(n)", "raise ValueError('bad')"],
    loop: [
      "for name in ['x', 'y']:\n…",
      "for name in o0.split():\n…",
      "for name in ('x', 'y'):\n…\n    if f0: break",
      "while n < 2:\n    n += 1\n…",
    ],
    try: [
      "try:\n…\nexcept Exception:\n    f0 = False",
      "try:\n…\nexcept subprocess.CalledProcessError as e:\n    s1 = e.returncode",
      "try:\n…\nfinally:\n    out['log'] = 'done'",
    ],
    call: ["def step():\n    global out, f0, f1, s0, s1, o0, o1, n, name\n    if f1: return\n…\nstep()"],
  },
};

const JAVASCRIPT: Spelling = {
  head: `const cp = require('child_process'); const { spawnSync } = require('node:child_process');
let out = {}, f0 = true, f1 = false, s0 = 0, s1 = 0, n = 0, o0 = '', o1 = '', name = 'first';
const sh = (program, ...args) => spawnSync(program, args, { encoding: 'utf8' });
function emit(code = 0, more = {}) { console.log(JSON.stringify({ ...out, ...more })); process.exit(code); }`,
  tail: [
    "console.log(JSON.stringify(out));",
    "emit(0, { ok: f0, gone: undefined });",
    "process.stdout.write(JSON.stringify(Object.assign(out, { n })));",
    'process.exitCode = s0; console.log(`{"ok": ${f0}}`);',
    "(async () => { await null; emit(); })().catch(() => process.exit(9));",
  ],
  tests: { flag: "f#", failed: "s# !== 0", output: "o#.trim()", count: "n > #", name: "name === 'first'" },
  not: "!(@)",
  if: "if (@) {\n…\n} else {\n…\n}",
  steps: {
    run: [
      "({ status: s#, stdout: o# } = sh('@', name));",
      "cp.execFileSync('@', ['-x']);",
      "o# = cp.execSync(`@ ${n}`).toString();",
      "s# = spawnSync('@ one | cat', { shell: true }).status;",
      "s# = spawnSync('@', [], { stdio: 'inherit' }).status ?? 1;",
    ],
    flag: ["f# = Boolean(@ && @);", "f# = !!(@ || @);", "f# = [@, @].every(Boolean);", "f# = @ ? false : !!(@);"],
    put: [
      "out.@ = f#;",
      "out['@'] = s#;",
      "out.@ ??= 'text';",
      "out.@ = o# || undefined;",
      "delete out.@;",
      "out = { ...out, @: `${name}:${n}` };",
    ],
    count: ["n++;", "name = 'second';", "name += '!';"],
    noise: ["console.error('note');", "process.stderr.write('note');", "console.log('note');"],
    leave: ["emit();", "emit(3, { why: 'stop' });", "process.exit(n);", "throw new Error('bad');"],
    loop: [
      "for (name of ['x', 'y']) {\n…\n}",
      "o0.split(' ').filter(Boolean).forEach((word) => {\nname = word;\n…\n});",
      "for (let i = 0; i < 2; i++) {\n…\nif (f0) break;\n}",
      "do {\nn += 1;\n…\n} while (n < 2);",
    ],
    try: [
      "try {\n…\n} catch { f0 = false; }",
      "try {\n…\n} catch (e) { s1 = e.status ?? 7; }",
      "try {\n…\n} finally { out.log = 'done'; }",
    ],
    call: [
      "(() => {\nif (f1) return;\n…\n})();",
      "switch (name) {\ncase 'first': n++;\ncase 'second':\n…\nbreak;\ndefault: f0 = false;\n}",
    ],
  },
};

const SHELL: Spelling = {
  head: `f0=true f1=false s0=0 s1=0 n=0 o0= o1= name=first ok=null log=null
emit() { jq -cn --argjson ok "$ok" --arg log "$log" --argjson n "$n" '{ok: $ok, $log, "n": $n, same: ($log == "null")}'; exit "\${1:-0}"; }`,
  tail: [
    "emit",
    `printf '{"ok":%s,"n":%d}\\n' "$f0" "$n"`,
    `echo "{\\"name\\": \\"$name\\"}"; exit $s0`,
    `F=$f0 python3 -c "import json, os, sys; print(json.dumps({'ok': os.environ['F'] == 'true', 'n': sys.argv[1]}))" "$n"`,
    `export f1; node -e 'console.log(JSON.stringify({ok: process.env.f1, gone: process.env.f0}))'; true`,
    `echo '{"a": 1}' | jq --arg f "$f0" '{a, f: $f}'`,
    `jq '{ok: true}'`,
  ],
  tests: {
    flag: "$f#",
    failed: '[ "$s#" -ne 0 ]',
    output: '[ -n "$o#" ]',
    count: "[ $n -gt # ]",
    name: '[ "$name" = first ]',
  },
  not: "! @",
  if: "if @; then\n…\nelse\n…\nfi",
  steps: {
    run: [
      'o#=$(@ "$name"); s#=$?',
      "@ -x >/dev/null || exit 4",
      "@ $n >&2 && s#=0 || s#=1",
      "@ one | cat >&2; s#=$?",
      "@ >log.txt 2>&1",
      "(cd . && @ two >&2); s#=$?",
      "sh -c '@ three >&2 || exit 5'; s#=$?",
    ],
    flag: [
      "if @ && @; then f#=true; else f#=false; fi",
      "f#=false; { @ || @; } && f#=true",
      "f#=$(@ && echo true || { @; echo false; })",
    ],
    put: ["ok=$f#", 'log="${o#:-empty}"', 'log="$name:$n"', "ok=$s#"],
    count: ["n=$((n + 1))", "name=second", 'name="$name!"', "set -e", "set +e"],
    noise: ["echo note >&2", "printf '%s' note >/dev/null", "echo note"],
    leave: ["emit", "emit 3", "exit $n", "false"],
    loop: [
      "for name in x y; do\n…\ndone",
      "for name in $o0; do\n…\ndone",
      "for name in x y; do\n…\n$f0 && break\ndone",
      'while [ "$n" -lt 2 ]; do\nn=$((n + 1))\n…\ndone',
      'echo "$o0" | while read -r name; do\n…\ndone',
    ],
    try: ["{\n…\n} || f0=false", "(\n…\n) || s1=$?", "if ! {\n…\n}; then log=failed; fi"],
    call: [
      "step%() {\nlocal name=inner\n$f1 && return 1\n…\n}\nstep%",
      'case "$name" in\nfirst|x)\n…\n;;\nsec*) f0=false;;\nesac',
    ],
  },
};

function written(spelling: Spelling, steps: readonly Step[], depth = 0): string {
  const testText = ({ kind, slot, not }: Test) =>
    (not ? spelling.not : "@").replace("@", () => spelling.tests[kind].replace("#", String(slot)));
  const block = (body: readonly Step[]) => written(spelling, body, depth + 1).replace(/^/gm, "    ");
  const fill = (template: string, mark: string, parts: string[]) =>
    template.replaceAll(mark, () => (parts.length > 1 ? parts.shift() : parts[0]) ?? "");
  const lines = steps.map((step) => {
    if (step.kind === "if")
      return fill(fill(spelling.if, "@", [testText(step.test)]), "…", [block(step.yes), block(step.no)]);
    const ways = spelling.steps[step.kind];
    const template = (ways[step.way % ways.length] ?? "").replaceAll("step%", `step${depth}`);
    if ("body" in step) return fill(template, "…", [block(step.body)]);
    const slotted = "slot" in step ? template.replaceAll("#", String(step.slot)) : template;
    return fill(
      slotted,
      "@",
      "tests" in step ? step.tests.map(testText) : ["stub" in step ? step.stub : "key" in step ? step.key : ""],
    );
  });
  return lines.join("\n");
}

const SPELLINGS = { python: PYTHON, javascript: JAVASCRIPT, bash: SHELL, sh: SHELL };

export const randomTools = fc
  .tuple(kind("python", "python", "javascript", "javascript", "bash", "sh"), stepsOf(2), way)
  .map(([language, steps, ending]) => {
    const spelling = SPELLINGS[language];
    const options = language === "bash" && ending % 2 ? ["set -uo pipefail"] : [];
    return {
      language,
      text: [...options, spelling.head, written(spelling, steps), spelling.tail[ending % spelling.tail.length]].join(
        "\n",
      ),
    };
  });
