import { describe, expect, test } from "vitest";
import { check, checkFix, diagnosticsOf } from "../../../../testing/check";
import { flow } from "../../../../testing/flows";

const ENGINE = /^C\d/;

const codesIn = (bot: string) =>
  diagnosticsOf(/^[CE]\d/, bot).map(({ engine }) => engine.map(({ code }) => code).join("+"));

describe("ends of edges", () => {
  test("marks the unknown name", () =>
    check(
      /C001|C008/,
      `
tool build:
  command: "make all"

workflow main:
  entry: biuld
  //     ^^^^^ C008
  build -> doen
  //       ^^^^ C001
  ghost -> fail
//^^^^^ C001
`,
    ));

  test("suggests the nearest node, and the missing entry", () => {
    checkFix("C001", flow("\n  a -> doen\n"), flow("\n  a -> done\n"), /done/);
    const bot = (entry: string) => `tool t:\n  command: "make all"\n\nworkflow main:\n${entry}  t -> done\n`;
    checkFix("C008", bot(""), bot("  entry: t\n"), /entry/);
  });

  test("names a fault of a group once, with the members' own names", () => {
    const bot = `group g:
  tool first:
    command: "make all"
  tool second:
    command: "make test"
  first -> secnod

use g as one
use g as two

workflow main:
  entry: one.first
`;
    expect(diagnosticsOf("C001", bot).map(({ message }) => message)).toEqual([
      "No node is named secnod. Did you mean second? (in one.first -> secnod and two.first -> secnod)",
    ]);
  });
});

describe("unreachable nodes and cycles", () => {
  test("marks the first node of each part, and counts the rest", () => {
    const bot = flow("\n  a -> done\n  c -> d\n  b -> c\n  d -> b as again(2)\n  d -> done\n  e -> done\n");
    expect(diagnosticsOf("C016", bot).map(({ message }) => message)).toEqual([
      "No edges lead from the entry, a, to b, or to the 2 nodes after it.",
      "No edges lead from the entry, a, to e.",
    ]);
  });

  test("a named fail need not be reachable", () =>
    check(ENGINE, flow("\n  a -> done\n", "fail refused:\n  code: NO\n")));

  test("one lost edge gives one C036, however many reads follow it", () => {
    const reader = (name: string) => `tool ${name}:\n  command: "echo {{outputs.a.note}} {{outputs.a.ok}}"\n`;
    const found = diagnosticsOf(ENGINE, flow("\n  b -> c\n  c -> done\n", reader("b") + reader("c")));
    expect(found.map(({ code }) => code)).toEqual(["C016", "C036"]);
    expect(found[1]?.message).toContain("3 more references");
  });

  test("marks the edge that closes a cycle, and bounds it", () => {
    check(
      ENGINE,
      flow(`
  a -> b
  b -> a when not ok
//^^^^^^ C019
  b -> done
`),
    );
    checkFix(
      "C019",
      flow("\n  a -> a when ok\n  a -> done\n"),
      flow("\n  a -> a when ok as retry_a(3)\n  a -> done\n"),
      /retry/,
    );
    check(ENGINE, flow(`\n  a -> a as foreach scan(x in "{{outputs.a.tags}}")\n  a -> done\n`));
  });
});

