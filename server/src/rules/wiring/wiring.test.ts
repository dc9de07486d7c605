import { describe, expect, test } from "vitest";
import { check, checkFix, diagnosticsOf } from "../../testing/check";
import { flow } from "../../testing/flows";
import { sourceOf } from "../../text/site";
import { commandTool } from "../examples";

describe("unmapped-input", () => {
  const RULE = "wiring/unmapped-input";
  const reader = (field: string) => `tool c:\n  command: "echo {{input.${field}}}"\n`;

  test("says that a person's instructions get nothing in its place", () => {
    const bot = flow("\n  a -> h\n  h -> done\n", 'human h:\n  instructions: "Check {{input.x}}"\n  output: result\n');
    expect(diagnosticsOf(RULE, bot)[0]?.message).toContain("the person gets nothing in place of {{input.x}}");
  });

  test("marks the first read that is not in a comment, and a bare name in an expression", () =>
    check(
      "wiring/",
      flow(
        "\n  a -> b\n  b -> c\n",
        `
tool b:
  language: py
  script: |
    # {{input.x}} {{input.y}}
    print({{input.x}}, {{input.x}}, {{input._session_id}})
    //    ^^^^^^^^^^^ wiring/unmapped-input
compute c:
  output: result
  expr:
    ok: "count > 0"
    //   ^^^^^ wiring/unmapped-input
`,
      ),
    ));

  test("names the node that a shared prompt fails", () => {
    const agent = (name: string) => `agent ${name}:\n  model: "m"\n  user: p\n`;
    const bot = flow(
      '\n  a -> b with { x: "1" }\n  b -> c\n',
      `prompt p:\n  {{input.x}}\n\n${agent("b")}${agent("c")}`,
    );
    expect(diagnosticsOf(RULE, bot).map(({ message }) => message)).toEqual([
      "No edge into c maps x, so the model gets the text {{input.x}}.",
    ]);
  });

  test("maps the field on every edge, from the nearest node that has it", () => {
    const nodes = `${reader("note")}router r:\n  mode: condition\n`;
    const before = '\n  a -> r when ok\n  a -> b\n  r -> c\n  b -> c with { n: "1" }\n';
    const after = `
  a -> r when ok
  a -> b
  r -> c with { note: "{{outputs.a.note}}" }
  b -> c with { n: "1", note: "{{outputs.b.note}}" }
`;
    checkFix(RULE, flow(before, nodes), flow(after, nodes), /Map/);
  });

  test("splits a chain to map on its first edge", () => {
    const after = '\n  a -> c with { note: "{{outputs.a.note}}" }\n  c -> done\n';
    checkFix(RULE, flow("\n  a -> c -> done\n", reader("note")), flow(after, reader("note")), /Map/);
  });

  test("reads the var of that name, or the key that is mapped", () => {
    const bot = flow('\n  a -> c with { title: "x" }\n', `vars:\n  goal: string\n${reader("goal")}`);
    checkFix(RULE, bot, bot.replace("input.goal", "vars.goal"), /vars/);
    checkFix(RULE, bot.replace("input.goal", "input.titel"), bot.replace("input.goal", "input.title"), /Change/);
  });

  test("in a group, maps from the member's own name", () => {
    const bot = (mapping: string) => `schema s:
  sha: string

group g:
  tool first:
    command: "make all"
    output: s
  tool second:
    command: "echo {{input.sha}}"
  first -> second${mapping}

use g as one

workflow main:
  entry: one.first
`;
    checkFix(RULE, bot(""), bot(' with { sha: "{{outputs.first.sha}}" }'), /Map/);
  });
});

describe("literal-type", () => {
  const into = (target: string, entry: string, vars = "") =>
    flow(`\n  a -> b with { ${entry} }\n`, `${vars}${target}  input: result\n`);
  const script = (language: string, text: string) => `tool b:\n  language: ${language}\n  script: "${text}"\n`;
  const codes = (bot: string) => diagnosticsOf("C152", bot).map(({ code }) => code);

  test("leaves to the engine's warning what a shell, or a raw reference, takes as text", () => {
    expect(codes(into(script("js", "use({{input.count}})"), "count: 3"))).toEqual(["wiring/literal-type"]);
    expect(codes(into(script("js", "use({{!input.count}})"), "count: 3"))).toEqual(["C152"]);
    expect(codes(into(script("sh", "use {{input.count}}"), "count: 3"))).toEqual(["C152"]);
  });

  test.each([
    ["ok", '"false"', "bool = false"],
    ["count", "3", "int = 3"],
    ["extra", '"[]"', 'json = "[]"'],
  ])("passes %s through a typed var", (field, value, declaration) => {
    const target = script("js", `use({{input.${field}}})`);
    const vars = (line: string) => `vars:\n  goal: string\n${line}`;
    const after = into(target, `${field}: "{{vars.${field}}}"`, vars(`  ${field}: ${declaration}\n`));
    checkFix("wiring/literal-type", into(target, `${field}: ${value}`, vars("")), after, /var/);
  });
});

test("bare-command makes the word a shell command", () => {
  checkFix("wiring/bare-command", commandTool("verify.sh"), commandTool("./verify.sh"), /\.\//);
  checkFix("wiring/bare-command", "tool t:\n  command: make\n", 'tool t:\n  command: "command make"\n', /command/);
});

describe("unknown-in-when", () => {
  const RULE = "wiring/unknown-in-when";
  const PRINTS_MORE = `tool b:\n  command: \`echo '{"counts":1}'\`\n  output: result\n`;
  const testing = (condition: string) =>
    flow(`\n  a -> b\n  b -> done when "${condition}"\n  b -> fail\n`, `vars:\n  limit: int = 1\n\n${PRINTS_MORE}`);

  test.each([
    ["cuont > vars.limt", ["cuont", "limt"]],
    ["input.stat == 'open' || outputs.a.counts > 0", ["stat", "counts"]],
    ["outputs.c.ok || artifacts.plan.ok", ["c", "plan"]],
    ["counts > vars.limit && undeclared_extra && _duration_ms > 0", []],
    ["extra.any.thing && length(filter(tags, tag => tag == 'a')) > 0", []],
    ["outputs.b.cuont > 0", []],
  ])("in %s", (condition, names) =>
    expect(diagnosticsOf(RULE, testing(condition)).map(({ site }) => sourceOf(site))).toEqual(names),
  );

  test("suggests the nearest name", () => checkFix(RULE, testing("cuont > 0"), testing("count > 0"), /count/));

  test("is silent where a missing file may declare the name", () =>
    expect(diagnosticsOf(RULE, testing("vars.other").replace("dsl: 2\n", '$&import "lib/a.bot"\n'))).toEqual([]));
});
