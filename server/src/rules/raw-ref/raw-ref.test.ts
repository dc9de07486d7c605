import { expect, test } from "vitest";
import { botWith, underlinedIn } from "../../testing/bodies";
import { checkFix, checkRefusal, diagnosticsOf } from "../../testing/check";

test.each<[string, string, string[]]>([
  ["untrusted", "a @!T @!s '@!T' \"$(b @!T)\" # @!T", ["@!T", "@!T"]],
  ["untrusted", "cat <<A <<'B'\nit's @!T\nA\n@!T\nB", ["@!T"]],
  ["in-quotes", "a '@!s' \"@!j\" '@!n' \"$(b @!s)\" '{{!run.id}}' # '@!s'", ["@!s", "@!j"]],
  ["in-quotes", "a '{{!secrets.gh_token}}' '{{!input.undeclared}}'", []],
  ["in-script", "js: a(@!s, '@!s', @!j, @!n, '{{!run.id}}') // @!s", ["@!s", "@!s"]],
  ["in-script", "py: @!s\n@!T", ["@!T"]],
  [
    "reparsed",
    'eval a @T; b | xargs sh -c @T; C=@T; env bash -ec "$C" _',
    ["eval a @T", "xargs sh -c @T", 'bash -ec "$C"'],
  ],
  ["reparsed", "C=@T; C=b; eval \"$C\"; D=@T; sh -c '$D'; bash a.sh -c @T; echo sh -c @T", []],
  ["reparsed", "sh: sh -c 'a @T'; sh -c \"a @T\"", ['sh -c "a @T"']],
])("%s in %j", (rule, body, expected) => expect(underlinedIn(`raw-ref/${rule}`, body)).toEqual(expected));

test.each([
  ["a '@!s'", "warning"],
  ["a '@!T'", "error"],
  ["js: a('@!T')", "warning"],
  ["js: a(@!s)", "error"],
])("%j is a(n) %s", (body, severity) => expect(diagnosticsOf("raw-ref/", botWith(body))[0]?.severity).toBe(severity));

test.each([
  ["export A=@!T", "export A=@T"],
  ['a "@!s"', "a @s"],
  ["js: a(`@!T`)", "js: a(@T)"],
  ["py: a('''@!T''', 1)", "py: a(@T, 1)"],
])("the safe fix of %j", (before, after) => checkFix("raw-ref/", botWith(before), botWith(after)));

test.each([
  ["a @!T", "may-be-code"],
  ["A=x@!T", "may-be-code"],
  ["sh: A=@!T", "may-be-code"],
  ["a 'b @!s'", "mixed-quotes"],
  ["a '@!l'", "list"],
  ["a '@!j'", "json"],
  ["a '{{!outputs.plan}}'", "unknown-type"],
  ["sh: a '@!s'", "in-script"],
  ["js: a('b @!s')", "mixed-quotes"],
  ["js: a(/@!s/)", "mixed-quotes"],
  ["js: a(String.raw`@!s`)", "string-prefix"],
  ["js: tools.@!s()", "unknown-use"],
  ["py: import @!s", "unknown-use"],
])("%j is refused as %s", (body, reason) => checkRefusal("raw-ref/", botWith(body), reason));

test("a var whose default is a number stays raw", () => {
  checkRefusal("raw-ref/", botWith("js: a(@!s + 1)").replace('s: string = "a"', 's: string = "3"'), "value-differs");
});

test.each([
  ["a @!T", /Drop/, "a @T"],
  ['git commit -m "fix: @!T"', /Close/, 'git commit -m "fix: "@T'],
  ["a '@!j'", /Drop/, "a @j"],
  ["cat <<E\n@!T\nE", /Pass/, "OUTPUTS_TEXT=@T\ncat <<E\n$OUTPUTS_TEXT\nE"],
  ["js: a(`b @!T`)", /out of the string/, "js: a(`b ${ @T }`)"],
])("a suggestion for %j", (before, title, after) => checkFix("raw-ref/", botWith(before), botWith(after), title));

test("a raw list is retyped as json, and loses its ! and its quotes", () => {
  checkFix("raw-ref/", botWith("A='@!l' b"), botWith("A=@l b").replace("l: string[]", "l: json"), /json/);
});
