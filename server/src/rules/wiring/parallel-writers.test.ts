import { expect, test } from "vitest";
import { checkFix, diagnosticsOf, offerOf } from "../../testing/check";
import { block } from "../../testing/engine-cases";
import { walked } from "../../testing/workflow";

const RULE = "wiring/parallel-writers";

interface Around {
  readonly head?: string;
  readonly workflow?: readonly string[];
  readonly mapping?: string;
  readonly router?: readonly string[];
}

/** Two judges with the same lines, side by side. */
function pair(lines: readonly string[], { head = "", workflow = [], mapping = "", router }: Around = {}): string {
  const edges = ["b", "c"].flatMap((name) => [`r -> ${name}${mapping}`, `${name} -> done`]);
  const judges = ["b", "c"].map((name) => block(`judge ${name}`, 'model: "anthropic/m"', ...lines));
  const split = block("router r", ...(router ?? ["mode: fan_out_all"]));
  return `dsl: 2\n${head}${split}${judges.join("")}${block("workflow w", "entry: r", ...workflow, ...edges)}`;
}

const on = (backend: string, ...lines: string[]) => [`backend: "${backend}"`, ...lines];
const READS = "tools: [read_file, grep]";
const fallback = (...lines: string[]) => ["fallbacks:", "  other:", ...lines.map((line) => `    ${line}`)];
const toCli = (...lines: string[]) => fallback('backend: "claude_code"', 'model: "m"', ...lines);
const backendVar = (value: string) => ({ head: block("vars", `engine: string${value}`) });
const severitiesOf = (text: string) => diagnosticsOf(RULE, text).map(({ severity }) => severity);

test.each([
  ["full_access", pair(["full_access: true"])],
  ["lists bash", pair(["tools: [bash]"])],
  ["lists todo_write", pair(on("claw", "tools: [read_file, todo_write]"))],
  ["runs on claude_code, which a tools: list", pair(on("claude_code", READS))],
  ["runs on pi", pair(on("pi", "tools: []"))],
  ["runs on codex, which brings", pair(on("codex", "tools: []"))],
  ["runs on kimi", pair(on("${ENGINE:-kimi}"))],
  ["runs on grok", pair(on("auto", READS), { workflow: ['default_backend: "grok"'] })],
  ["runs on claude_code", pair(on("{{vars.engine}}", READS), backendVar(' = "claude_code"'))],
  ["falls back to claude_code", pair(on("codex", READS, ...toCli()))],
  ["falls back to codex", pair(on("claw", READS, ...fallback('backend: "codex"', 'model: "m"')))],
  ["falls back to claude_code", pair(on("claw", READS, ...toCli(`when: "vars.engine == 'a'"`)), backendVar(' = "a"'))],
  ["auto_memory", pair(on("claw", READS, "auto_memory: on"))],
  ["auto_memory", pair(on("claw", READS), { workflow: ["auto_memory: on"] })],
  ["ultracode", pair(on("claw", READS, "reasoning_effort: ultracode"))],
  ["_reasoning_effort", pair(on("claw", READS), { mapping: ' with { _reasoning_effort: "{{run.id}}" }' })],
  ["codex, where", pair(on("codex", READS, "capabilities: [board.read]"))],
  ["codex, where", pair(on("codex", READS, "interaction: human"))],
])("check and the dry run both refuse a pair: %s", (cause, text) => {
  expect(diagnosticsOf(RULE, text)).toMatchObject([{ severity: "error", note: expect.stringContaining(cause) }]);
  const { deaths, failing } = walked(text);
  expect(deaths).toMatchObject([{ node: "r", detail: expect.stringContaining(cause), doubt: undefined }]);
  expect(failing).toBe(true);
});

test.each([
  ["no backend is named", pair([READS])],
  ["readonly", pair(on("claude_code", "tools: [bash]", "readonly: true"))],
  ["a list bounds claw", pair(on("claw", READS, "interaction: human"))],
  ["a list bounds codex", pair(on("codex", READS))],
  ["claw adds nothing to no tools", pair(on("claw", "auto_memory: on"))],
  ["auto_memory is off", pair(on("claw", READS, "auto_memory: off"), { workflow: ["auto_memory: on"] })],
  ["a plain effort", pair(on("claw", READS), { mapping: ' with { _reasoning_effort: "low" }' })],
  ["a var names claw", pair(on("{{vars.engine}}", READS), backendVar(' = "claw"'))],
  ["a skip is no route", pair(on("claw", READS, ...fallback("action: skip")))],
  ["a fallback is off", pair(on("claw", READS, ...toCli(`when: "vars.engine == 'b'"`)), backendVar(' = "a"'))],
])("both admit a pair: %s", (_, text) => {
  expect(severitiesOf(text)).toEqual([]);
  expect(walked(text).deaths).toBeUndefined();
});

test("where only the launch knows the backend, check is silent and the dry run doubts its refusal", () => {
  const text = pair(on("{{vars.engine}}", READS), backendVar(""));
  expect(severitiesOf(text)).toEqual([]);
  expect(walked(text).deaths).toMatchObject([{ doubt: expect.stringContaining("every var") }]);
  expect(walked(text, { values: { vars: { engine: "claw" } } }).deaths).toBeUndefined();
});

test("a model may pick one route alone, so that is a warning", () => {
  const router = ["mode: llm", "multi: true", 'model: "anthropic/m"'];
  expect(severitiesOf(pair(["tools: [bash]"], { router }))).toEqual(["warning"]);
});

const each = (toolLines: string[], ...workflow: string[]) =>
  block("vars", "files: string[]") +
  block("router r", "mode: fan_out_each", 'over: "{{vars.files}}"') +
  block("tool t", 'command: "./lint.sh"', ...toolLines) +
  block("workflow w", "entry: r", ...workflow, "r -> t", "t -> done");

test("copies of a tool conflict, unless they are safe or take turns", () => {
  expect(severitiesOf(each([]))).toEqual(["error"]);
  expect(offerOf(RULE, each([])).fixes).toEqual([]);
  expect(severitiesOf(each(["parallel_safe: true"]))).toEqual([]);
  expect(severitiesOf(each([], "budget:", "  max_parallel_branches: 1"))).toEqual([]);
});

test("suggests readonly", () => {
  checkFix(RULE, pair(on("claude_code", READS)), pair(on("claude_code", READS, "readonly: true")), /readonly/);
});
