import type { Point } from "./layout";

const CORNER = 10;

/** Where the rounding of a corner meets the line to its neighbour. */
function towards(corner: Point, neighbour: Point): string {
  const [right, down] = [neighbour.x - corner.x, neighbour.y - corner.y];
  const share = Math.min(CORNER / Math.hypot(right, down), 0.5);
  return `${corner.x + right * share} ${corner.y + down * share}`;
}

/** A route as an SVG path. Only its corners are rounded: a spline would leave the route, and cut through nodes. */
export const curveOf = (points: readonly Point[]): string =>
  points
    .map((point, index) => {
      const [before, after, at] = [points[index - 1], points[index + 1], `${point.x} ${point.y}`];
      if (!before) return `M${at}`;
      return after ? `L${towards(point, before)}Q${at} ${towards(point, after)}` : `L${at}`;
    })
    .join("");
