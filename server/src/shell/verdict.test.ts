import { expect, test } from "vitest";
import vectors from "../../../test-fixtures/vectors/shell.json";
import { sliceOf } from "../text/span";
import { type Shell, SHELLS } from "./types";
import { builtInVerdict } from "./verdict";

test.each(SHELLS)("agrees with %s on every vector", (shell) => {
  const wrong = vectors.filter((vector) => builtInVerdict(vector.script, shell).parses !== vector[shell].parses);
  expect(wrong.map(({ script }) => script)).toEqual([]);
});

test.each<[Shell, string, string, string]>([
  ["bash", "a; fi", "fi", "unexpected token 'fi'"],
  ["bash", "echo 'a", "'", "unterminated single quote"],
  ["bash", "echo $(a;;)", ";;", "unexpected token ';;'"],
  ["dash", "[[ a ]] &>f; x=(1 2)", "(1 2)", "dash has no arrays"],
  ["bash", "echo (a", "(", "unexpected token '('"],
  ["bash", "cat <<E'\nE", "E'\nE", "unterminated quote"],
  ["dash", "cat <<E\n${a\nE", "${a\n", "unterminated expansion in a heredoc"],
  ["bash", "if a ; ; then b; fi", ";", "unexpected token ';'"],
  ["bash", "while a; do b ( | c; done", "(", "unexpected token '('"],
  ["dash", "a |& b", "|&", "dash has no |&"],
  ["dash", "case a in a) b;& esac", ";&", "dash has no ;&"],
  ["dash", "echo `cat <<< a`", "`cat <<< a`", "dash has no here-strings"],
])("%s points at the fault in %s", (shell, text, fault, error) => {
  const verdict = builtInVerdict(text, shell);
  expect(verdict.parses || [sliceOf(text, verdict.span), verdict.error]).toEqual([fault, error]);
});

test.each([
  ["function", true],
  ["function f g", true],
  ["function f { a; }", false],
  ["select x", true],
  ["a ${x:}", false],
  ['a ${x"}', true],
  ["a ${x\\}", true],
  ['a ${"x"}', false],
  ["a ${x:'b'}", false],
  ["for ((a) ') '; do b; done", false],
])("whether dash parses %s is %s", (text, parses) => expect(builtInVerdict(text, "dash").parses).toBe(parses));

test("bash leaves backquotes for later, and dash does not", () => {
  expect(SHELLS.map((shell) => builtInVerdict("echo `if`", shell).parses)).toEqual([true, false]);
});

test("nesting beyond the parser's limit is no syntax error", () => {
  expect(builtInVerdict(`${"{ ".repeat(400)}a${"; }".repeat(400)}`, "bash").parses).toBe(true);
});
