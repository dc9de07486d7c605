import { describe, expect, test } from "vitest";
import { type Fixture, FOLDER, MAIN, unitOf } from "../../testing/bots";
import { readCursor, readMarkers } from "../../testing/markers";
import type { Occurrence } from "./symbol";
import { occurrencesNamed, symbolsAt } from "./symbol-index";

const labelOf = ({ symbol: { kind, owner }, isDefinition }: Occurrence) =>
  `${isDefinition ? "new " : ""}${kind}${owner && kind !== "lambda-param" ? ` of ${owner}` : ""}`;

/** Each mark lists all that the name above it means, or `nothing`. */
function checkSymbols(fixture: Fixture): void {
  const files = Object.entries(typeof fixture === "string" ? { "main.bot": fixture } : fixture);
  const marked = files.map(([name, text]) => ({ name, ...readMarkers(text) }));
  const unit = unitOf(Object.fromEntries(marked.map(({ name, text }) => [name, text])));
  for (const { name, text, marks } of marked) {
    for (const { start, end, label } of marks) {
      const found = symbolsAt(unit, `${FOLDER}/${name}`, start);
      expect(found.map(labelOf).join(", ") || "nothing", text.slice(start, end)).toBe(label);
      for (const { site } of found) expect(unit.locate(site)).toMatchObject({ start, end });
    }
  }
}

describe("the symbol index", () => {
  test("keeps a prompt, a schema and a node of one name apart", () => {
    checkSymbols(`prompt review:
//     ^^^^^^ new prompt
  Do review {{outputs.review.ok}} {{input.log}} {{vars.n.deep}}
  // ^^^^^^ nothing
  //                  ^^^^^^ node
  //                         ^^ field of review
  //                                      ^^^ input-key of review
  //                                                   ^ var
  //                                                     ^^^^ nothing
schema review:
  ok: bool
//^^ new field of review
judge review:
  user: review
  //    ^^^^^^ prompt
  output: review
  //      ^^^^^^ schema
  publish: verdict
  //       ^^^^^^^ new artifact
workflow w:
  entry: review
  //     ^^^^^^ node
  review -> done when ok
  //        ^^^^ nothing
  //                  ^^ field of review
  review -> review as again(2) with { log: "{{input.ok}} {{loop.again.previous_output.ok}} {{artifacts.verdict.ok}}" }
  //                  ^^^^^ new loop
  //                                  ^^^ new input-key of review
  //                                                ^^ field of review
  //                                                                                  ^^ field of review
  //                                                                                                           ^^ field of review
`);
  });

  test("reads expressions, with their lambdas", () => {
    checkSymbols(`schema s:
  x: int
compute c:
  input: s
  output: s
  expr:
    x: "x + sum(map(vars.list, x => x.x)) + length('x')"
//  ^ field of s
//      ^ field of s
//                             ^ new lambda-param
//                                  ^ lambda-param
//                                    ^ nothing
//                                                  ^ nothing
`);
  });

  test("reads a group that nothing uses, and one that is used", () => {
    checkSymbols(`prompt p:
  {{params.dir}} {{outputs.a}}
  //       ^^^ group-param of g
  //                       ^ node of g
group g(dir):
//      ^^^ new group-param of g
  agent a:
    user: p
  a -> outer when "outputs.a.n > {{params.dir}}"
//^ node of g
//     ^^^^^ node
//                         ^ node of g
//                                        ^^^ group-param of g
group h(dir):
  tool a:
    command: "ls"
use h as one with { dir: "{{vars.root}}" }
//  ^ group
//       ^^^ new prefix
//                  ^^^ group-param of h
//                               ^^^^ var
workflow w:
  entry: one.a
  //     ^^^ prefix
  //         ^ node of h
`);
  });

  test("gives each meaning of a name that has several", () => {
    checkSymbols(`vars:
  x: string
prompt p:
  {{input.x}}
  //      ^ field of s, var, input-key of b
schema s:
  x: string
agent a:
  input: s
  user: p
agent b:
  user: p
router each:
  mode: fan_out_each
  as: job
  //  ^^^ new input-key of each
contract c:
  inputs:
    x: string
//  ^ new input-port of c, var
  outputs:
    y: s[]
//     ^ schema
      from: each.job
//               ^^^ input-key of each
workflow w:
  entry: a
`);
  });

  test("reads a bundle's other files", () => {
    checkSymbols({
      "main.bot": "schema s:\n  text: string\nhuman ask:\n  input: s\n  output: s\n  instructions: p\n",
      "prompts/p.md": '{{include "more.txt"}}\n',
      "prompts/more.txt": "{{input.text}}\n//      ^^^^ field of s\n",
      "presets/deep.md": '---\nvars:\n  "depth": 3\n// ^^^^^ var\n---\nGo {{vars.depth}}\n//        ^^^^^ var\n',
      "manifest.yaml": `chat:
  nodes:
    ask:
//  ^^^ node
      text_field: text
//                ^^^^ field of s
`,
    });
  });

  test("reads half-typed text", () => {
    checkSymbols(`prompt p:
  {{vars.a and {{vars.b}} then {{outputs.c.
  //     ^ var
  //                  ^ var
  //                                     ^ node
compute c:
  expr:
    x: "length(vars.a) > 'vars.b' && outputs.c. ||"
//      ^^^^^^ nothing
//                  ^ var
//                             ^ nothing
//                                           ^ node
`);
  });

  test("takes a cursor just behind a name, through escapes and CRLF", () => {
    const { text, offset } = readCursor('dsl: 2\r\ntool t:\r\n  command: "echo \\"😀\\" {{vars.sha$0}}"\r\n');
    expect(symbolsAt(unitOf(text), MAIN, offset)[0]?.symbol).toMatchObject({ kind: "var", name: "sha" });
  });

  test("lists the middle of a chain once", () => {
    const unit = unitOf("workflow w:\n  a -> b -> c\n");
    const found = ["w", "a", "b", "c"].flatMap((name) => occurrencesNamed(unit, name));
    expect(found.map(({ symbol }) => symbol.name)).toEqual(["w", "a", "b", "c"]);
  });
});
