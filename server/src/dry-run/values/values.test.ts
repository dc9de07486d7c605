import { describe, expect, test } from "vitest";
import { dryRun, type DryRunOptions } from "../../testing/dry-run";
import { InputError } from "../../text/input-error";

const BOT = `vars:
  mode: string = "default"
  size: int = 1
  dir: string = "\${PROJECT_DIR}/\${SUB:-out}"

presets:
  quick:
    mode: "preset"

schema in:
  title: string
  n: int

schema out:
  title: string

tool up:
  command: "echo 1"
  output: out

tool t:
  input: in
  command: "echo {{vars.mode}} {{input.title}} {{input.n}} {{vars.size}}"

workflow w:
  entry: up
  up -> t with { title: "re: {{outputs.up.title}}" }
  t -> done
`;

const holes = (options: DryRunOptions, bot = BOT) =>
  dryRun(bot, options).bodies[0]!.holes.map(({ text, from }) => `${text} ${from}`);

describe("the order of sources", () => {
  test.each<[DryRunOptions, string]>([
    [{ flags: { var: ["mode=a=b"] }, values: "vars: {mode: file}", preset: "quick" }, "'a=b' given"],
    [{ values: "vars: {mode: file}", preset: "quick" }, "'file' given"],
    [{ preset: "quick" }, "'preset' given"],
    [{ values: "preset: quick" }, "'preset' given"],
    [{ values: "{vars: {mode: file}, nodes: {t: {}}}" }, "'default' default"],
    [{ values: "{vars: {mode: file}, nodes: {up: {vars: {mode: other}}}}" }, "'file' given"],
    [{}, "'default' default"],
  ])("a var with %j", (options, expected) => expect(holes(options)[0]).toBe(expected));

  test.each<[DryRunOptions, string[]]>([
    [
      { flags: { input: ["title=flag", "n=2000000"] }, values: "input: {title: file}" },
      ["'flag' given", "'2e+06' given"],
    ],
    [{ values: "outputs: {up: {title: hi}}" }, ["'re: hi' derived", "'1' invented"]],
    [{}, ["'re: x' derived", "'1' invented"]],
    [{ values: "{input: {title: any, n: 5}, inputs: {t: {title: 1.10}}}" }, ["'1.10' given", "'5' given"]],
    [{ values: "inputs: {up: {title: other}}" }, ["'re: x' derived", "'1' invented"]],
    [{ values: "invent: false" }, ["'re: ' derived", "{{input.n}} missing"]],
    [{ invent: false }, ["'re: ' derived", "{{input.n}} missing"]],
  ])("input with %j", (options, expected) => expect(holes(options).slice(1, 3)).toEqual(expected));

  test("the edge whose source has an output wins, and a loop's edge only after the first pass", () => {
    const bot = `tool a:\n  command: "a 1"\ntool b:\n  command: "b 1"\ntool t:\n  command: "echo {{input.v}}"
workflow w:
  entry: a
  a -> t with { v: "a" }
  b -> t with { v: "b" }
  t -> t as again(2) with { v: "again" }\n`;
    const given = ["", "outputs: {b: {}}", "outputs: {a: {}, t: {}}", "loop: {again: {iteration: 1}}"];
    expect(given.map((values) => holes({ values }, bot)[0])).toEqual(
      ["a", "b", "a", "again"].map((v) => `'${v}' derived`),
    );
  });

  test("a value is followed back through a router and a compute, and a cycle ends", () => {
    const bot = `compute c:\n  expr:\n    n: "if(input.n, input.n, 20) * 2"\nrouter r:\n  mode: condition
tool t:\n  command: "echo {{input.n}}"
workflow w:
  entry: c
  c -> r with { n: "{{outputs.c.n}}" }
  r -> t with { n: "{{input.n}}" }
  r -> c as again(2) with { n: "{{input.n}}" }\n`;
    expect(holes({}, bot)).toEqual(["'40' derived"]);
  });

  test("what the engine supplies is as on the first pass, or a stand-in", () => {
    const bot = `vars:\n  files: string[] = "p,q"\n  cap: int = 4\nattachments:\n  logo: file
router r:\n  mode: fan_out_each\n  over: "{{vars.files}}"\n  as: file
tool t:\n  command: "echo {{outputs.r}} {{input.e}} {{loop.l.max}} {{attachments.logo}} {{run.max_tokens}} {{run.tokens}}"
workflow w:
  entry: r
  budget:\n    max_tokens: 2000000
  r -> t
  t -> t as l("vars.cap - 1")
  t -> t as foreach f(x in "{{vars.files}}") with { e: "{{each.f.item}} of {{each.f.count}}" }\n`;
    expect(holes({ values: "run: {tokens: 3000000}" }, bot)).toEqual([
      `'{"count":2,"file":"p","index":0,"item":"p"}' derived`,
      "'p of 2' derived",
      "'3' derived",
      "'<attachment:logo>' invented",
      "'2000000' default",
      "'3000000' given",
    ]);
  });

  test("a bundle's preset file counts, and the engine's own names beat the environment", () => {
    const files = {
      "main.bot": BOT.replace("{{vars.size}}", "{{vars.dir}}"),
      "presets/big.md": "---\nvars: {mode: md}\n---\n",
    };
    const report = dryRun(files, { preset: "big", values: "{env: {PROJECT_DIR: /no, SUB: s}, workspace: /repo}" });
    expect(report.bodies[0]!.rendered).toBe("echo 'md' 're: x' '1' '/repo/s'");
    expect(report.presets).toEqual(["quick", "big"]);
    expect(report.values.at(-1)).toMatchObject({ keys: ["env", "SUB"], value: "s", from: "given" });
  });
});

