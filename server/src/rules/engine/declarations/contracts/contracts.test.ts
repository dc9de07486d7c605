import { expect, test } from "vitest";
import { checkFix, diagnosticsOf } from "../../../../testing/check";
import { block, expectEngineCodes, testCodes, tool, workflow } from "../../../../testing/engine-cases";

const VARS = block("vars", "goal: string", "depth: int = 3", 'tags: string[] = "a,b"');
const NODE = tool('command: "make report"', "output: result");
const PROGRAM = VARS + block("schema result", "ok: bool") + NODE;
const section = (name: string, lines: string[]) => [`${name}:`, ...lines.map((line) => `  ${line}`)];
const inputs = (...lines: string[]) => PROGRAM + block("contract c", ...section("inputs", lines));
const outputs = (...lines: string[]) => PROGRAM + block("contract c", ...section("outputs", lines));
const criterion = (name: string, ...lines: string[]) =>
  PROGRAM +
  block(
    "contract c",
    ...section("inputs", ["goal: string", "depth: int"]),
    ...section("criteria", section(name, lines)),
  );

testCodes({
  C300: [
    inputs("«gaol»: string", "depth: «string»", "goal: string", "«goal»: string"),
    inputs("depth: int", "  default: «4»", "  required: «true»", "  «from»: a.ok", "  «min_items»: 1"),
    inputs("goal: string", '  default: «"x"»'),
    inputs("goal: string", "  required: «false»"),
    PROGRAM + block("contract c", "version: «0»") + block("contract «c»", "version: 1") + workflow("contract: «other»"),
  ],
  C301: [
    outputs("«ok»: bool"),
    outputs("ok: «int»", "  from: a.ok", "  «default»: 1"),
    outputs("ok: bool", "  from: «b».ok", "fine: bool", "  from: a.«fine»"),
    outputs("all: «json»", "  from: a"),
    outputs("report: string", "  from: «a»", "  file:", '    media_type: "text/plain"'),
  ],
  C302: [
    inputs("depth: int", '  default: «"3"»', "goal: string", "  default: «null»"),
    criterion("«long»", "port: input.goal"),
    criterion("long", "kind: min_length", "port: «inputs.goal»", "params: «{max: 1}»"),
    criterion("long", "kind: pattern", "port: «input.depth»", 'params: {pattern: «"("»}'),
  ],
  C303: [criterion("long", "kind: «max_length»", "port: input.goal")],
  C304: [outputs("ok: bool", "  from: «a.ok»") + block("workflow w", "entry: a", "a -> fail")],
  C310: [outputs("ok: bool", "  from: «a.ok»") + workflow("a -> a when not ok as again(2)")],
});

test("a contract that mirrors its program is clean", () => {
  const contract = block(
    "contract c",
    ...section("inputs", ["goal: string", "  required: false", "  nullable: true", "depth: int", "  default: 3"]),
    "  tags: string[]",
    '    default: ["a", "b"]',
    ...section("outputs", ["ok: bool", "  from: a.ok", "all: result", "  from: a"]),
    ...section("criteria", ["some:", "  kind: min_length", "  port: input.tags", "  params: {min: 1}"]),
  );
  expectEngineCodes(PROGRAM + contract + workflow("contract: c"), []);
});

test("an output's missing field can be added to the schema", () => {
  const rest = NODE + block("contract c", "outputs:", "  score: int", "    from: a.score");
  checkFix(
    "C301",
    block("schema result", "ok: bool") + rest,
    block("schema result", "ok: bool", "score: int") + rest,
    /Add/,
  );
});

test.each(["string []", "string [ ]  # labels"])("the brackets of a port may be spaced, as in %s", (type) => {
  const found = (name: string) => diagnosticsOf(/^E|^C300/, inputs(`${name}: ${type}`, '  description: "a"'));
  expect(found("tags")).toEqual([]);
  expect(found("goal").map(({ code }) => code)).toEqual(["C300"]);
});
