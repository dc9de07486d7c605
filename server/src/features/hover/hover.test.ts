import { expect, test } from "vitest";
import { tokensOf } from "../../syntax/tree/tokens";
import { MAIN, snapshotOf } from "../../testing/bots";
import { readMarkers } from "../../testing/markers";
import { hoverAt } from "./hover";

/** Each mark is the range of a hover, and its label lists what the hover says, with ` & ` between. */
function check(marked: string, others: Record<string, string> = {}): void {
  const { text, marks } = readMarkers(marked);
  const snapshot = snapshotOf({ ...others, "main.bot": text });
  for (const { start, end, label } of marks) {
    const hover = hoverAt(snapshot, MAIN, start + 1);
    expect(hover?.location, label).toEqual(label === "none" ? undefined : { path: MAIN, start, end });
    if (hover) for (const phrase of label.split(" & ")) expect(hover.markdown).toContain(phrase);
  }
}

const LIBRARY = {
  "lib/a.bot": `vars:
  ## What to build.
  targets: string[] = "a,b"
schema plan:
  title: string
  size: int
agent think:
  description: "Plans [it](command:x)"
  output: plan
`,
};

test("explains a reference: its type, its source and its quoting", () => {
  check(
    `import "lib/a.bot"
prompt p:
  Make {{vars.targets}} now
//     ^^^^^^^^^^^^^^^^ vars.targets: string[] & What to build & plain text
//                      ^^^ none
tool t:
  command: "run {{input.name}} {{vars.targets}} {{!outputs.think.title}}"
//              ^^^^^^^^^^^^^^ input.name: string & \`think -> t\` maps it & agent \`think\` (\`title\`) & 'it'\\''s ok'
//                             ^^^^^^^^^^^^^^^^ 'a b' 'c'
//                                              ^^^^^^^^^^^^^^^^^^^^^^^^ no quoting & schema is \`plan\`
tool u:
  script: "print({{outputs.think.size}})"
//               ^^^^^^^^^^^^^^^^^^^^^^ int & JSON literal
  language: py
tool v:
  script: "echo {{run.id}}"
//              ^^^^^^^^^^ generated variable
workflow w:
  entry: think
  think -> t when "size > 1" with { name: "{{input.title}}" }
//                 ^^^^ input.size: int & the source of this edge
//                                         ^^^^^^^^^^^^^^^ keeps its type
`,
    LIBRARY,
  );
});

test("the field of a plain `when` is a reference too", () => {
  check(`tool t:
  command: "make all"
workflow w:
  t -> done when ready
//               ^^^^^ input.ready & output of tool \`t\`
`);
});

test("says who answers a braced form", () => {
  check(`vars:
  out: string = "\${PROJECT_DIR}/\${SUB}"
//                              ^^^^^^ The engine answers this
tool t:
  command: "echo \${A} \${B:-1} \${C%x}"
//               ^^^^ The engine answers this & left for the shell
//                    ^^^^^^^ pastes \`1\` & never read
//                            ^^^^^^ The shell answers this
tool u:
  env_expansion: none
  command: "echo \${A}"
//               ^^^^ The shell answers this & env_expansion
`);
});

test("explains keywords, properties and names, and keeps the author's text as text", () => {
  check(
    `import "lib/a.bot"
judge j:
//<^^ gives a verdict
  output: plan
//^^^^^^ output: schema
//        ^^^^ size: int
  session: fresh
//         ^^^^^ \`fork\`
workflow w:
  think -> j as again(2)
//^^^^^ agent think: & Plans \\[it\\]\\(command\\:x\\) & Leads to \`j\`
//           ^^ loop edge
  j -> done when "length(run.id) > 0"
//     ^^^^ succeeds
//                ^^^^^^ length(x): int
`,
    LIBRARY,
  );
});

test("every word of a bot has a hover", () => {
  const text = `dsl: 2
vars:
  deep: bool = true
  mode: string [enum: "a"] = "a"
presets:
  quick:
    deep: false
secrets:
  token:
    as: file
attachments:
  logo: image
schema s:
  ok: bool
  items: string[]
prompt p:
  Go.
cursor tone:
  values:
    calm: "Be calm."
agent a:
  user: p
  output: s
  publish: result
  needs: gpu
  cursors:
    tone: calm
  tools: [bash]
group g(who):
  compute c:
    output: s
    expr:
      ok: "true"
  c -> done when ok
use g as one with { who: "me" }
workflow w:
  entry: a
  resources:
    gpu: 1
  a -> one.c when not ok as again(unbounded 3) guard: off with { x: "1" }
  a -> a as foreach scan(item in "{{outputs.a.items}}")
  a -> fail else
`;
  const snapshot = snapshotOf(text);
  const words = tokensOf(text).filter(({ start, end }) => /^[a-z][\w.[\]]*$/.test(text.slice(start, end)));
  const silent = words.filter(({ start }) => !hoverAt(snapshot, MAIN, start));
  expect(words.length).toBeGreaterThan(80);
  expect(silent.map(({ start, end }) => text.slice(start, end))).toEqual([]);
});
