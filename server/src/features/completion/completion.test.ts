import { describe, expect, test } from "vitest";
import { MAIN, snapshotOf } from "../../testing/bots";
import { readCursor } from "../../testing/markers";
import { plainTextOf } from "../vocabulary/snippets";
import { completionsAt, plainInsertion } from "./completion";
import { signatureAt } from "./signature";

const LIBRARY = `vars:
  mode: string [enum: "fast", "full"] = "fast"
schema verdict:
  passed: bool
  log: string
  risk: string [enum: "low", "high"]
schema feedback:
  log: string
  hint: string
prompt brief:
  Mend {{input.goal}}
tool test:
  command: "make test"
  output: verdict
  publish: report
agent fix:
  input: feedback
  user: brief
`;
const HEAD = 'import "lib/a.bot"\n';
const FLOW = "workflow w:\n  entry: test\n  test -> done when passed\n  fix -> test as retry(3)\n";

/** `$0` is the cursor, in a main file that imports the library. */
function complete(marked: string, others: Record<string, string> = {}, trigger?: string) {
  const { text, offset } = readCursor(marked.startsWith("import") ? marked : HEAD + marked);
  const snapshot = snapshotOf({ "lib/a.bot": LIBRARY, ...others, "main.bot": text });
  return { text, ...completionsAt(snapshot, MAIN, offset, trigger) };
}

const names = (...args: Parameters<typeof complete>) => complete(...args).terms?.map(({ name }) => name) ?? [];

/** The last lines once a term is accepted. */
function accept(marked: string, name: string): string {
  const { text, span, terms } = complete(marked);
  const term = terms!.find((one) => one.name === name)!;
  return (text.slice(0, span!.start) + plainTextOf(term.snippet ?? name) + text.slice(span!.end)).slice(HEAD.length);
}

const tool = (line: string) => `${FLOW}  test -> t\ntool t:\n  input: feedback\n  ${line}`;
const compute = (line: string) => `compute c:\n  input: verdict\n  output: feedback\n  expr:\n    ${line}`;

describe.each(["\n", "\r\n"])("with the line ending %j", (ending) => {
  test.each<[string, string[]]>([
    ["tool t:\n  language: $0", ["sh", "bash", "js", "node", "py", "python", "python3"]],
    ['tool t:\n  language: "p$0', ["sh", "bash", "js", "node", "py", "python", "python3"]],
    ["agent a:\n  readonly: $0\n  user: brief\n", ["true", "false"]],
    ["agent a:\n  output: ver$0", ["verdict", "feedback"]],
    ["agent a:\n  user: $0", ["brief"]],
    ["schema s:\n  a: $0", ["string", "bool", "int", "float", "json", "string[]", "file"]],
    ["vars:\n  a: string [$0]", ["enum", "matching"]],
    ["presets:\n  p:\n    $0", ["mode"]],
    ["presets:\n  p:\n    mode: $0", ["fast", "full"]],
    ["supervisor s:\n  watches: [test, $0]", ["fix"]],
    ["supervisor s:\n  watches:\n    - fix\n    - $0", ["test"]],
    ["workflow w:\n  entry: $0", ["test", "fix"]],
    [`${FLOW}  test -> $0\n`, ["fix", "done", "fail", "test"]],
    [`${FLOW}  test -> fix $0`, ["when", "else", "with", "as", "as foreach"]],
    [`${FLOW}  test -> fix when passed as r(2) $0`, ["with", "guard", "sized_by"]],
    [`${FLOW}  test -> fix when not passed as retry(3) wi$0`, ["with", "guard", "sized_by"]],
    [`${FLOW}  test -> fix when $0`, ["passed", "not"]],
    [`${FLOW}  fix -> test -> done when not $0`, ["passed"]],
    [`${FLOW}  test -> fix with { $0 }`, ["log", "hint", "goal"]],
    [`${FLOW}  test -> fix with {\n    log: "a"\n    $0\n    goal: "b"\n  }\n`, ["hint"]],
    [`${FLOW}  test -> fix with {\n    log: "a"\n  } when $0`, ["passed", "not"]],
    [`${FLOW}  test -> fix with { log: "{{input.$0`, ["passed", "log", "risk"]],
    [`${FLOW}  test -> fix with { log: "{{$0}}" }`, ["vars", "input", "outputs", "artifacts", "loop", "run"]],
    [`${FLOW}  test -> fix as r("{{$0`, ["vars", "outputs"]],
    [`${FLOW}  test -> fix when "risk == '$0"`, ["low", "high"]],
    [`${FLOW}  test -> fix when "passed && vars.$0"`, ["mode"]],
    [`${FLOW}  test -> fix when "passed $0"`, ["and", "or"]],
    [tool('command: "echo {{input.$0'), ["log", "hint"]],
    [tool("command: `a\n#b {{ !outputs.$0}}`"), ["test", "fix", "t"]],
    [tool("script: |\n    a\n\n    {{artifacts.report.$0\n"), ["passed", "log", "risk"]],
    [tool('command: "{{loop.retry.$0}}"'), ["iteration", "max", "previous_output"]],
    ['agent a:\n  model: "{{$0}}"', ["vars"]],
    ["agent a:\n  input: verdict\n  user: p\nprompt p:\n  # Title\n  See {{input.$0", ["passed", "log", "risk"]],
    [compute('log: "1"\n    $0'), ["hint"]],
    ['group g(who):\n  tool a:\n    command: "hi {{params.$0"', ["who"]],
    ["group g:\n  tool a:\n    output: verdict\n  a -> done when $0", ["passed", "not"]],
    ['group g(who):\n  tool a:\n    command: "a b"\nuse g as p with { $0 }', ["who"]],
    ['group g:\n  tool a:\n    command: "a b"\nuse g as p\nprompt q:\n  {{outputs.p.$0}}', ["a"]],
    ['group g:\n  tool a:\n    command: "a b"\nuse $0', ["g"]],
    ["## botwright: $0", ["ignore", "ignore-file"]],
  ])("%j offers %j", (marked, expected) => {
    expect(names(marked.replaceAll("\n", ending))).toEqual(expected);
  });
});

