import { expect, test, vi } from "vitest";
import { builtInVerdict } from "../../shell/verdict";
import { dryRun } from "../../testing/dry-run";
import { flow } from "../../testing/flows";
import { headsOf, routeOf, valuesAt, walked, workflowFixture } from "../../testing/workflow";
import { workflowReportText } from "./text-report";

const CHOICE = flow("\n  a -> done when ok\n  a -> fail else\n");
const everyFinding = () =>
  walked(workflowFixture("every-finding.bot"), { fixtures: workflowFixture("every-finding.yaml") });

test("every kind of finding, sorted, each with its place", () => {
  const { findings = [] } = everyFinding();
  expect(headsOf(findings)).toEqual([
    "measure inconclusive field large",
    "qoute fixture",
    "quote fixture",
    "quote shell_syntax command",
    "quote unresolved_ref command",
    "report unchecked script",
    "start no_fixture",
    "start env_read command",
    "start unmapped_on_path command",
  ]);
  expect(findings[1]?.detail).toBe('fixtures.yaml:2: There is no node "qoute". Did you mean quote?');
  expect(findings[4]).toMatchObject({
    path: "/bot/main.bot",
    range: { start: { line: 22, column: 34 }, end: { line: 22, column: 50 } },
    trail: ["start", "measure", "quote"],
  });
});

test("the text gives the findings, the verdict and what it does not promise", () => {
  const text = workflowReportText(everyFinding());
  expect(text).toContain("/bot/main.bot:22:34: quote [unresolved_ref] command: {{input.absent}} has no value");
  expect(text).toMatch(
    /Verdict: not clean in the passes, and check .*\n.*wiring\/unmapped-input.*\n.*A shape is not a value/,
  );
});

test("a failure on a made-up json value is inconclusive: neither clean nor failing", () => {
  const report = walked(flow('\n  a -> fail when "extra.count > 3"\n  a -> done\n'));
  expect(report).toMatchObject({ clean: false, failing: false, findings: [{ where: "when -> fail" }] });
  expect(report.paths.slice(0, 2).map(routeOf)).toEqual(["a fail", "a done"]);
});

test("what rests on an output with no schema carries a doubt", () => {
  const tools = 'tool a:\n  command: "./a.sh"\ntool b:\n  command: "echo {{outputs.a.id}}"\n';
  expect(walked(flow("\n  a -> b -> done\n", tools)).findings?.[0]?.doubt).toContain("outputs.a");
});

test("in a list of fixtures the last entry wins, on both passes", () => {
  const fixtures = [true, false].map((ok) => ({ node: "a", output: { ok } }));
  const report = walked(CHOICE, { fixtures });
  expect([report.paths.map(routeOf), report.pinned]).toEqual([["a fail", "a fail"], ["a"]]);
});

test.each([
  ["- output: {}", "fixtures.yaml:1: Each fixture of a list needs a node."],
  ["a: 3", "fixtures.yaml:1: The output of a must be a map of names to values."],
  ["$path: { bias: 3 }", "bias must be true or false."],
  ["$path: {}\nb: {}", 'fixtures.yaml:2: There is no node "b".'],
])("refuses the fixtures %j", (fixtures, message) => {
  expect(() => walked(CHOICE, { fixtures })).toThrow(message);
});

test("a var wins over a preset, and a saved path keeps both", () => {
  const vars = "vars:\n  p: int = 0\n  q: int = 0\npresets:\n  high:\n    p: 1\n    q: 1\n";
  const text = flow('\n  a -> done when "vars.p == 1 && vars.q == 2"\n  a -> fail\n', vars);
  const [path] = walked(text, { preset: "high", values: { vars: { q: 2 } } }).paths;
  expect([path, walked(text, { fixtures: path?.fixtures }).paths[0]].map(routeOf)).toEqual(["a done", "a done"]);
});

test("the values of a visit give the node's own dry run the same text", () => {
  const tool = 'tool t:\n  command: "echo {{input.n}} {{loop.l.iteration}} {{outputs.a.state}} {{vars.v}}"\n';
  const text = flow('\n  a -> t\n  t -> t as l(1) with { n: "7" }\n  t -> done\n', `vars:\n  v: bool\n${tool}`);
  const rendered = valuesAt(walked(text), "t", 1).map(
    (values) => dryRun(text, { values: values as object, invent: false }).bodies[0]?.rendered,
  );
  expect(rendered).toEqual(["echo {{input.n}} '0' 'closed' 'false'", "echo '7' '1' 'closed' 'false'"]);
});

test("a shell is asked once about a body, however often it runs", () => {
  const checker = vi.fn(builtInVerdict);
  walked(flow("\n  a -> a as l(50)\n  a -> done\n", 'tool a:\n  command: "echo {{loop.l.iteration}}"\n'), { checker });
  expect(checker).toHaveBeenCalledTimes(1);
});

test("a finding is given once, with every path that meets it and no other", () => {
  const tools = 'tool t:\n  command: "echo {{outputs.b.ok}}"\ntool u:\n  command: "if {{outputs.a.state}}"\n';
  const edges = `\n  a -> t when "count == 1"\n  a -> b\n  b -> t\n  t -> u\n  u -> done\n`;
  const report = walked(flow(edges, tools));
  expect(report.paths.map(routeOf)).toEqual(["a t u done", "a t u done", "a b t u done"]);
  expect(report.findings?.map(({ kind, on_paths }) => [kind, on_paths])).toEqual([
    ["unresolved_ref", [0, 1]],
    ["shell_syntax", [0, 1, 2]],
  ]);
  expect(workflowReportText(report, undefined, { verbose: true })).toMatch(
    /Path 2, false pass: finished after 4 visits, with 2 findings\./,
  );
  expect(workflowReportText(report, undefined, { verbose: true })).toContain("also on paths 2, 3");
});

test("a syntax error that a value causes is only on the paths with that value", () => {
  const tool = 'tool t:\n  command: "{{!input.word}} x"\n';
  const edges = '\n  a -> t when ok with { word: "if" }\n  a -> t else with { word: "echo" }\n  t -> done\n';
  expect(walked(flow(edges, tool)).findings).toMatchObject([{ kind: "shell_syntax", on_paths: [0] }]);
});
