import { describe, expect, test } from "vitest";
import { unitOf } from "../../testing/bots";
import { dryRun } from "../../testing/dry-run";
import type { NodeReport } from "../report";
import { hasDryRun } from "./dry-run-node";
import { nodeReportText } from "./text-report";

const texts = ({ bodies }: NodeReport) => Object.fromEntries(bodies.map(({ field, rendered }) => [field, rendered]));
const notes = ({ notes }: NodeReport) => notes.map(({ severity, message }) => `${severity}: ${message}`);
const VARS = 'vars:\n  v: string = "a b"\n  l: string[] = "p,q"\n  n: int = 7\n';

describe("each kind of node", () => {
  test("prompts, with includes, and holes placed in their own files", () => {
    const main = `${VARS}prompt p:\n  A {{include "part.md"}} {{include "no.md"}} {{vars.n}}\nagent t:\n  system: p\n`;
    const report = dryRun({ "main.bot": main, "part.md": "\n[{{vars.l}}]" }, { values: "input: {k: 1}" });
    expect(texts(report)).toEqual({ system: 'A \n[["p","q"]] {{include "no.md"}} 7', user: '{"k":1}' });
    expect(report.bodies[0]!.holes.map(({ offset, at }) => [offset, at.path, at.range.start.line])).toEqual([
      [4, "/bot/part.md", 2],
      [35, "/bot/main.bot", 6],
    ]);
    expect(notes(report)).toEqual(['warning: {{include "no.md"}} could not be pasted in.']);
  });

  test("a compute's values, and why one fails", () => {
    const report = dryRun(`${VARS}schema o:\n  half: int\n  odd: int\ncompute t:\n  output: o\n  expr:
    half: "vars.n / 2"\n    odd: "vars.n / 2.5"\n    bad: "vars.v * 2"\n`);
    expect(report.bodies.map(({ value }) => value)).toEqual([3, 2.8, undefined]);
    expect(notes(report)).toEqual([
      "error: expr.odd fails. It gives a float, and the field is int.",
      "error: expr.bad fails. * cannot take a string and an integer.",
    ]);
  });

  test("a failure on an invented value is only a warning", () => {
    const report = dryRun('schema i:\n  j: json\ncompute t:\n  input: i\n  expr:\n    n: "input.j.n + 1"\n');
    expect(report.notes.map(({ severity }) => severity)).toEqual(["warning"]);
  });

  test.each([
    ['tool t:\n  command: "make"', { command: "make", input: '{"l":"p,q","n":7,"v":"a b"}' }],
    [
      'tool t:\n  action: "forge.comment"\n  params:\n    body: "<{{vars.v}}>"\n    n: 3',
      { "params.body": "<a b>", "params.n": "3" },
    ],
    [
      'subbot t:\n  source: "c.bot"\n  with { files: "{{vars.l}}", n: 3 }',
      { "with.files": '["p","q"]', "with.n": "3" },
    ],
    ['emit t:\n  event: "e"\n  with { v: "{{vars.v}}" }', { "with.v": "a b" }],
    ['fail t:\n  message: "after {{vars.n}}"', { message: "after 7" }],
    ['human t:\n  instructions: "Check {{vars.v}}"', { instructions: "Check a b" }],
  ])("%j", (node, expected) => expect(texts(dryRun(`${VARS}${node}\n`))).toEqual(expected));

  test("a named tool meets no shell", () => {
    const report = dryRun('tool t:\n  command: "make"\n');
    expect([report.tool, report.bodies[0]!.shells]).toEqual(["make", undefined]);
  });

  test("the sandbox's setup meets dash", () => {
    const workflow = 'workflow w:\n  entry: t\n  sandbox:\n    post_create: "a=(${localEnv:HOME})"\n  t -> done\n';
    const report = dryRun(`tool t:\n  command: "echo a"\n${workflow}`, { values: "env: {HOME: /h}" });
    expect(report.bodies[1]).toMatchObject({
      rendered: "a=(/h)",
      engineShell: "dash",
      shells: { bash: { parses: true }, dash: { parses: false } },
    });
    expect(notes(report)).toEqual([expect.stringMatching(/^error: dash cannot parse the post_create/)]);
  });

  test("a member of a group", () => {
    const bot = 'group g(p):\n  tool m:\n    command: "echo {{params.p}}"\nuse g as one with { p: "hi" }\n';
    expect(texts(dryRun(bot, { node: "one.m" }))).toEqual({ command: "echo hi" });
    expect(() => dryRun(bot, { node: "m" })).toThrow("one.m");
  });

  test("only some have something to show", () => {
    const unit = unitOf(
      'router r:\n  mode: condition\nwait w:\n  event: "e"\nagent a:\n  model: "m"\nfail f:\n  message: "m"\n',
    );
    expect([...unit.nodes.values()].filter(hasDryRun).map(({ name }) => name)).toEqual(["a", "f"]);
  });
});

