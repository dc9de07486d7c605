import { expect, test } from "vitest";
import { MAIN, snapshotOf } from "../../testing/bots";
import { readMarkers } from "../../testing/markers";
import { hintsIn } from "./hints";

test("a body says each thing once, and a prompt or a comment nothing", () => {
  const { text, marks } = readMarkers(`vars:
  a: string
  list: string[]
prompt p:
  {{vars.a}} \${HOME}
tool t:
  command: |
    # {{vars.list}}
    run {{vars.a}} {{vars.a}} {{vars.list}} {{!vars.a}} "{{vars.a}}"
//      ^^^^^^^^^^ string, quoted
//                            ^^^^^^^^^^^^^ string[], quoted words
//                                          ^^^^^^^^^^^ string, raw
//                                                       ^^^^^^^^^^ string, quoted twice
    echo \${A} \${A} \${B:-1} \${C%x} $D
//       ^^^^ engine first
//                 ^^^^^^^ engine
//                         ^^^^^^ shell
group g:
  tool u:
    language: js
    script: "f({{input.x}})"
//             ^^^^^^^^^^^ JSON
use g as one
use g as two
`);
  const snapshot = snapshotOf(text);
  const hints = (start: number) => hintsIn(snapshot, MAIN, { start, end: text.length });
  expect(hints(0).map(({ offset, label }) => [offset, label])).toEqual(marks.map(({ end, label }) => [end, label]));
  expect(hints(text.indexOf("group")).map(({ label }) => label)).toEqual(["JSON"]);
});
