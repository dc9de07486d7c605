import { describe, expect, test } from "vitest";
import { check, checkFix, diagnosticsOf } from "../../../../testing/check";
import { flow } from "../../../../testing/flows";

const ENGINE = /^C\d/;
const A_THEN_B = "\n  a -> b\n  b -> done\n";

const reading = (text: string, before = "") => flow(A_THEN_B, `${before}tool b:\n  command: "echo ${text}"\n`);

describe("malformed templates", () => {
  test("are marked, and hide the text's other references", () =>
    check(
      ENGINE,
      flow(
        A_THEN_B,
        `
tool b:
  command: "echo {{vars.nope}} {{var.x}} {{.Id}} {{params.p}} {{vars.y"
  //                             ^^^ C004
  //                                     ^^^^^^^ C004
  //                                             ^^^^^^^^^^^^ C004
  //                                                          ^^ C004
`,
      ),
    ));

  test("have their cures", () => {
    const vars = "vars:\n  x: string\n";
    checkFix("C004", reading("{{var.x}}", vars), reading("{{vars.x}}", vars), /vars/);
    checkFix("C004", reading("{{x}}", vars), reading("{{vars.x}}", vars), /vars/);
    checkFix("C004", reading("{{.Id}}"), reading(String.raw`{{\"{{\"}}.Id}}`), /braces/);
  });

  test("take in the warning about their quotes", () => {
    const [only, ...others] = diagnosticsOf(ENGINE, reading("'{{.Id}}'"));
    expect([only?.engine.map(({ code }) => code), others]).toEqual([["C004", "C137"], []]);
  });

  test("includes are followed, and their faults are marked where they lie", () =>
    check(ENGINE, {
      "main.bot": `prompt p:
  {{include "part.md"}} {{include "gone.md"}} {{include "../up.md"}}
  //                               ^^^^^^^ C055
  //                                                     ^^^^^^^^ C055

agent a:
  model: "m"
  user: p

workflow main:
  entry: a
`,
      "part.md": "Do {{vars.goal}}.\n//        ^^^^ C033\n",
    }));

  test("a prompt has no use for the raw form", () => {
    const bot = (reference: string) =>
      `vars:\n  x: string\n\nprompt p:\n  Say ${reference}\n\nagent a:\n  model: "m"\n  user: p\n`;
    checkFix("C169", bot("{{!vars.x}}"), bot("{{vars.x}}"));
  });
});

describe("outputs and artifacts", () => {
  test("marks the part at fault", () =>
    check(
      ENGINE,
      flow(
        "\n  a -> b\n  b -> c\n  c -> d\n",
        `
tool b:
  command: "make all"
tool c:
  command: |
    echo {{outputs.z.note}} {{outputs.a.nite}} {{outputs.b.x}} {{outputs.a._tokens}}
    //             ^ C029
    //                                  ^^^^ C031
    //                                                     ^ C032
    echo {{outputs.d.nite}} {{artifacts.plam}} {{artifacts.plan}}
    //   ^^^^^^^^^^^^^^^^^^ C036
    //                                  ^^^^ C035
    //                                         ^^^^^^^^^^^^^^^^^^ C036
tool d:
  command: "make all"
  publish: plan
`,
      ),
    ));

  test("a node in the middle of a loop is told why it may not read itself", () => {
    const reader = 'tool b:\n  command: "echo {{outputs.b.ok}}"\n  output: result\n';
    const messageOn = (edges: string) =>
      diagnosticsOf("C036", flow(`\n  a -> b\n${edges}  b -> done\n`, reader))[0]?.message;
    expect(messageOn("  b -> a when ok as again(3)\n")).toContain("only if a loop edge ends at it");
    expect(messageOn("")).toContain("No loop leads back to b");
  });

  test("a node of one branch does not precede one of another", () =>
    check(
      "C036",
      flow(`
  a -> b when ok
  a -> c
  c -> d with { x: "{{outputs.c.ok}} {{outputs.b.ok}}" }
  //                                 ^^^^^^^^^^^^^^^^ C036
  b -> d
  d -> done with { x: "{{outputs.c.ok}} {{outputs.b.ok}}" }
`),
    ));

  test("declares the missing field, schema or var", () => {
    const field = reading("{{outputs.a.verdict}}");
    checkFix("C031", field, field.replace("json\n", "json\n  verdict: string\n"), /Add verdict/);
    checkFix(
      "C033",
      reading("{{vars.y}}", "vars:\n  x: int\n"),
      reading("{{vars.y}}", "vars:\n  x: int\n  y: string\n"),
      /Declare/,
    );
    const tools = (schema: string, output: string) =>
      `${schema}tool a:\n  command: "make all"\n${output}\ntool b:\n  command: "echo {{outputs.a.sha}} {{outputs.a.tag}}"\n`;
    checkFix(
      "C032",
      tools("", ""),
      tools("schema a_out:\n  sha: string\n  tag: string\n\n", "  output: a_out\n"),
      /schema/,
    );
  });

  test("knows what routers and await_answers give", () =>
    check(
      /C03[124]/,
      flow(
        `
  a -> r with { kept: "1" }
  r -> b with { x: "{{input.kept}} {{input.file}} {{input.lost}}" }
  //                                                      ^^^^ C032
  b -> w
  w -> done with { x: "{{input.answers}} {{input.answer}} {{outputs.w.reply}}" }
  //                                             ^^^^^^ C034
  //                                                                  ^^^^^ C031
`,
        `
router r:
  mode: fan_out_each
  over: "{{outputs.a.tags}}"
  as: file
tool b:
  command: "echo {{outputs.r.file}} {{outputs.r.index}}"
await_answers w:
  timeout: "1h"
`,
      ),
    ));

  test("history and a review's address", () =>
    check(
      /C017|C101/,
      flow(
        "\n  a -> b\n  b -> c\n  c -> a as again(2)\n",
        `
human c:
  interaction: review
  instructions: "{{outputs.a.history}} {{outputs.b.history}}"
  //                                   ^^^^^^^^^^^^^^^^^^^^^ C017
  review_url: "{{outputs.deploy.url}}"
  //                     ^^^^^^ C101
`,
      ),
    ));

  test("a shared prompt is marked once, and names the nodes that it concerns", () => {
    const agent = (name: string) => `agent ${name}:\n  model: "m"\n  user: p\n`;
    const found = diagnosticsOf("C033", `prompt p:\n  {{vars.goal}}\n\n${agent("one")}${agent("two")}`);
    expect(found.map(({ message }) => message)).toEqual(["The bot declares no var named goal. (in one and two)"]);
  });
});