describe("a shell body", () => {
  test("commands and differences point into the source", () => {
    const { shells, differences } = dryRun(`${VARS}tool t:\n  command: |\n    cp {{vars.v}} d\n    ls {a,b}\n`)
      .bodies[0]!;
    expect(shells!.bash.commands.map(({ argv, at }) => [argv, at.range.start])).toEqual([
      [["cp", "a b", "d"], { line: 7, column: 5 }],
      [["ls", "a", "b"], { line: 8, column: 5 }],
    ]);
    expect(shells!.dash.commands[1]!.argv).toEqual(["ls", "{a,b}"]);
    expect(differences!.map(({ at }) => at.range.start)).toEqual([{ line: 8, column: 8 }]);
  });

  test("the values list what it takes from the environment", () => {
    const { values } = dryRun(`${VARS}tool t:\n  command: "A=1; echo {{vars.n}} \${B:-b} $A $C $1 $RANDOM"`, {
      values: "env: {C: 3}",
    });
    expect(values.map(({ name, type, value, from }) => [name, type, value, from])).toEqual([
      ["vars.n", "int", 7, "default"],
      ["env.B", "string", undefined, "missing"],
      ["env.C", "string", "3", "given"],
    ]);
  });

  test("a script reads its values from its environment", () => {
    const [body] = dryRun(`${VARS}tool t:\n  script: |\n    ls {{vars.v}} {{vars.l}}\n`).bodies;
    expect(body!.shells!.dash.commands[0]!.argv).toEqual(["ls", "a b", '["p","q"]']);
  });

  test.each([
    ['python3 -c "print(\\"{{!vars.v}}\\")"', 'print("a b")', "ok"],
    ['X={{vars.v}}; env A=1 python3 -c "x = $X"', "x = a b", "error"],
    ['node -e "f($(date))"', "f($(date))", "unchecked"],
    ["python3 - <<E\nn = {{!vars.n}}\nE", "n = 7\n", "ok"],
    ["sh -c 'a=(1)'", "a=(1)", "error"],
  ])("the program of %j", (command, text, status) => {
    const { programs } = dryRun(`${VARS}tool t:\n  command: \`${command}\`\n`).bodies[0]!;
    expect(programs).toMatchObject([{ text, syntax: { status } }]);
  });

  test("a hole that June's engine fills differently is marked", () => {
    const bot = `${VARS}  j: json = \`{"k":1}\`\n  d: string = "\${X:-d}"\ntool t:
  command: "echo {{vars.v}} {{vars.l}} {{vars.j.k}} {{vars.d}} {{run.tokens}} {{input.m}} {{loop.l.max}}"
workflow w:\n  entry: t\n  t -> t as l(2) with { m: "<{{vars.n}}>" }\n`;
    const marks = dryRun(bot).bodies[0]!.holes.map(({ june }) => june);
    expect(marks).toEqual([undefined, "'p,q'", `'{"k":1}'`, "''", "", "'7'", "{{loop.l.max}}"]);
  });
});