describe("a node's choice of edge", () => {
  test("marks rival and missing fallbacks", () =>
    check(
      ENGINE,
      flow(`
  a -> b
  a -> c
//^^^^^^ C010
  b -> d when ok
  b -> done when ok
  //        ^^^^^^^ C011
  b -> e when "count > 1"
//^^^^^^ C012
  c -> done else
  //        ^^^^ C015
  d -> done when ok
  d -> fail else
  d -> e else
  //     ^^^^ C123
  e -> done when ok
  e -> fail else
  e -> done
//^^^^^^^^^ C124
`),
    ));

  test("only an edge that leaves the loop may repeat its condition", () =>
    check(
      "C011",
      flow(`
  a -> b
  b -> c
  c -> a when ok as again(2)
  c -> b when ok
  //     ^^^^^^^ C011
  c -> a when not ok as again(2)
  c -> fail when not ok
`),
    ));

  test("a when that does not parse is one diagnostic, with all that the engine makes of it", () => {
    expect(codesIn(flow(`\n  a -> done when "count >"\n  a -> fail\n`))).toEqual(["C040+C010"]);
    expect(codesIn(flow(`\n  a -> done when "length()"\n  a -> fail else\n`))).toEqual(["C138+C124+C015"]);
  });

  test("adds the exit of a spent loop below its mappings", () => {
    const loop = `\n  a -> done when ok\n  a -> a when not ok as again(3) with {\n    n: "1"\n  } ## once more\n`;
    checkFix("C145", flow(loop), flow(`${loop}  a -> fail\n`), /fail/);
    check(
      ENGINE,
      flow(`
  a -> a as again(3)
  //     ^^^^^^^^^^^ C145
`),
    );
  });

  test("checks the field of a when", () => {
    check(
      ENGINE,
      flow(`
  a -> b when count
  //          ^^^^^ C013
  a -> b when not okk
  //              ^^^ C014
  a -> b when "outputs.a.passed || vars.nope"
  //                     ^^^^^^ C014
  a -> done
`),
    );
    const when = (clause: string) => flow(`\n  a -> done ${clause}\n  a -> fail\n`);
    checkFix("C013", when("when not tags"), when('when "length(tags) == 0"'), /Change/);
    checkFix("C014", when("when passed"), when("when passed").replace("json\n", "json\n  passed: bool\n"), /Add/);
  });
});

describe("routers", () => {
  test("marks keys and edges that the mode does not take", () =>
    check(
      /C02[0-3]|C11[345]|C249|C309/,
      flow(
        `
  a -> b when ok
  a -> b as spin(2)
  //     ^^^^^^^^^^ C309
  b -> c when ok
  //     ^^^^^^^ C022
  c -> d when ok
  //     ^^^^^^^ C115
  d -> e
  d -> e
//^^^^^^ C249
`,
        `
router a:
//     ^ C020
  mode: round_robin
  multi: true
//^^^^^ C023
router b:
//     ^ C021
  mode: llm
  model: "m"
  over: "{{outputs.a.tags}}"
//^^^^ C114
router c:
//     ^ C113
  mode: fan_out_each
router d:
  multi: false
`,
      ),
    ));

  test("says nothing of a router whose mode is misspelt", () =>
    check(ENGINE, flow("\n  a -> b\n  a -> c\n", 'router a:\n  mode: lmm\n  model: "m"\n')));
});

