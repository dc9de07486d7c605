import { describe, expect, test } from "vitest";
import { sliceOf } from "../text/span";
import { MOST_ROUNDS } from "./limits";
import { readScript } from "./read-script";
import { type ProgramAnswer, type Shell, SHELLS, type ShellWord } from "./types";

const read = (text: string, shell: Shell = "bash", commands: Record<string, ProgramAnswer> = {}) =>
  readScript(text, shell, { env: new Map([["S", "a b"]]), commands: new Map(Object.entries(commands)) });

const wordText = (word: ShellWord) => (typeof word === "string" ? word : "glob" in word ? `<${word.glob}>` : "_");

/** The calls of `p`: `?` marks one that may not run, and `_` an unknown word. */
const calls = (text: string, shell: Shell) =>
  read(text, shell, { p: { status: 0, stdout: "" } })
    .commands.filter(({ argv }) => argv[0] === "p")
    .map(({ argv, runs }) => (runs === "maybe" ? "?" : "") + argv.slice(1).map(wordText).join(","))
    .join(" ");

describe.each(SHELLS)("%s", (shell) => {
  test.each([
    ["x=1 y=1; if u; then x=2; p a; else p b; fi; p $x $y", "?a ?b _,1"],
    ["if u; then x=2; else x=2; fi; p $x", "2"],
    ['p "$(cd /nonexistent 2>&1)" "$(umask x 2>&1 >/dev/null)" "$(. ./f 2>&1 >/dev/null)"', "_,_,_"],
    ['p "$({ : >/no/f 2>/dev/null; } 2>&1)" "$(cd /no 2>/dev/null)" "$({ false; echo a; } 2>&1)"', "_,,a"],
    ["u || exit; p a", "?a"],
    ["u && exit || exit; p a", ""],
    ["set -e; p a; u; p b", "a ?b"],
    ["set -e; u || :; if u; then :; fi; p a", "a"],
    ["(u || exit); p a", "a"],
    ["f() { u && return; p a; }; f; p b", "?a b"],
    ["trap 'p t' EXIT; u || exit; p a", "?a t"],
    ["n=0; for f in $(u); do p $n $f; n=1; done; p $n", "?_,_ _"],
    ['for f in a *.md; do p "$f"; done', "a ?_"],
    ["u | while read -r l; do p a; done; p b", "?a b"],
    ["while :; do p a; u && break; done; p b", "a ?a b"],
    ["for i in 1 2; do p $i; u && break; done; p b", "1 ?2 b"],
    ["case $(u) in a) p a;; *) p b;; c) p c;; esac; p d", "?a ?b d"],
    ["[ -f a ] && p a; [ -e /dev/null ] && p b", "?a b"],
    ["x=1; . ./f; p $x $S", "?_,_"],
    ['eval "$(u)"; p a', "?a"],
    ['f() { p "$1" "$2"; }; f a $(u)', "a,_"],
    ['x="v$(u)"; [ -n "$x" ] && p a; [ "$x" = w ] && p b', "a"],
    ["u && f() { p a; }; f", "?a"],
    ["set -u; u && x=1; p a; p $x", "a ?_"],
    ["p *.md '*' [", "<*.md>,*,["],
    ["printf '1 2\\n3\\n' | while read -r a b; do p $b $a; done", "2,1 3"],
    ["p a\nif\np b", "a"],
    ["p a; fi", ""],
    ["p a >&7; p b", "b"],
    ['ab=1; p ${a\\\nb} "${\\\nab:\\\n-c}" $\\\n{ab} $\\\nab', "1,1,1,1"],
    ["p '${a\\\nb}' \\$\\\nS", "${a\\\nb},$S"],
    ["constructor=1; __proto__=2; toString() { p $constructor $__proto__; }; toString", "1,2"],
  ])("%j gives %j", (text, expected) => expect(calls(text, shell)).toBe(expected));

  test.each([
    ["while :; do :; done", "steps"],
    ["i=0; while :; do i=$((i+1)); done", "steps"],
    ["x=a; while :; do x=$x$x; done", "size"],
    ["printf %999999999s", "size"],
    ["f() { f; }; f", "depth"],
    [`x='eval "$x"'; eval "$x"`, "depth"],
    ["f() { f | f; }; f", "depth"],
    [`: ${"$(: ".repeat(400)}${")".repeat(400)}`, "depth"],
    [
      "a() { :; :; :; :; :; :; :; :; }; b() { a;a;a;a;a;a;a;a; }; c() { b;b;b;b;b;b;b;b; }; while c; do i=$((i+1)); done",
      "steps",
    ],
  ])("cuts %j short", (text, reason) => expect(read(text, shell).cutShort?.reason).toBe(reason));
});

