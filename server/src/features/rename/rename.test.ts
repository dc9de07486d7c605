import { describe, expect, test } from "vitest";
import { type Fixture, FOLDER, withCursor, workspaceOf } from "../../testing/bots";
import { applyEdits } from "../../text/edits";
import { prepareRename, rename } from "./rename";

const MARKED = /«([^»]*)»/g;

const mapTexts = (fixture: Fixture, change: (text: string) => string): Fixture =>
  typeof fixture === "string"
    ? change(fixture)
    : Object.fromEntries(Object.entries(fixture).map(([path, text]) => [path, change(text)]));

function renamed(fixture: Fixture, name: string) {
  const { files, path, offset } = withCursor(fixture);
  return { files, result: rename(workspaceOf(files).snapshot(), { path, offset, folders: [FOLDER] }, name) };
}

/** From each «name» in turn, and with either line ending, just the marked names change. */
function checkRename(marked: Fixture): void {
  const count = JSON.stringify(marked).match(MARKED)?.length ?? 0;
  expect(count).toBeGreaterThan(1);
  for (let cursor = 0; cursor < count; cursor++) {
    const fixture = mapTexts(marked, (text) => (cursor % 2 ? text.replaceAll("\n", "\r\n") : text));
    let index = 0;
    const given = mapTexts(fixture, (text) =>
      text.replace(MARKED, (_, old) => (index++ === cursor ? `$0${old}` : old)),
    );
    const { files, result } = renamed(given, "fresh");
    if (result.kind === "refusal") expect.fail(`From name ${cursor}: ${result.detail}`);
    const texts = [...files].map(([path, text]) => applyEdits(text, result.edits.get(path) ?? []));
    const expected = mapTexts(fixture, (text) => text.replace(MARKED, "fresh"));
    expect(texts).toEqual(typeof expected === "string" ? [expected] : Object.values(expected));
  }
}

const reasonFor = (fixture: Fixture, name = "fresh") => {
  const { result } = renamed(fixture, name);
  return result.kind === "refusal" ? result.reason : "renamed";
};

const workflow = (entry: string, ...edges: string[]) =>
  `workflow w:\n  entry: ${entry}\n${edges.map((edge) => `  ${edge}\n`).join("")}`;