test.each([
  "prompt p:\n  Please $0",
  "prompt p:\n  tool t:\n    $0",
  'tool t:\n  command: "git $0"',
  'tool t:\n  command: "{{vars.mode}} $0',
  "tool t:\n  script: |\n    output: $0",
  "tool t:\n  command: `a\nvars.$0\n`",
  'tool t:\n  description: "{{$0"',
  'agent a:\n  user: "Read $0"',
  'agent a:\n  model: "{{outputs.$0"',
  "tool t:\n  # a $0",
  "tool $0",
  "schema s:\n  $0",
  "## botwright: ignore C315 -- since $0",
  compute(`log: "'a $0'"`),
  `${FLOW}  test -> fix with { log: "a $0" }`,
])("%j offers nothing", (marked) => {
  expect(names(marked)).toEqual([]);
});

test("declarations leave out what a file has once already", () => {
  const offered = names(`${FLOW}\nt$0`);
  expect(offered).toEqual(expect.arrayContaining(["tool", "schema", "vars", "check"]));
  for (const name of ["workflow", "dsl", "import", "bot", "gate"]) expect(offered).not.toContain(name);
  const empty = completionsAt(snapshotOf(""), MAIN, 0)!.terms.map(({ name }) => name);
  expect(empty).toEqual(expect.arrayContaining(["dsl", "import", "workflow", "bot"]));
});

test("properties are those not yet set, with the required ones first", () => {
  expect(names('wait w:\n  $0\n  description: "d"\n')).toEqual(["event", "timeout", "output"]);
  expect(names("router r:\n  mode: fan_out_each\n  ov$0")[0]).toBe("over");
  expect(names("tool t:\n  $0").slice(0, 3)).toEqual(["command", "script", "action"]);
  expect(names("tool t:\n  script: |\n    a\n  $0")).not.toContain("command");
  expect(names("agent a:\n  $0")).not.toContain("rtk");
  expect(names("workflow w:\n  sandbox:\n    network:\n      $0")).toContain("preset");
  expect(names("workflow w:\n  $0").slice(0, 3)).toEqual(["entry", "test", "fix"]);
});

