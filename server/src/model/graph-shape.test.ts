import fc from "fast-check";
import { expect, test } from "vitest";
import { MAIN, snapshotOf, unitOf } from "../testing/bots";
import { flow } from "../testing/flows";
import { fuzz, FUZZ_TIMEOUT } from "../testing/fuzz";
import { branchesOf, joinOf } from "./branches";
import { iterationBodyOf } from "./loops";
import { canReach } from "./reachability";

const workflowOf = (edges: readonly string[], nodes = "") =>
  `${nodes}workflow w:\n  entry: n0\n${edges.map((edge) => `  ${edge}\n`).join("")}`;

const FAN = "router a:\n  mode: fan_out_all\n";

const shapeOf = (lines: string, declarations = FAN) =>
  branchesOf(unitOf(flow(lines, declarations)))?.map(({ body, join }) => `${[...body].join(" ")} | ${join}`);

test(
  "canReach agrees with a plain search",
  () => {
    const node = fc.nat(69).map((number) => `n${number}`);
    const edges = fc.array(fc.tuple(node, node), { minLength: 1, maxLength: 110, size: "max" });
    fuzz(
      fc.property(edges, (pairs) => {
        const unit = unitOf(workflowOf(pairs.map((pair) => pair.join(" -> "))));
        const names = [...new Set(pairs.flat())];
        for (const from of names) {
          const reached = unit.descendants([from]).add(from);
          expect(names.filter((to) => canReach(unit, from, to))).toEqual(names.filter((to) => reached.has(to)));
        }
      }),
      30,
    );
  },
  FUZZ_TIMEOUT,
);

test("branches end at the first node with two sources, which a loop edge is not", () => {
  expect(shapeOf("\n  a -> b\n  a -> c\n  b -> d\n  d -> b as again(2)\n  d -> j\n  c -> j\n")).toEqual([
    "b d | j",
    "c | j",
  ]);
  expect(shapeOf("\n  a -> b\n  a -> c\n  b -> done\n  c -> done\n")).toEqual(["b | done", "c | done"]);
  expect(shapeOf("\n  a -> b\n  a -> c\n")).toEqual(["b | undefined", "c | undefined"]);
});

test("another way from the trunk to a branch's head does not make it the join", () => {
  const lines = "\n  a -> b when ok\n  a -> r\n  r -> b\n  r -> c\n  b -> j\n  c -> j\n";
  expect(shapeOf(lines, "router r:\n  mode: fan_out_all\n")).toEqual(["b | j", "c | j"]);
});

test("the join depends on the edges that are launched", () => {
  const unit = unitOf(flow("\n  a -> b\n  a -> c\n  b -> j\n  c -> k\n  j -> k\n  e -> j\n", FAN));
  const router = unit.nodes.get("a")!;
  expect([joinOf(unit, router), joinOf(unit, router, unit.outgoing("a").slice(1))]).toEqual(["j", "k"]);
});

test("a loop's body leaves out the loop around it", () => {
  const unit = unitOf(flow("\n  a -> b\n  b -> c\n  c -> d\n  d -> b as inner(2)\n  d -> e\n  e -> a as outer(2)\n"));
  const bodies = unit.edges
    .filter(({ syntax }) => syntax.loop)
    .map((edge) => [...iterationBodyOf(unit, edge)].sort().join(""));
  expect(bodies).toEqual(["bcd", "abcde"]);
});

test("a chain of 10,000 nodes is checked to its end", { timeout: FUZZ_TIMEOUT }, () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `n${index}`);
  const nodes = names.map((name) => `router ${name}:\n  mode: fan_out_all\n`).join("");
  const edges = names.map((name, index) => `${name} -> ${names[index + 1] ?? "n0"}`);
  const found = snapshotOf(workflowOf(edges, nodes)).diagnostics(MAIN);
  expect(found.map(({ code }) => code)).toEqual(["C019"]);
});
