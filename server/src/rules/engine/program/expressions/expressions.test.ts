import { expect, test } from "vitest";
import { check, checkFix, diagnosticsOf } from "../../../../testing/check";
import { flow } from "../../../../testing/flows";

const ENGINE = /^C\d/;

const computing = (entries: string) =>
  flow("\n  a -> done\n", `compute a:\n  input: result\n  output: result\n  expr:${entries}`);
const when = (expression: string) => flow(`\n  a -> done when "${expression}"\n  a -> fail\n`);

test("marks the token at which an expression stops making sense", () =>
  check(
    ENGINE,
    computing(`
    ok: "count = 1"
    //         ^ C040
    count: "lenght(tags)"
    //      ^^^^^^ C040
    ratio: "1 + "
    //        ^ C040
    note: "{{input.note}}"
    //     ^^^^^^^^^^^^^^ C040
    state: "join(tags)"
    //      ^^^^^^^^^^ C138
`),
  ));

test("a compute needs an expression", () =>
  check(ENGINE, flow("\n", "compute a:\n//      ^ C039\n  output: result\n")));

test("mends the usual slips", () => {
  checkFix("C040", when("lenght(tags) > 0"), when("length(tags) > 0"), /length/);
  checkFix("C040", when("{{input.count}} > {{ input.ratio }}"), when("input.count > input.ratio"), /braces/);
  const profileOne = (expression: string) => when(expression).replace("dsl: 2", "dsl: 1");
  checkFix("C040", profileOne(String.raw`note == \"x\"`), profileOne("note == 'x'"), /single/);
});

test("marks comparisons that cannot go as meant", () =>
  check(
    ENGINE,
    flow(`
  a -> b when "count == '3' || ratio > count || extra == 1 || count + 1 == 'x'"
  //           ^^^^^^^^^^^^ C107
  a -> b when "count"
  //           ^^^^^ C108
  a -> b when "note[0] == tags[0]"
  //               ^^^ C120
  a -> b when "'opne' != outputs.a.state"
  //           ^^^^^^ C121
  a -> b when "sort(tags) == values(extra) || sort(note) == tags"
  //           ^^^^^^^^^^^^^^^^^^^^^^^^^^^ C306
  a -> b when "length(filter(tags, count => count == 'x')) > 0"
  a -> done
`),
  ));

test("offers the comparison that was meant", () => {
  checkFix("C107", when("count == '3'"), when("count == 3"), /Compare/);
  checkFix("C108", when("count"), when("count > 0"), /> 0/);
  checkFix("C121", when("state == 'opne'"), when("state == 'open'"), /open/);
  checkFix("C306", when("tags != []"), when("length(tags) != 0"), /length/);
});

test("holds a compute's value against its field", () =>
  check(
    ENGINE,
    computing(`
    count: "floor(ratio / 2) + ratio / 4"
    //                         ^^^^^^^^^ C146
    state: "'shut'"
    //      ^^^^^^ C183
    tags: "[note, count, 12]"
    //                   ^^ C307
    note: "['a']"
    //     ^^^^^ C307
    extra: "{a: 1}"
`),
  ));

test("rounds last, so that no digit is lost before a product", () => {
  const count = (expression: string) => computing(`\n    count: "${expression}"\n`);
  checkFix("C146", count("ratio / 2 * 100"), count("round(ratio / 2 * 100)"), /round/);
  checkFix("C146", count("if(ok, ratio / 2, 0)"), count("if(ok, floor(ratio / 2), 0)"), /floor/);
});

test("a parameter that a use leaves out is not also a syntax error", () => {
  const bot = `schema s:\n  n: int\n\ngroup g(n):\n  compute c:\n    output: s\n    expr:\n      n: "{{params.n}} + 1"\n\nuse g as one\n\nworkflow main:\n  entry: one.c\n`;
  expect(diagnosticsOf(/C040|C004/, bot)).toEqual([]);
});