test.each<[Shell, string, string]>([
  ["bash", "a=(1 2); unset a[0]; p ${a[@]}", "2"],
  ["bash", "f() { local x=1; g; }; g() { unset x; p $x; }; x=0; f", "0"],
  ["bash", "(: ${U?}); p $?; : | : ${U?}; p $?", "1 _"],
  ["bash", "trap 'p t' EXIT; : $((1/0)) &", "?t t"],
  ["bash", `set -- ''; p a "\${none[@]}$@"`, "a,_"],
  ["bash", ":; : ${x y}\np $PIPESTATUS", "_"],
  ["bash", "HOME=/h; p a[]=~ a[$((1))]+=b:~ a[1]~", "a[]=/h,<a[1]+=b:/h>,<a[1]~>"],
  ["bash", "p a <<E\n$(p b; fi)\nE\np $?", "1"],
  ["bash", "p a <<E\n$(p b\nE\np $?", "1"],
  ["dash", "p a\np b <<E\n$(if)\nE", "a"],
  ["bash", "readonly x=1; x=2 p a; set -e; x=2 p b || p c", "a"],
  ["bash", "for x in a b; do p $x; readonly x; done; p $?", "a 1"],
  ["bash", "readonly x; printf -v x a; p $?", "1"],
  ["bash", "p ${S:}\np $?", "1"],
  ["dash", `p "\${U:-'}'}"`, "''}"],
  ["dash", "function f\n{ p a; }; select x; p $?", "a _"],
  ["dash", 'p a "${@%b}"', "a,"],
  ["bash", "set -e; p ${x y}\np a", ""],
  ["bash", "p ${x y}; p a\np b", "b"],
  ["dash", 'command export x=$S; p "$x"', "a b"],
  ["dash", `p "\${U:-it's}" "\${U:-"\\n"}"`, "it's,\\n"],
  ["dash", "[[ a ]] || p $?; source f || p $?", "127 127"],
  ["dash", ": <<E\n$S\nE\nread x <<E\n${S/a/b}\nE\np $?", "2"],
])("%s reads %j", (shell, text, expected) => expect(calls(text, shell)).toBe(expected));

test.each(["p {1..999999999}", `p ${"{a,b}".repeat(40)}`])("cuts %j short", (text) => {
  expect(read(text)).toMatchObject({
    commands: [],
    cutShort: { reason: "size", span: { start: 0, end: text.length } },
  });
});

test("goes on after a loop that is too long to list", () => {
  const { commands, cutShort } = read("for i in {1..5000}; do a $i; done; b");
  expect(commands.slice(MOST_ROUNDS - 1)).toMatchObject([
    { argv: ["a", String(MOST_ROUNDS)], runs: "always" },
    { argv: ["a", { unknown: "$i" }], runs: "maybe" },
    { argv: ["b"], runs: "always" },
  ]);
  expect(cutShort?.reason).toBe("steps");
});

test("keeps the known parts of a word, and says which words may be several", () => {
  const { argv, variadic } = read('d=$(date); python3 -c "print($d)" $(ls)').commands.at(-1)!;
  expect(argv.slice(2)).toEqual([
    { unknown: '"print($d)"', parts: ["print(", { unknown: "$(date)" }, ")"] },
    { unknown: "$(ls)" },
  ]);
  expect(variadic).toEqual([3]);
});

test("uses the answers that it is given", () => {
  const reading = read('echo "at $(git rev-parse HEAD)"; other', "bash", {
    git: { stdout: "3f2\n" },
    "*": { status: 127 },
  });
  expect(reading).toMatchObject({ stdout: "at 3f2\n", status: 127, errors: [{ message: "other: not found" }] });
});

test.each(SHELLS)("%s gives assignments, redirections and heredocs", (shell) => {
  expect(read("A=$S cat 2>>log <<-E\n\tto $S\n\tE", shell).commands).toMatchObject([
    {
      argv: ["cat"],
      kind: "program",
      assignments: [{ name: "A", value: "a b" }],
      redirections: [
        { operator: "2>>", target: "log" },
        { operator: "<<-", target: "E", heredoc: "to a b\n" },
      ],
    },
  ]);
});

test.each(SHELLS)("%s places each word in the text", (shell) => {
  const text = "[[ 🙂 ]]; a $'b' `c $S` $((1 + $(d e)))";
  const words = read(text, shell)
    .commands.slice(-3)
    .map(({ wordSpans }) => wordSpans.map((span) => sliceOf(text, span)));
  expect(words).toEqual([
    ["c", "$S", "$S"],
    ["d", "e"],
    ["a", "$'b'", "`c $S`", "$((1 + $(d e)))"],
  ]);
});
