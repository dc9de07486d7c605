import fc from "fast-check";
import { expect, test } from "vitest";
import { curveOf } from "./curve";
import { type Box, type Layout, layOut, type Point, type Shape } from "./layout";

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Whether a point is in a box that is grown by `margin`. */
const holds = ({ x, y, width, height }: Box, point: Point, margin: number) =>
  point.x > x - margin && point.x < x + width + margin && point.y > y - margin && point.y < y + height + margin;

/** Points along an SVG path of lines and quadratic curves, a few pixels apart. */
function pointsAlong(path: string): Point[] {
  const points: Point[] = [];
  for (const [, command, numbers] of path.matchAll(/([A-Z])([^A-Z]+)/g)) {
    if (!"MLQ".includes(command!)) throw new Error(`The command ${command} is not read.`);
    const [cx = NaN, cy = NaN, x = cx, y = cy] = numbers!.split(" ").map(Number);
    const from = points.at(-1) ?? { x, y };
    const steps = Math.ceil(Math.hypot(x - from.x, y - from.y) / 3) + 1;
    for (let step = 1; step <= steps; step++) {
      const t = step / steps;
      const mix = (start: number, control: number, end: number) =>
        (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t ** 2 * end;
      points.push({ x: mix(from.x, cx, x), y: mix(from.y, cy, y) });
    }
  }
  return points;
}

/** How far an edge keeps from a node that is not one of its ends. */
const CLEARANCE = 4;

function faultsOf({ edges }: Shape, { nodes, edges: routes }: Layout): string[] {
  const labels = routes.map(({ label }) => label).filter(({ width }) => width > 0);
  const boxes = [...nodes, ...labels];
  const faults = boxes.some((a) => boxes.some((b) => a !== b && overlap(a, b))) ? ["two boxes overlap"] : [];
  for (const [index, { from, to }] of edges.entries()) {
    const { points, label } = routes[index]!;
    const drawn = pointsAlong(curveOf(points));
    const meets = (box: Box, margin: number) => drawn.some((point) => holds(box, point, margin));
    const crossed = nodes.findIndex((box, node) => meets(box, node === from || node === to ? -1 : CLEARANCE));
    const fault = [
      crossed >= 0 && `crosses node ${crossed}`,
      labels.some((other) => other !== label && meets(other, 0)) && "crosses another's label",
      label.width > 0 && from !== to && !meets(label, CLEARANCE) && "is apart from its label",
      !(holds(nodes[from]!, drawn[0]!, 1) && holds(nodes[to]!, drawn.at(-1)!, 1)) && "misses an end",
    ].find(Boolean);
    if (fault) faults.push(`${from} -> ${to} ${fault}`);
  }
  return faults;
}

const range = (length: number) => [...Array(length).keys()];

/** Nodes and labels are of mixed widths, as in a real bot. */
const shapeOf = (count: number, ends: readonly (readonly number[])[], entry = 0): Shape => ({
  entry,
  nodes: range(count).map((node) => ({ width: 96 + ((node * 67) % 150), height: node % 5 === 4 ? 30 : 42 })),
  edges: ends.map(([from = 0, to = 0], edge) =>
    edge % 3 === 0 ? { from, to, width: 0, height: 0 } : { from, to, width: 50 + ((edge * 41) % 130), height: 32 },
  ),
});

const DENSE = {
  "reviewers and fixers that all loop back to one router": shapeOf(12, [
    [0, 1],
    ...range(4).flatMap((n) => [
      [1, 2 + n],
      [2 + n, 6],
      [6, 7 + n],
      [7 + n, 2 + n],
      [7 + n, 1],
      [2 + n, 11],
    ]),
  ]),
  "a long chain in which each step may retry, start over or give up": shapeOf(
    16,
    range(15).flatMap((n) => [
      [n, n + 1],
      [n, n],
      [n, 0],
      [n, 15],
    ]),
  ),
  "every node joined to every other": shapeOf(
    7,
    range(7).flatMap((from) => range(7).map((to) => [from, to])),
  ),
  "a wide fan with a short cut past it": shapeOf(22, [
    [0, 21],
    ...range(20).flatMap((n) => [
      [0, n + 1],
      [n + 1, 21],
    ]),
  ]),
};

test.each(Object.entries(DENSE))("no edge crosses a node or a label: %s", async (_, shape) => {
  expect(faultsOf(shape, await layOut(shape))).toEqual([]);
});

test("nor in any graph with cycles, self-loops, parallel edges and loose parts, and the entry is on top", async () => {
  const end = fc.nat(7);
  const ends = fc.array(fc.tuple(end, end), { maxLength: 20, size: "max" });
  const property = fc.asyncProperty(ends, end, async (ends, entry) => {
    const shape = shapeOf(8, ends, entry);
    const layout = await layOut(shape);
    expect(faultsOf(shape, layout)).toEqual([]);
    const top = layout.nodes[entry]!;
    expect(layout.nodes.filter(({ y, height }) => y + height < top.y)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a straight line through a node counts as a fault", () => {
  const nodes = range(3).map((node) => ({ x: 0, y: node * 100, width: 100, height: 40 }));
  const label = { x: 0, y: 0, width: 0, height: 0 };
  const edges = [{ points: [40, 200].map((y) => ({ x: 50, y })), label }];
  expect(faultsOf(shapeOf(3, [[0, 2]]), { ...label, nodes, edges })).toEqual(["0 -> 2 crosses node 1"]);
});