describe("a values file", () => {
  test.each(["", "# nothing\n", "\uFEFF", "vars:\ninput:\n"])("%j gives nothing", (values) => {
    expect(holes({ values })).toEqual(holes({}));
  });

  test("may have a BOM and CRLF, and keeps the spelling of what is text", () => {
    const values = "\uFEFFvars:\r\n  mode: 1.10\r\n  size: 9007199254740993\r\ninput:\r\n  title: |\r\n    a\r\n";
    expect(holes({ values })).toEqual(["'1.10' given", "'a\n' given", "'1' invented", "'9007199254740993' given"]);
  });

  const bomb = ["a: &a0 [x, x, x, x, x, x, x, x, x, x]"];
  for (let n = 1; n < 12; n++) bomb.push(`a${n}: &a${n} [${Array(10).fill(`*a${n - 1}`)}]`);

  test.each([
    ["env: {}\nvras: {}", 'values.yaml:2: There is no section "vras". Did you mean vars?'],
    ["vars:\r\n  size: 1\r\n  mdoe: a", 'values.yaml:3: There is no var "mdoe". Did you mean mode?'],
    ["outputs: {zzz: {}}", 'values.yaml:1: There is no node "zzz". There are up and t.'],
    ["inputs: {title: a}", 'values.yaml:1: There is no node "title". There are up and t.'],
    ["inputs: {t: a}", "values.yaml:1: inputs.t must be a map of names to values."],
    ["nodes: {t: {title: a}}", 'values.yaml:1: There is no section "title".'],
    ["env: {}\npreset: quik", 'values.yaml:2: There is no preset "quik". Did you mean quick?'],
    ["invent: no", "values.yaml:1: invent must be true or false."],
    ["outputs:\n  up: 3", "values.yaml:2: up must be a map of names to values."],
    ["- a", "values.yaml:1: The values must be a map of names to values."],
    ["env: {A: [1]}", "values.yaml:1: env.A must be text, not a list."],
    ["input: {n: .inf}", "values.yaml:1: .inf is not a number that JSON can hold: put it in quotes."],
    ["commands: {git: {stdot: a}}", 'values.yaml:1: There is no key "stdot". Did you mean stdout?'],
    ["commands: {git: {status: 256}}", "values.yaml:1: A status is a whole number from 0 to 255."],
    ['{"vars": {"\\u001b[2J\\n": 1}}', /^values.yaml:1: There is no var "\\x1b\[2J…"/],
    ["vars:\n\tmode: a", /^values.yaml:2: [^\n]+$/],
    [bomb.join("\n"), /^values.yaml:\d+: Aliases unfold/],
  ])("refusal %#", (values, message) => {
    expect(() => dryRun(BOT, { values })).toThrow(InputError);
    expect(() => dryRun(BOT, { values })).toThrow(message);
  });

  test("a misspelt field is pointed out, since other nodes' fields are allowed", () => {
    const { notes } = dryRun(BOT, { values: "{input: {titel: a, other: b}}" });
    expect(notes.map(({ message }) => message)).toEqual([
      "input.titel is given, but nothing reads it. Did you mean title?",
      "No edge into t maps n, so in a real run input.n is missing.",
    ]);
  });
});

test.each<[DryRunOptions, string]>([
  [{ flags: { var: ["mode"] } }, '--var takes NAME=VALUE, not "mode".'],
  [{ flags: { var: ["sise=1"] } }, "Did you mean size?"],
  [{ flags: { input: ["n=many"] } }, 'input.n is of type int, and "many" is not.'],
  [{ preset: "quik" }, "Did you mean quick?"],
  [{ node: "pu" }, "Did you mean up?"],
])("%j is refused", (options, message) => expect(() => dryRun(BOT, options)).toThrow(message));

test("a secret is only ever a placeholder", () => {
  const bot = `secrets:\n  token: "\${TOKEN}"\n  key:\n    as: file\nvars:\n  copy: string = "$TOKEN"
tool t:\n  command: \`login {{secrets.token}} {{secrets.key.path}} \${TOKEN} "$TOKEN" {{vars.copy}}\`\n`;
  const report = dryRun(bot, { values: "{secrets: {token: hunter2}, env: {TOKEN: hunter2}}", witness: true });
  const placeholder = "__ITERION_SECRET_token__";
  expect(report.bodies[0]!.shells!.bash.commands[0]!.argv).toEqual([
    "login",
    placeholder,
    "/run/iterion/secrets/key",
    placeholder,
    placeholder,
    placeholder,
  ]);
  expect(JSON.stringify(report)).not.toContain("hunter2");
});
