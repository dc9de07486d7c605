import { describe, expect, test } from "vitest";
import { flow } from "../../../testing/flows";
import { headsOf, readers, routeOf, valuesAt, walked } from "../../../testing/workflow";

const lines = (...edges: string[]) => `\n${edges.map((edge) => `  ${edge}\n`).join("")}`;
const bot = (edges: string[], declarations = "") => flow(lines(...edges), declarations);
const passes = (...args: Parameters<typeof bot>) =>
  walked(bot(...args))
    .paths.slice(0, 2)
    .map(routeOf);
const compute = (name: string, expression: string, more = "") =>
  `schema of_${name}:\n  n: int\ncompute ${name}:\n  output: of_${name}\n${more}  expr:\n    n: "${expression}"\n`;
const FAILING = "1 / (outputs.a.count - 1)";
const pinned = (fields: object) => ({
  fixtures: { a: { ok: true, count: 1, ratio: 1, note: "", state: "open", tags: [], extra: {}, ...fields } },
});

describe("how a pass ends", () => {
  test("done and a fail node are not deaths", () => {
    const report = walked(bot(["a -> done when ok", "a -> fail else"]));
    expect(report.passes).toEqual([
      { bias: true, status: "finished", nodes: ["a", "done"], edges: [{ from: "a", to: "done" }] },
      expect.objectContaining({ bias: false, status: "failed", deliberate: true }),
    ]);
    expect(report).toMatchObject({ clean: true, failing: false, shaped: ["a"] });
  });

  test.each([
    ["LOOP_EXHAUSTED", ["a -> done when ok", "a -> a when not ok as retry(2)"], ""],
    ["EXPRESSION_FAILED", ["a -> c", "c -> done"], compute("c", FAILING)],
    ["EXPRESSION_FAILED", ["a -> c", "c -> done"], compute("c", "outputs.a.ratio + 0.5")],
    ["EXPRESSION_FAILED", ['a -> a as retry("0 - outputs.a.count")', "a -> done"], ""],
    [
      "NO_OUTGOING_EDGE",
      ['a -> r with { ok: "true" }', "r -> done when ok", "r -> fail when not ok"],
      "router r:\n  mode: condition\n",
    ],
    ["WORKSPACE_SAFETY", ["a -> r", "r -> b", "r -> c", "b -> done", "c -> done"], "router r:\n  mode: fan_out_all\n"],
  ])("%s is a death", (code, edges, declarations) => {
    const report = walked(bot(edges, declarations));
    expect(report.deaths?.map(({ detail }) => detail)).toEqual([expect.stringContaining(code)]);
    expect(report).toMatchObject({ clean: false, failing: true });
  });

  test.each([
    ["the crossing bound", ["a -> done when ok", "a -> a when not ok as retry(9)"], 4],
    ["a stall", ["a -> done when ok", "a -> a when not ok as retry(unbounded 50)"], 4],
    ["spent fuel", ["a -> done when ok", "a -> a when not ok as retry(unbounded 2)"], 3],
    ["the guard", ["budget:", "  max_iterations: 3", "a -> done when ok", "a -> a when not ok as retry(9)"], 2],
    [
      "the budget",
      ["budget:", "  max_iterations: 2", "a -> done when ok", "a -> a when not ok as retry(9) guard: off"],
      2,
    ],
  ])("%s is a ceiling", (_, edges, visits) => {
    const report = walked(bot(edges));
    expect(report.passes[1]).toMatchObject({ ceiling: true, nodes: Array(visits).fill("a") });
    expect(report.clean).toBe(true);
  });

  test("a value that doubles for ever runs out of steps", () => {
    const edges = [
      'a -> r with { x: "ab" }',
      'r -> r as grow(unbounded 99) with { x: "{{input.x}}{{input.x}}" }',
      "r -> done",
    ];
    const report = walked(bot(edges, "router r:\n  mode: condition\n"));
    expect(report).toMatchObject({ passes: [{ timed_out: true }, { timed_out: true }], failing: true });
  });
});