test("an expression offers parameters, fields, namespaces and builtins", () => {
  const offered = names(compute('log: "map(input.log, (a, b) => length($0'));
  expect(offered.slice(0, 4)).toEqual(["b", "a", "passed", "log"]);
  expect(offered).toEqual(expect.arrayContaining(["vars", "join"]));
  expect(offered).not.toContain("secrets");
  expect(names(compute('log: "map(input.log, a => a) + $0"'))).not.toContain("a");
});

test("paths stay where the engine looks", () => {
  const files = { "lib/b.bot": "", "lib/notes.md": "", "child.bot": "vars:\n  depth: int\n", "text/a.txt": "" };
  expect(names('import "$0"', files)).toEqual(["lib"]);
  expect(names('import "lib/$0', files)).toEqual(["a.bot", "b.bot"]);
  expect(names('import "lib/../$0"', files)).toEqual([]);
  expect(names('prompt p:\n  {{include "text/$0"}}', files)).toEqual(["a.txt"]);
  expect(names('prompt p:\n  {{include "../$0"}}', files)).toEqual([]);
  expect(names('subbot s:\n  source: "$0"', files)).toEqual(["child.bot", "lib", "text"]);
  expect(names('subbot s:\n  source: "child.bot"\n  with { $0 }', files)).toEqual(["depth"]);
});

test("an ignore comment offers the finding below it first", () => {
  const marked = `${FLOW}  test -> t\n  t -> fix\ntool t:\n  ## botwright: ignore $0\n  command: "cd \${PWD}"\n`;
  expect(names(marked)[0]).toBe("braced-env/shell-owned");
});

test.each([
  ["tool t:\n  out$0", "output", "tool t:\n  output: "],
  ["tool t:\n  out$0p: verdict", "output", "tool t:\n  output: verdict"],
  ["agent a:\n  backend: $0", "codex", 'agent a:\n  backend: "codex"'],
  ['agent a:\n  backend: "c$0l"', "codex", 'agent a:\n  backend: "codex"'],
  ["prompt p:\n  {{vars.m$0 and", "mode", "prompt p:\n  {{vars.mode}} and"],
  ["prompt p:\n  {{vars.$0}}", "mode", "prompt p:\n  {{vars.mode}}"],
  ["prompt p:\n  {{v$0a.mode}}", "vars", "prompt p:\n  {{vars.mode}}"],
  ["workflow w:\n  test -> fix with { $0 }", "log", 'workflow w:\n  test -> fix with { log: "{{outputs.test.log}}" }'],
])("%j takes %s", (marked, name, expected) => {
  expect(accept(marked, name)).toBe(expected);
});

test("without snippets, a keyword stops where the author goes on, and a whole snippet keeps its defaults", () => {
  const written = complete("$0").terms!.filter(({ name }) => name === "tool");
  expect(written.map(plainInsertion)).toEqual(["tool ", "tool build:\n  command: `make build`"]);
});

test("a quote or a brace opens a list only where something must follow", () => {
  expect(names(`${FLOW}  test -> fix when "$0"`, {}, '"')).toContain("passed");
  expect(names(`${FLOW}  test -> fix when "passed"$0`, {}, '"')).toEqual([]);
  expect(names(`${FLOW}  test -> fix when "risk == '$0"`, {}, "'")).toEqual(["low", "high"]);
  expect(names(`${FLOW}  test -> fix when "risk == 'low'$0"`, {}, "'")).toEqual([]);
  expect(names(`${FLOW}  test -> fix with {$0}`, {}, "{")).toEqual([]);
  expect(names("prompt p:\n  {{$0}}", {}, "{")).toContain("vars");
});

test.each([
  ["join(log, $0", "join(array, separator): string", "separator"],
  ["if(contains(a, 'x,('), [1, 2$0", "if(condition, then, else): any", "then"],
  ["reduce(a, 0, (acc, $0", "reduce(array, start, (acc, x) => expr): any", "(acc, x) => expr"],
  ["max(1, 2, 3, $0)", "max(a, b, ...): number", "..."],
])("the signature at %s", (expression, label, parameter) => {
  const { text, offset } = readCursor(compute(`log: "${expression}`));
  const help = signatureAt(snapshotOf(text), MAIN, offset)!;
  const signature = help.signatures[help.active]!;
  const { start, end } = signature.parameters[signature.active]!;
  expect([signature.label, signature.label.slice(start, end)]).toEqual([label, parameter]);
});