describe("notes", () => {
  test("a missing file hides types", () => {
    const report = dryRun('import "lib/gone.bot"\ntool t:\n  input: s\n  command: "echo {{input.a}}"\n');
    expect(notes(report)).toEqual([
      "warning: {{input.a}} has no value, and stays as written.",
      expect.stringContaining("Part of this bot could not be read"),
      expect.stringContaining("The schema s was not found"),
    ]);
  });

  test.each([
    ['tool t:\n  command: "docker ps --format {{.ID}}"', "error: {{.ID}} is not a reference"],
    ['tool t:\n  language: ruby\n  script: "puts 1"', "error: The engine does not know this language"],
    ["agent t:\n  user: gone", "warning: The prompt gone was not found"],
    [
      'vars:\n  n: int = "${N}"\ntool t:\n  command: "echo {{vars.n}}"',
      "warning: The text of vars.n is not of type int",
    ],
  ])("%j", (bot, note) => expect(notes(dryRun(bot))).toEqual([expect.stringContaining(note)]));

  test("what only the dry run lacks is no warning", () => {
    const report = dryRun(`schema i:\n  j: json\ntool up:\n  command: "a b"
tool t:\n  input: i\n  command: "echo {{outputs.up.a}} {{input.j.k}} {{input.m}} {{input.never}}"
workflow w:\n  entry: up\n  up -> t with { j: "{{outputs.up.j}}", m: "{{outputs.up.m}}" }\n`);
    expect(report.notes.map(({ severity }) => severity)).toEqual(["info", "info", "info", "warning"]);
  });

  test("the engine refuses a field that a tool left out, and a NUL", () => {
    const bot =
      'schema o:\n  a: string\n  b: string\ntool up:\n  command: "a b"\n  output: o\ntool t:\n  script: "echo {{outputs.up.a}} {{outputs.up.b}}"\n';
    expect(notes(dryRun(bot, { values: { outputs: { up: { b: "\0" } } }, invent: false }))).toEqual([
      expect.stringMatching(/^error: .*refuses to run the script/),
      expect.stringMatching(/^error: .*NUL/),
    ]);
  });

  test("Python has no true, and a broken script is an error", () => {
    const bot = 'vars:\n  on: bool = true\ntool t:\n  language: py\n  script: "x = ({{vars.on}}"\n';
    expect(notes(dryRun(bot))).toEqual([
      expect.stringContaining("Python does not define"),
      expect.stringMatching(/^error: python3/),
    ]);
  });
});

describe("says what check says", () => {
  const python = (...lines: string[]) =>
    `vars:\n  on: bool = true\n  home: string = "h"\ntool t:\n  language: py\n  script: |\n    ${lines.join("\n    ")}\n`;

  test.each([
    ["the script defines true", python("true, false, null = True, False, None", "print({{vars.on}})")],
    ["true lands in a string", python("print('{{vars.on}}')")],
    ["a comment reads what is missing", python("print(1) # {{input.absent}}")],
  ])("nothing, where %s", (_, bot) => expect(notes(dryRun(bot))).toEqual([]));

  test("an error, where a form tears a reference apart", () => {
    const bot = python("import json", 'print("${X:-" + json.dumps({{vars.home}}) + "}")');
    expect(notes(dryRun(bot))).toContainEqual(expect.stringMatching(/^error: .* torn apart/));
  });
});

test("terminal escapes in a value appear as text", () => {
  const bot = `${VARS}tool t:\n  command: \`python3 -c {{vars.v}} {{!vars.v}}\`\n`;
  const text = nodeReportText(dryRun(bot, { flags: { var: ["v=\x1b]0;x\x07\r\u202e\x9b"] }, witness: true }));
  expect(text).toContain(String.raw`\x1b]0;x\x07\x0d\u202e\x9b`);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Control}\u202e]/u);
});

test("a syntax error is shown once under each shell, and other errors stay", () => {
  const bot = "tool t:\n  command: |\n    echo $((1 / 0))\n";
  expect(nodeReportText(dryRun(bot))).toMatch(/reports?: /);
  const report = dryRun('tool t:\n  command: "if true; then echo a"\n');
  expect(report.bodies[0]!.shells!.bash).toMatchObject({ parses: false, errors: [expect.anything()] });
  const text = nodeReportText(report);
  expect(text.match(/does not parse/g)).toHaveLength(2);
  expect(text).not.toMatch(/reports?: /);
});