describe("edges and loops", () => {
  test("a condition wins over a loop, and a loop over a bare edge, wherever they are written", () => {
    const edges = ["a -> b", "a -> a as retry(1)", "a -> done when ok", "b -> done"];
    expect(passes(edges)).toEqual(["a done", "a a b done"]);
  });

  test("a condition that fails only skips its edge", () => {
    const report = walked(bot([`a -> fail when "${FAILING} > 9"`, "a -> done"]));
    expect([routeOf(report.paths[0]), report.clean]).toEqual(["a done", true]);
  });

  test("a plain edge from outside starts a loop anew, and another loop's edge does not", () => {
    const inner = ["b -> b as inner(1)", "b -> c", "c -> done"];
    expect(passes(["a -> b", ...inner, "c -> a as outer(1)"])[0]).toBe("a b b c a b b c done");
    expect(passes(["a -> b", ...inner, "c -> b as outer(1)"])[0]).toBe("a b b c b c done");
  });

  test("edges of one name share a counter", () => {
    expect(passes(["a -> b", "b -> a as both(2)", "b -> c", "c -> a as both(2)", "c -> done"])[0]).toBe(
      "a b a b a b c done",
    );
  });

  test("the counter moves before the input is built, and previous_output lags", () => {
    const mapping = 'with { i: "{{loop.l.iteration}}", p: "{{loop.l.previous_output.n}}" }';
    const edges = ['a -> b with { kept: "k" }', "b -> c", `c -> b as l(3) ${mapping}`, "c -> done"];
    expect(valuesAt(walked(bot(edges, compute("c", "loop.l.iteration + 10"))), "b")).toMatchObject([
      { input: { kept: "k" } },
      { input: { kept: "k", i: 1, p: null } },
      { input: { i: 2, p: 10 } },
      { input: { i: 3, p: 11 } },
    ]);
  });

  test("foreach goes round once for each item, and once for none", () => {
    const item = 'with { tag: "{{each.f.item}}" }';
    const text = bot([`a -> b ${item}`, `b -> b as foreach f(t in "{{outputs.a.tags}}") ${item}`, "b -> done"]);
    const inputs = (tags: string[]) => valuesAt(walked(text, pinned({ tags })), "b");
    expect(inputs(["p", "q"])).toMatchObject([{ input: { tag: "p" } }, { input: { tag: "q" } }]);
    expect(inputs([])).toMatchObject([{ input: { tag: null } }]);
  });

  test("each use of a group has a foreach of its own", () => {
    const group = 'group g:\n  tool t:\n    command: "./t.sh"\n  t -> t as foreach f(x in "{{outputs.a.tags}}")\n';
    const text = bot(["a -> one.t", "one.t -> two.t", "two.t -> done"], `${group}use g as one\nuse g as two\n`);
    const path = walked(text.replace(/^tool t:.*\n.*\n.*\n/m, ""), pinned({ tags: ["p", "q"] })).paths[0];
    expect(routeOf(path)).toBe("a one.t one.t two.t two.t done");
  });

  test("an event and an artifact carry values", () => {
    const nodes =
      'tool a:\n  command: "./a.sh"\n  output: result\n  publish: first\n' +
      'emit e:\n  event: "go"\n  with { n: "{{outputs.a.count}}" }\nwait w:\n  event: "go"\n  timeout: "1m"\n';
    const edges = ["a -> e -> w", 'w -> b with { n: "{{outputs.w.n}}", all: "{{artifacts.first}}" }', "b -> done"];
    expect(valuesAt(walked(bot(edges, nodes)), "b")).toMatchObject([{ input: { n: 1, all: { ok: true } } }]);
  });
});

