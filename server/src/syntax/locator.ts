import type { Anchor, Site } from "../text/site";
import type { Span } from "../text/span";

/** A map of a file's anchors costs about as much to build as this many searches of their list. */
const MOST_SEARCHES = 400;

/** Finds where a site lies in one version of a file, given its anchors and where each starts. */
export function locator(whole: Anchor, anchors: readonly Anchor[], starts: readonly number[]): (site: Site) => Span {
  let searches = 0;
  let indexes: Map<Anchor, number> | undefined;

  function indexOf(anchor: Anchor): number {
    if (++searches <= MOST_SEARCHES) return anchors.indexOf(anchor);
    return (indexes ??= new Map(anchors.map((one, index) => [one, index]))).get(anchor) ?? -1;
  }

  return ({ anchor, start, end }) => {
    const offset = anchor === whole ? 0 : starts[indexOf(anchor)];
    if (offset === undefined) throw new Error(`The site is not in this version of ${anchor.path}.`);
    return { start: offset + start, end: offset + end };
  };
}