describe("inputs", () => {
  test("a field that the schema lacks is one diagnostic, with its C308", () => {
    const bot = flow(A_THEN_B, 'tool b:\n  input: result\n  command: "echo {{input.nite}}"\n');
    const found = diagnosticsOf(/^C\d|^wiring/, bot);
    expect(found.map(({ code, engine }) => [code, engine.map((verdict) => verdict.code)])).toEqual([
      ["C034", ["C034", "C308"]],
    ]);
    expect(found[0]?.message).toContain("Did you mean note?");
  });

  test("on an edge, input is the source's output", () => {
    const edge = (path: string) => flow(`\n  a -> done with { x: "{{${path}}}" }\n`, "vars:\n  goal: string\n");
    checkFix("C034", edge("input.goal"), edge("vars.goal"), /vars/);
  });

  test("a fail node has no input of its own", () =>
    check(
      ENGINE,
      flow(
        "\n  a -> f\n",
        `
fail f:
  message: "no: {{input.why}}"
  //            ^^^^^^^^^^^^^ C149
`,
      ),
    ));
});

describe("secrets, attachments and the run", () => {
  const DECLARED = "secrets:\n  token:\n    sinks: [params]\n  key:\n    as: file\nattachments:\n  logo: image\n";

  test("marks names, members and places", () =>
    check(
      /C05[34]|C09[35]|C15[01]|C323/,
      flow(
        `
  a -> b with { x: "{{secrets.key}}", y: "{{attachments.logo}}" }
  //                ^^^^^^^^^^^^^^^ C150
`,
        `${DECLARED}
tool a:
  command: |
    echo {{secrets.tokne}} {{secrets.key.path}} {{secrets.key.size}} {{secrets.token}}
    //             ^^^^^ C093
    //                                                        ^^^^ C095
    //                                                               ^^^^^^^^^^^^^^^^^ C323
    echo {{attachments.lgo}} {{attachments.logo.hash}}
    //                 ^^^ C053
    //                                          ^^^^ C054
compute b:
  output: result
  expr:
    note: "attachments.logo.path"
    //     ^^^^^^^^^^^^^^^^^^^^^ C151
`,
      ),
    ));

  test("grants the sink, and declares the secret", () => {
    const bot = reading("{{secrets.token}}", DECLARED);
    checkFix("C323", bot, bot.replace("[params]", "[command, params]"), /sinks/);
    const unknown = reading("{{secrets.certificate.path}}", DECLARED);
    checkFix("C093", unknown, unknown.replace("as: file\n", "as: file\n  certificate:\n    as: file\n"), /Declare/);
  });

  test("marks members of a loop and of the run, in a when too", () =>
    check(
      ENGINE,
      flow(`
  a -> a when "loop.agian.max > run.cost" as again(2)
  //                ^^^^^ C147
  //                                ^^^^ C153
  a -> done with { x: "{{loop.again}} {{loop.again.max.x}} {{loop.again.previous_output.ok}} {{run.url}}" }
  //                   ^^^^^^^^^^^^^^ C147
  //                                                   ^ C147
`),
    ));
});

describe("routes and mappings", () => {
  const VARS = `vars:\n  name: json = "\\"claw\\""\n  names: string[]\n  nothing: json = "null"\n`;

  test("a route takes only a scalar var", () =>
    check(
      /C148|C033/,
      flow(
        "\n",
        `${VARS}
agent a:
  backend: "{{vars.name}}"
  model: "{{input.m}}/{{vars.names}}/{{vars.nothing}}/{{vars.none}}"
  //      ^^^^^^^^^^^ C148
  //                  ^^^^^^^^^^^^^^ C148
  //                                 ^^^^^^^^^^^^^^^^ C148
  //                                                         ^^^^ C033
supervisor s:
  model: "x/{{vars.name}}"
  //        ^^^^^^^^^^^^^ C148
`,
      ),
    ));

  test("only a lone reference keeps its type", () => {
    const into = (entries: string) =>
      flow(`\n  a -> b with {${entries}\n  }\n`, `${VARS}tool b:\n  command: "make all"\n  input: result\n`);
    check(
      ENGINE,
      into(`
    ok: true
    //  ^^^^ C152
    count: " {{outputs.a.count}}"
    //     ^^^^^^^^^^^^^^^^^^^^^^ C152
    ratio: "{{outputs.a.ratio}}"
    extra: "null"
    //     ^^^^^^ C152
    note: "{{vars.names}}"
    //    ^^^^^^^^^^^^^^^^ C180
    state: "{{vars.name}}"`),
    );
    checkFix(
      "C152",
      into('\n    count: "{{outputs.a.count}} "'),
      into('\n    count: "{{outputs.a.count}}"'),
      /white space/,
    );
  });
});