describe("routers", () => {
  const router = (settings: string) => `router r:\n  ${settings.replaceAll("; ", "\n  ")}\n`;
  const join = (mode: string) => `tool j:\n  command: "./j.sh"\n  await: ${mode}\n`;
  const FORK = ["a -> r", "r -> b", "r -> c", "b -> j", "c -> j", "j -> done"];

  test("condition tests its input", () => {
    const edges = ['a -> r with { go: "{{outputs.a.ok}}" }', "r -> b when go", "r -> done else", "b -> done"];
    expect(passes(edges, router("mode: condition"))).toEqual(["a r b done", "a r done"]);
  });

  test("round_robin takes turns", () => {
    expect(passes([...FORK, "j -> r as l(2)"], router("mode: round_robin"))[0]).toBe("a r b j r c j r b j done");
  });

  test("llm takes the first route and then the last; with multi, all and then the last", () => {
    const llm = 'mode: llm; model: "anthropic/m"';
    expect(passes(FORK, router(llm))).toEqual(["a r b j done", "a r c j done"]);
    const multi = router(`${llm}; multi: true`) + readers("b", "c") + join("wait_all");
    expect(passes(FORK, multi)).toEqual(["a r b c j done", "a r c j done"]);
  });

  test("a join runs once, with the mappings of every branch", () => {
    const edges = [
      "a -> r",
      "r -> b",
      "r -> c",
      'b -> j with { b: "{{outputs.b.ok}}" }',
      'c -> j with { c: "2" }',
      "j -> done",
    ];
    const report = walked(bot(edges, router("mode: fan_out_all") + readers("b", "c") + join("wait_all")));
    expect(valuesAt(report, "j")).toMatchObject([{ input: { b: true, c: "2" } }]);
  });

  test.each([
    ["wait_all", "a r b c", "failed"],
    ["best_effort", "a r b c j done", "finished"],
  ])("a dead branch under %s", (mode, route, status) => {
    const report = walked(bot(FORK, router("mode: fan_out_all") + compute("b", FAILING) + readers("c") + join(mode)));
    expect(routeOf(report.paths[0])).toBe(route);
    expect(report.passes[0]).toMatchObject({
      status,
      dead_branches: [{ branch: "branch_r_b", node: "b", crossings: 1 }],
    });
    expect([report.failing, headsOf(report.deaths)]).toEqual([true, ["b death"]]);
  });

  test("branches that all end at done finish the run", () => {
    const edges = ["a -> r", "r -> b", "r -> c", "b -> done", "c -> done"];
    expect(passes(edges, router("mode: fan_out_all") + readers("b", "c"))[0]).toBe("a r b c done");
  });

  describe("fan_out_each", () => {
    const each = (more = "", body = readers("b")) =>
      bot(
        ["a -> r", 'r -> b with { it: "{{outputs.r.it}}" }', "b -> j", "j -> done"],
        router(`mode: fan_out_each; over: "{{outputs.a.extra}}"; as: it${more}`) + body + join("wait_all"),
      );
    const over = (extra: unknown, text = each()) => walked(text, pinned({ extra }));

    test("has a branch for each item, and jumps to the join with none", () => {
      expect(valuesAt(over('["p", "q"]'), "b")).toMatchObject([{ input: { it: "p" } }, { input: { it: "q" } }]);
      expect(routeOf(over([]).paths[0])).toBe("a r j done");
      expect(over(7).deaths?.[0]?.detail).toContain("not a list");
    });

    test("refuses several copies of a writer", () => {
      expect([over([1], each("", "")).failing, over([1, 2], each("", "")).failing]).toEqual([false, true]);
    });

    test("orders keyed items, and refuses a cycle", () => {
      const keyed = each("; key: id; depends_on: after");
      const ordered = over([{ id: "p", after: ["q"] }, { id: "q" }], keyed);
      expect(valuesAt(ordered, "b")).toMatchObject([{ input: { it: { id: "q" } } }, { input: { it: { id: "p" } } }]);
      expect(over([{ id: "p", after: ["p"] }], keyed).deaths?.[0]?.detail).toContain("cycle");
      expect(headsOf(walked(keyed).findings)).toEqual(["r inconclusive collection"]);
    });
  });
});

describe("subbots", () => {
  const parent = (source: string) =>
    bot(["a -> s", "s -> s as l(1)", "s -> done"], `subbot s:\n  source: "${source}"\n`);

  test("a child is walked once a pass, and its death fails the report", () => {
    const report = walked({
      "main.bot": parent("child.bot"),
      "child.bot": bot(["a -> c", "c -> done"], compute("c", FAILING)),
    });
    expect(report.children).toMatchObject([{ node: "s", crossings: 2, bias: true }, { bias: false }]);
    expect(report.deaths).toMatchObject([{ node: "s/c", path: "/bot/child.bot", trail: ["a", "s", "s/a", "s/c"] }]);
    expect(report).toMatchObject({ failing: true, shaped: ["a", "s/a"] });
  });

  test.each([
    ["main.bot", "is already running"],
    ["../other.bot", "lies outside the bot's folder"],
    ["absent.bot", "does not exist"],
    ["broken.bot", "does not compile"],
  ])("%s is unchecked", (source, reason) => {
    const { findings } = walked({ "main.bot": parent(source), "broken.bot": "workflow w:\n  entry: nobody\n" });
    expect(findings).toMatchObject([{ kind: "unchecked", detail: expect.stringContaining(reason) }]);
  });

  test("children are followed four deep", () => {
    const files = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.bot`, parent(`${n + 1}.bot`)]));
    expect(headsOf(walked({ ...files, "main.bot": parent("1.bot") }).findings)).toEqual(["s/s/s/s/s unchecked subbot"]);
  });
});
