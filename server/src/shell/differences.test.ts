import { expect, test } from "vitest";
import { DIFFERENCE_KINDS } from "./difference-kinds";
import { differencesIn } from "./differences";

/** « and » enclose the place of the difference. */
const CASES: Record<keyof typeof DIFFERENCE_KINDS, string[]> = {
  "brace-expansion": ["a «{b,c}»", "for i in «{1..3}»; do :; done", "export x=«{a,b}»", "false && a $(b «{c,d}»)"],
  "json-braces": ['a «{"a":1,"b":2}»'],
  "ansi-c-quote": ["a «$'a\\n'»", "a «$'\\\\'»"],
  "ansi-c-apostrophe": ["a «$'it\\'s'»"],
  "locale-quote": ['a «$"b"»'],
  "argument-tilde": ["a «x=~/b»"],
  "redirect-both": ["a «&>f»"],
  "duplicate-to-file": ["a «>&f»"],
  "wide-descriptor": ["a «10»>f"],
  "caret-negation": ["case a in «[^b]») :;; esac", "a ${x#«[^b]»}"],
  "character-count": ["x=é; a «${#x}»", "a «${WIDE%?}»", "case $WIDE in «?») ;; esac"],
  "prefix-increment": ["a «$((++x))»"],
  "special-assignment": ["«x=1» :"],
  "bash-variable": ["a «$RANDOM»", "a «${UID}»", "a «$((RANDOM % 3))»"],
  "read-file": ["a «$(<f)»"],
  "errexit-substitution": ["set -eu; x=«$(false; a)»"],
  "echo-escape": ["echo «'a\\nb'»"],
  "echo-option": ["echo «-e» 'a\\n'"],
  "printf-escape": ["printf «'\\x41'»", "printf «'\\\"'»"],
  "bare-local": ["f() { local «x» y=1; }"],
  "stray-local": ["«local x=1»"],
  "stray-return": ["f() { return; }; «return»"],
  "argument-list": ['a "«${@%.x}»"'],
  "arithmetic-variable": ["x=1+2; a «$((x*2))»"],
  "double-bracket": ["«[[ a == a ]]»"],
  "test-equals": ["[ a «==» a ]"],
  "test-operator": ["[ «-v» a ]"],
  "arithmetic-command": ["«((x=1))»"],
  "old-arithmetic": ["a «$[1]»"],
  append: ["«x+=b»"],
  "element-assignment": ["«x[1]=b»"],
  source: ["«source» f"],
  "bash-builtin": ["«declare» x", "«let» x=1", "«shopt» -s a", "«mapfile» a", "a «`b \\`let x\\``»"],
  "bash-keyword": ["«time» a"],
  "printf-extension": ["printf «%q» a", "printf «-v» x a"],
  "read-option": ["«read -ra x»", "«read»"],
  "trap-condition": ["trap a «ERR»", "trap a EXIT «SIGINT»"],
  pipefail: ["set «-euo pipefail»"],
  "set-option": ["set «-T»"],
  "replace-expansion": ["a «${x/a/b}»", "a <<E\n«${x//a}»\nE"],
  "slice-expansion": ["a «${x:1}»"],
  "case-expansion": ["a «${x^^}»"],
  "indirect-expansion": ["a «${!x}»"],
  "transform-expansion": ["a «${x@Q}»"],
  "array-expansion": ["a «${x[0]}»"],
  "arithmetic-extension": ["a «$((2**3))»", "a «$((x++))»", "a «$((2#1))»", "a «$((1,2))»", 'a «$(("1"))»'],
  "declare-option": ["f() { local «-r» x=1; }", "export «-f» f"],
  "shift-too-far": ["«shift 2»"],
  "missing-file": ["«. ./f»"],
  "division-by-zero": ["a «$((1/0))»"],
  array: ["a=«(x y)»"],
  "here-string": ["a «<<< b»"],
  "process-substitution": ["a «<(b)»"],
  "pipe-both": ["a «|&» b"],
  "function-keyword": ["«function f» { a; }"],
  "function-name": ["«my-f»() { a; }"],
  "arithmetic-for": ["«for ((;;))»; do a; done"],
  "case-fallthrough": ["case a in a) b «;&» esac"],
  select: ["«select x» in a; do b; done"],
  "loop-name": ["for «a-b» in c; do d; done"],
  "loop-braces": ["«for x in a; { b; }»"],
  negation: ["«! ! a»"],
  "tight-subshell": ["a «$((b) )»"],
  "default-apostrophe": ['a "${x:-it«\'»s}"'],
  "function-body": ["«f() a»"],
};

const cases = Object.entries(CASES).flatMap(([id, texts]) => texts.map((marked) => [id, marked] as const));

test.each(cases)("finds %s in %j", (id, marked) => {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  expect(differencesIn(marked.replace(/[«»]/g, ""), new Map([["WIDE", "é"]]))).toMatchObject([
    { id, span, text: /«(.*)»/s.exec(marked)![1] },
  ]);
});

test.each([
  `a '{b,c}' "{b,c}" \\{b,c} {} {b} HEAD@{1}; x={a,b}`,
  `a "$'b'" '\${x/a/b} $RANDOM [[ <<< &>' # [[ a ]]`,
  "a <<'E'\n${x/a/b} {a,b}\nE",
  "grep '[^b]' source declare == --dir=~/a '~'",
  "echo -n a 'b\\q' \"$(printf 'a\\n')\"",
  "printf '%s\\n' '\\x41' %q",
  "a $((1 - -x)) $((x--1)) $((${y#0} / 10)) $(($(b -d,) + $#))",
  "x=abc; a ${#x} ${x:-1} $# 2>&1 >&-",
  "UID=1; a $UID ${#X}",
  "set -- a b; shift 2",
  "f() { a $1; shift; }",
  "x=1 y=$(a) z=b; a $((z = x + y))",
  "source() { :; }; source a",
  "(set -o pipefail) 2>/dev/null && set -o pipefail",
  '[ -f "$f" ] && . "$f"; [ $# -gt 0 ] && shift',
  "x=$(a; b); IFS= read -r y; trap a EXIT INT; [ a = == ]",
])("stays quiet on %j", (text) => {
  expect(differencesIn(text)).toEqual([]);
});