describe("renames", () => {
  test("a node, and not the prompt, schema, comment or prose of that name", () => {
    checkRename({
      "main.bot": `# review
prompt review:
  Do a review of {{outputs.«review».ok}}.
schema review:
  ok: bool
supervisor s:
  watches: [«review»]
human «review»:
  instructions: review
  output: review
${workflow("«review»", `«review» -> «review» when "outputs.«review».ok && 'review' != ''" as review(2)`, "«review» -> done")}`,
      "manifest.yaml": 'chat:\n  nodes:\n    "«review»":\n      kind: human\n',
    });
  });

  test("a prompt and a schema", () => {
    checkRename(`prompt «p»:\n  Go.\nagent p:\n  system: «p»\n  user: "p"\n${workflow("p", "p -> done")}`);
    checkRename(
      `schema «s»:\n  s: int\ncontract c:\n  outputs:\n    all: «s»[]\nagent s:\n  output: «s»\n${workflow("s", "s -> done")}`,
    );
  });

  test("a field, through conditions, mappings, routers, loops and artifacts", () => {
    checkRename(`schema verdict:
  «ok»: bool
schema other:
  ok: bool
judge j:
  output: verdict
  publish: last
compute c:
  input: verdict
  output: other
  expr:
    ok: "«ok» && artifacts.last.«ok» && loop.l.previous_output.«ok» && length(map([1], ok => ok)) > 0"
${workflow("j", 'j -> c when not «ok» as l(2) with { «ok»: "{{input.«ok»}}" }', "c -> j when ok", "j -> done")}`);
    checkRename(
      `agent a:\n  user: "x"\nrouter r:\n  mode: condition\n${workflow("a", 'a -> r with { «go»: "1" }', "r -> done when «go»")}`,
    );
  });

  test("the fields of two schemas together, where a shared prompt names both", () => {
    checkRename(`prompt p:\n  {{input.«x»}}\nschema s:\n  «x»: string\nschema t:\n  «x»: string
agent first:\n  user: "go"\nagent a:\n  input: s\n  user: p\nagent b:\n  input: t\n  user: p
${workflow("first", 'first -> a with { «x»: "1" }', 'a -> b with { «x»: "2" }', "b -> done")}`);
  });

  test("a var, in the entry's input, presets, contract, manifest, prompt files and a parent", () => {
    checkRename({
      "child/main.bot": `vars:\n  «depth»: int = 1\npresets:\n  deep:\n    «depth»: 3\nschema s:\n  «depth»: int
contract c:\n  inputs:\n    «depth»: int\n  criteria:\n    k:\n      port: input.«depth»
agent a:\n  input: s\n  user: p\n${workflow("a", 'a -> a as l("vars.«depth» - 1")', "a -> done")}`,
      "child/prompts/p.md": "depth {{vars.«depth»}} {{input.«depth»}}\n",
      "child/presets/far.md": "---\nvars:\n  «depth»: 9\n---\n",
      "child/manifest.yaml": "dispatch_vars:\n  «depth»: depth\n",
      "parent.bot": `vars:\n  depth: int = 2\nsubbot s:\n  source: "child/main.bot"\n  with { «depth»: "{{vars.depth}}" }\n${workflow("s", "s -> done")}`,
    });
  });

  test("a secret that has a value, a loop and a lambda's parameter", () => {
    const tool = (command: string) => `tool t:\n  command: "echo ${command}"\n`;
    checkRename(`secrets:\n  «key»: "\${KEY}"\n${tool("key {{secrets.«key»}}")}${workflow("t", "t -> done")}`);
    checkRename(`${tool("{{loop.«l».max}}")}${workflow("t", "t -> t as «l»(2)", "t -> done")}`);
    checkRename(`compute c:\n  expr:\n    x: "map([x], «x» => map([«x»], x => x))"\n${workflow("c", "c -> done")}`);
  });

  test("a group, its member, its parameter and a prefix", () => {
    const bot = `group <g>(<dir>):\n  tool <a>:\n    command: "ls {{params.<dir>}} {{outputs.<a>.n}}"\n  <a> -> done
tool a:\n  command: "echo {{outputs.<one>.<a>.n}} {{outputs.a.n}}"
use <g> as <one> with { <dir>: "dir" }\n${workflow("a", "a -> <one>.<a>")}`;
    for (const name of ["g", "a", "dir", "one"]) {
      checkRename(bot.replace(/<(\w+)>/g, (_, found) => (found === name ? `«${name}»` : found)));
    }
  });

  test("a group's foreach, also where it is read through a prefix", () => {
    checkRename(`group g:\n  tool a:\n    command: "ls ."
  a -> a as foreach «scan»(item in "{{outputs.a.all}}") with { x: "{{each.«scan».item}}" }
use g as one\n${workflow("one.a", 'one.a -> done with { n: "{{each.one.«scan».count}}" }')}`);
  });

  test("in every bot that shares a fragment", () => {
    const main = (entry: string) => `import "lib/t.bot"\n${workflow(entry, `${entry} -> done`)}`;
    checkRename({ "a.bot": main("«t»"), "b.bot": main("«t»"), "lib/t.bot": 'tool «t»:\n  command: "ls ."\n' });
  });

  test("and says which prompts still use the word", () => {
    const bot = `schema s:\n  $0ok: bool\njudge j:\n  user: "Set ok."\n  output: s\n${workflow("j", "j -> done")}`;
    expect(renamed(bot, "fresh").result).toMatchObject({ note: 'The prompts of j still say "ok" in their own words.' });
  });
});

