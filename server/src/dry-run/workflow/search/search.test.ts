import { expect, test } from "vitest";
import { flow } from "../../../testing/flows";
import { headsOf, routeOf, walked, workflowFixture } from "../../../testing/workflow";
import { SEARCH_WALKS } from "../limits";

const VARS = 'vars:\n  level: int = 2\n  mode: string [enum: "p", "q", "r"] = "p"\n';
const guarded = (condition: string) => flow(`\n  a -> b when "${condition}"\n  a -> done else\n  b -> done\n`, VARS);

test("a node behind one true and one false bool is clean in the passes, and caught by the search", () => {
  const report = walked(workflowFixture("only-the-search.bot"));
  expect(report).toMatchObject({ clean: true, findings: undefined, unvisited_nodes: ["hotfix"] });
  expect(report.search).toMatchObject({
    failing: true,
    findings: [{ kind: "unresolved_ref", trail: ["check", "hotfix"], on_path: 2, range: { start: { line: 21 } } }],
    nodes: { total: 3, passes: 2, searched: 3 },
    unreached_edges: [{ from: "publish", to: "hotfix", why: "No values were found that satisfy its condition." }],
  });
  expect(report.paths[2]?.choices).toEqual(["outputs.check.lint_pass = false"]);
});

test.each([
  "count > 7 && count < 9",
  "count * 3 - 1 == 20",
  "ratio > 0.2 && ratio < 0.3",
  "note == 'ship' && state == 'closed' && ok",
  "length(tags) == 3",
  "length(tags) + length(note) == 0",
  "contains(tags, 'urgent') && !ok",
  "extra.stats.failed >= 4 && extra.kind == 'unit'",
  "length(filter(outputs.a.extra, f => f.level == 'high')) > 1",
  "if(ok, count, 0) + if(state == 'closed', 5, 0) == 11",
  "vars.mode == 'q' && count > vars.level + 3",
  "max(count, 2) == 6 || false",
])("solves %s, and the saved path leads the same way", (condition) => {
  const { paths, search } = walked(guarded(condition));
  expect(search?.unreached_edges).toEqual([]);
  for (const path of paths) {
    expect(walked(guarded(condition), { fixtures: path.fixtures }).paths.map(routeOf)).toEqual([routeOf(path)]);
  }
});

test("solves through mappings, routers and computes, and keeps the way there", () => {
  const nodes =
    "router r:\n  mode: condition\nschema g:\n  go: bool\n" +
    'compute c:\n  output: g\n  expr:\n    go: "input.n > 4 && input.n != 5"\n';
  const edges = `
  a -> r when "count != 6" with { n: "{{outputs.a.count}}" }
  a -> done else
  r -> c with { n: "{{input.n}}" }
  c -> b when go
  c -> done else
  b -> done
`;
  expect(walked(flow(edges, nodes)).search?.unreached_edges).toEqual([]);
});

test("leaves what the user gave alone, and says so", () => {
  const { search } = walked(guarded("vars.level > 5"), { values: { vars: { level: 1 } } });
  expect(search?.unreached_nodes).toMatchObject([
    { node: "b", why: expect.stringContaining("values that were given") },
  ]);
});

test("finds an answer that differs between visits, and replays it", () => {
  const text = flow(`
  a -> b when "ok && loop.l.iteration == 2"
  a -> a when not ok as l(3)
  a -> done
  b -> done
`);
  const path = walked(text).paths.find(({ title }) => title === "to take a -> b");
  expect([routeOf(path), path?.choices]).toEqual(["a a a b done", ["outputs.a.ok = true from visit 3"]]);
  expect(routeOf(walked(text, { fixtures: path?.fixtures }).paths[0])).toBe("a a a b done");
});

test("takes a loop to its cap, where the passes are cut short", () => {
  const text = flow("\n  a -> done when ok\n  a -> a when not ok as retry(10)\n");
  const report = walked(text);
  expect(report).toMatchObject({ clean: true, passes: [{}, { ceiling: true, loops_cut_short: ["retry"] }] });
  expect(headsOf(report.search?.deaths)).toEqual(["a death"]);
  expect(report.paths[2]?.visits).toHaveLength(11);
  expect(walked(text, { fixtures: report.paths[2]?.fixtures }).failing).toBe(true);
});

