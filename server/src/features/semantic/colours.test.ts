import { expect, test } from "vitest";
import { MAIN, snapshotOf } from "../../testing/bots";
import { readMarkers } from "../../testing/markers";
import { coloursIn } from "./colours";

/** Every colour but that of punctuation is marked. */
function check(marked: string): void {
  const { text, marks } = readMarkers(marked);
  const colours = coloursIn(snapshotOf(text), MAIN, { start: 0, end: text.length })
    .filter(({ type }) => type !== "operator")
    .map(({ start, end, type, modifier }) => ({ start, end, label: modifier ?? type }));
  expect(colours).toEqual(marks);
}

test("a script takes the language that is named below it", () => {
  check(`tool t:
  script: |
    import os  # why
//  ^^^^^^ keyword
//         ^^ variable
//             ^^^^^ comment
    print("""a {{!vars.x}}
//  ^^^^^ function
//        ^^^^ string
//             ^^^^^^^^^^^ raw
      b""", {{vars.x}}, 1)
//    ^^^^ string
//          ^^^^^^^^^^ quoted
//                      ^ number
  language: py
`);
});

test("an inner program is coloured through escapes, around the shell's expansions", () => {
  check(String.raw`dsl: 2
tool t:
  command: "cd x && python3 -c \"if $A: f('a')\" {{vars.x}}"
//                               ^^ keyword
//                                      ^ function
//                                        ^^^ string
//                                               ^^^^^^^^^^ quoted
group g:
  tool u:
    command: |
      bash -c "node -e 'new Map(a.if)'"
//                      ^^^ keyword
//                          ^^^ class
//                              ^ variable
//                                ^^ property
`);
});

test("plain shell and prompts keep the grammar's colours", () => {
  check('prompt p:\n  {{vars.x}}\ntool t:\n  script: "if true; then ls; fi"\n');
});