describe("refuses", () => {
  const judged = (rest: string, edge = "j -> done") =>
    `schema s:\n  $0ok: bool\n  other: bool\njudge j:\n  output: s\n${rest}${workflow("j", edge)}`;
  const computed = (expression: string) =>
    judged(`compute c:\n  input: s\n  expr:\n    x: "${expression}"\n`, 'j -> c with { ok: "{{input.ok}}" }');
  const node = `tool $0t:\n  command: "ls ."\ntool u:\n  command: "ls ."\n${workflow("t", "t -> u")}`;
  const withVar = (name: string, rest = "") =>
    `vars:\n  $0${name}: int = 1\ntool t:\n  command: "ls ."\n${rest}${workflow("t", "t -> done")}`;

  test.each<[string, Fixture, string?]>([
    ["illegal-name", node, "two words"],
    ["illegal-name", node, "1st"],
    ["illegal-name", node, ""],
    ["illegal-name", computed("ok"), "été"],
    ["illegal-name", computed("ok"), "and"],
    ["reserved", node, "done"],
    ["reserved", judged(""), "history"],
    ["reserved", withVar("v"), "workspace_dir"],
    ["collision", node, "u"],
    ["collision", judged(""), "other"],
    ["collision", withVar("v", 'tool u:\n  command: "ls {{vars.fresh}}"\n')],
    ["collision", { "main.bot": `prompt $0p:\n  Go.\n${node.replace("$0", "")}`, "prompts/fresh.md": "Stop." }],
    ["captured", computed("ok"), "run"],
    ["captured", computed("map([1], fresh => ok)")],
    ["captured", `compute c:\n  expr:\n    x: "map([1], $0x => x + fresh)"\n${workflow("c", "c -> done")}`],
    ["syntax", `${node}tool broken\n`],
    ["syntax", computed("ok &&")],
    ["syntax", { "main.bot": withVar("v"), "presets/p.md": "---\nvars: {v: 1\n---\n" }],
    ["not-whole", `import "lib/gone.bot"\n${node}`],
    ["not-whole", { "lib/alone.bot": 'tool $0t:\n  command: "ls ."\n' }],
    ["tool-output", judged('tool t:\n  command: "cat out.json"\n  output: s\n')],
    ["tool-input", judged("tool t:\n  command: search\n  input: s\n")],
    ["foreign-output", judged('subbot child:\n  source: "child.bot"\n  output: s\n')],
    ["taken-whole", judged('tool t:\n  command: "check {{outputs.j}}"\n')],
    ["taken-whole", computed("map(outputs.j.history, pass => pass.ok)")],
    ["taken-whole", withVar("v", "compute c:\n  expr:\n    x: \"vars['v']\"\n")],
    [
      "taken-whole",
      `router r:\n  mode: llm\n${node.replace(/workflow[^]*/, workflow("r", "r -> t", "r -> u", `t -> done when "outputs.r.selected_route == 't'"`))}`,
    ],
    ["prompt-file", { "main.bot": `agent a:\n  user: $0p\n${workflow("a", "a -> done")}`, "prompts/p.md": "Go." }],
    ["engine-name", withVar("workspace_dir")],
    ["named-outside", `secrets:\n  $0token:\n    as: file\n${workflow("done")}`],
    ["named-outside", { "main.bot": withVar("v"), "manifest.yaml": "exports:\n  workflows:\n    - id: a\n" }],
    ["named-outside", { "main.bot": withVar("v"), "manifest.yaml": "consumes:\n  - var: v\n" }],
    ["named-outside", { "main.bot": judged(""), "p.bot": `subbot s:\n  source: "main.bot"\n${workflow("s")}` }],
    ["unknown-place", withVar("v", 'agent a:\n  timeout: "{{vars.v}}"\n')],
    [
      "group-parameter",
      withVar("v", 'group g(n):\n  compute c:\n    expr:\n      x: "vars.{{params.n}}"\nuse g as p with { n: "v" }\n'),
    ],
    [
      "group-parameter",
      withVar("v", 'group g(n):\n  tool c:\n    command: "ls {{vars.{{params.n}}}}"\nuse g as p with { n: "v" }\n'),
    ],
    ["undeclared", workflow("$0gone")],
    ["no-symbol", `$0${workflow("done")}`],
  ])("%s (%#)", (reason, fixture, name) => expect(reasonFor(fixture, name)).toBe(reason));

  test("a keyword where the field would read as one", () => {
    expect(reasonFor(judged("", "j -> done when ok"), "not")).not.toBe("renamed");
  });

  test("a name that another bot with the same fragment has", () => {
    const main = (rest: string) => `import "lib/t.bot"\n${rest}${workflow("t", "t -> done")}`;
    const fresh = 'tool fresh:\n  command: "ls ."\n';
    expect(reasonFor({ "a.bot": main(""), "b.bot": main(fresh), "lib/t.bot": 'tool $0t:\n  command: "ls ."\n' })).toBe(
      "collision",
    );
  });

  test("before a name is asked for, where no name would do", () => {
    const { files, path, offset } = withCursor(withVar("workspace_dir"));
    expect(prepareRename(workspaceOf(files).snapshot(), { path, offset, folders: [] })).toMatchObject({
      reason: "engine-name",
    });
  });
});