describe("loops", () => {
  test("marks clauses that disagree or cannot work", () =>
    check(
      ENGINE,
      flow(`
  a -> b as one(3)
  a -> b when ok as one("3")
  a -> b when not ok as one(3) guard: off
  //                 ^^^^^^^^^^^^^^^^^^^^ C005
  a -> b as two(0)
  //            ^ C026
  a -> b as three(1) guard: of
  //                        ^^ C178
  a -> b as foreach scan(x in "{{outputs.a.tags}}")
  a -> b as foreach scan(y in "{{outputs.a.tags}}")
  //     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ C269
  a -> done
`),
    ));

  test("each use of a group has its own foreach, and all share its loops", () => {
    const twice = (clause: string) =>
      flow(
        "\n  a -> one.step -> two.step -> done\n",
        `group walk(list, cap):\n  tool step:\n    command: "./step.sh"\n  step -> step as ${clause}\n
use walk as one with { list: "{{outputs.a.tags}}", cap: 2 }
use walk as two with { list: "{{outputs.a.extra}}", cap: 3 }\n`,
      );
    expect(codesIn(twice('foreach scan(x in "{{params.list}}")'))).toEqual([]);
    expect(codesIn(twice('again("{{params.cap}}")'))).toEqual(["C005"]);
  });

  test("an unbounded loop needs fuel, and a way out anywhere in its body", () => {
    const loop = (cap: string, exit: string) => flow(`\n  a -> b\n  b -> c\n${exit}  c -> a as again(${cap})\n`);
    expect(codesIn(loop("unbounded", ""))).toEqual(["C097", "C098"]);
    expect(codesIn(loop("unbounded 9", "  b -> done when ok\n"))).toEqual([]);
    checkFix("C097", loop("unbounded", ""), loop("unbounded 50", ""), /50/);
  });

  test("checks the text of a cap and of sized_by", () =>
    check(
      ENGINE,
      flow(`
  a -> a as l1("outputs.a.count - 1") sized_by "outputs.a.ratio * 2"
  a -> a as l2("{{outputs.a.count}} - 1")
  //            ^^^^^^^^^^^^^^^^^^^^^^^ C004
  a -> a as l3("outputs.a.note - 1")
  //            ^^^^^^^^^^^^^^^^^^ C004
  a -> a as l4("count")
  //            ^^^^^ C004
  a -> a as l5("{{vars.n}}")
  //                   ^ C033
  a -> a as l6(2) sized_by "{{outputs.a.count}}"
  //                        ^^^^^^^^^^^^^^^^^^^ C326
  a -> a as l7(2) sized_by "outputs.a.tags"
  //                        ^^^^^^^^^^^^^^ C326
  a -> done
`),
    ));
});

describe("parallel branches", () => {
  const FAN = `router a:\n  mode: fan_out_all\ntool j:\n  command: "make all"\n  await: wait_all\n`;
  const BRANCHES = /C009|C24[3-6]/;

  test("marks what only the trunk can do", () =>
    check(
      BRANCHES,
      flow(
        "\n  a -> b\n  a -> c\n  b -> j\n  c -> j\n  j -> k\n  k -> l\n",
        `${FAN}
agent b:
  session: persist
  //       ^^^^^^^ C243
human c:
  interaction: review
  //           ^^^^^^ C245
agent k:
  session: persist
agent l:
  await: wait_all
  session: fork
  //       ^^^^ C009
`,
      ),
    ));

  test("a loop stays in one branch, under a name of its own", () =>
    check(
      BRANCHES,
      flow(
        `
  a -> b
  a -> c
  b -> b when ok as own(2)
  c -> c when ok as own(2)
  //             ^^^^^^^^^ C244
  b -> c when not ok as across(2)
  //                 ^^^^^^^^^^^^ C244
  b -> j
  c -> j
  j -> a as whole(2)
  j -> b as back(2)
  //     ^^^^^^^^^^ C244
  j -> done
`,
        FAN,
      ),
    ));

  test("warns of a loop's head that used to be the join", () =>
    check(
      BRANCHES,
      flow(
        "\n  a -> b\n  b -> c\n  c -> d\n  d -> c as again(2)\n  d -> j\n",
        `${FAN}
tool c:
//   ^ C246
  command: "make all"
`,
      ),
    ));
});

describe("no cascades", () => {
  const READER = 'tool b:\n  command: "echo {{outputs.a.note}} {{input.x}}"\n';

  test.each(["a - b", "a -> b when", 'a -> b with { x: "1"', "a ->"])("from the broken line %s", (line) => {
    const bot = flow(`\n  a -> done when ok\n  ${line}\n  b -> b as again(2)\n  b -> done\n`, READER);
    expect(codesIn(bot)).toEqual([expect.stringMatching(/^E00/)]);
  });

  test("from a missing import", () => {
    const bot = flow(
      "\n  a -> lost when ok\n",
      'import "lib/gone.bot"\ntool a:\n  command: "echo {{vars.x}} {{outputs.lost.y}}"\n',
    );
    expect(codesIn(bot)).toEqual(["E046"]);
  });
});