test("says which loop it could not take to its cap", () => {
  const { search } = walked(flow("\n  budget:\n    max_iterations: 10\n  a -> a as retry(50)\n  a -> done\n"));
  expect(search?.loops_below_cap).toEqual([{ loop: "retry", why: expect.stringContaining("budget") }]);
});

/** Each stage has three ways, of which the passes take two, and lies in two nested loops. */
function stages(count: number): string {
  const parts = Array.from({ length: count }, (_, n) => {
    const next = n + 1 < count ? `s${n + 1}` : "done";
    const tools = ["s", "x", "y"].map((kind) => `tool ${kind}${n}:\n  command: "./run.sh"\n  output: result\n`);
    const edges = `  s${n} -> x${n} when "count > 3 && !ok"\n  s${n} -> y${n} else\n  x${n} -> y${n}
  y${n} -> y${n} when "note == 'again'" as inner${n}(5)\n  y${n} -> s${n} when "count == 9" as outer${n}(4)\n  y${n} -> ${next}\n`;
    return { tools: tools.join(""), edges };
  });
  return flow(`\n  a -> s0\n${parts.map(({ edges }) => edges).join("")}`, parts.map(({ tools }) => tools).join(""));
}

test("covers 40 independent branches with nested loops, within its bounds", { timeout: 120_000 }, () => {
  const { search, paths } = walked(stages(40));
  expect(search).toMatchObject({ stopped: undefined, unreached_edges: [], loops_below_cap: [] });
  expect(paths.length).toBeLessThanOrEqual(SEARCH_WALKS + 2);
});

const skippable = (lines: string, output = "  output: result\n") =>
  `vars:\n  policy: string [enum: "wait", "skip"] = "wait"\njudge a:\n  model: "anthropic/m"\n${output}  fallbacks:\n    give_up:\n${lines}`;
const SKIP = "      action: skip\n";
const GATED_SKIP = `${SKIP}      when: "vars.policy == 'skip'"\n`;
const onlyIf = (condition: string) => `\n  a -> c\n  c -> b when "${condition}"\n  c -> done else\n  b -> done\n`;

test.each([
  ["outputs.a._skipped == true", skippable(SKIP)],
  ["outputs.a._skipped == true", skippable(GATED_SKIP)],
  ["outputs.a._skipped", skippable(SKIP, "")],
  ["outputs.a._skipped && outputs.a.count == 0", skippable(SKIP)],
  ["length(outputs.a.state) == 0", skippable(GATED_SKIP)],
  ["outputs.a._fallback_used", skippable('      model: "anthropic/other"\n')],
])("takes a fallback to reach an edge on %s, and replays it", (condition, declarations) => {
  const text = flow(onlyIf(condition), declarations);
  const { paths, search } = walked(text);
  expect(search?.unreached_edges).toEqual([]);
  expect(paths.map(routeOf)).toEqual(["a c done", "a c done", "a c b done"]);
  expect(walked(text, { fixtures: paths[2]?.fixtures }).paths.map(routeOf)).toEqual(["a c b done"]);
});

test("skips no node that has no such fallback, or whose given vars turn it off", () => {
  const edges = onlyIf("outputs.a._skipped == true");
  const unreached = (...args: Parameters<typeof walked>) => walked(...args).search?.unreached_nodes;
  expect(unreached(flow(edges, skippable('      model: "anthropic/other"\n')))).toHaveLength(1);
  expect(unreached(flow(edges, skippable(GATED_SKIP)), { values: { vars: { policy: "wait" } } })).toHaveLength(1);
});

test("finds a death that only the empty answer of a skipped node brings", () => {
  const share = 'schema part:\n  n: float\ncompute c:\n  output: part\n  expr:\n    n: "10 / outputs.a.count"\n';
  const { clean, search, paths } = walked(flow("\n  a -> c\n  c -> done\n", skippable(SKIP) + share));
  expect([clean, headsOf(search?.deaths), paths[2]?.title]).toEqual([true, ["c death"], "with a skipped"]);
});
