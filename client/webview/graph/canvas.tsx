import type { ZoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GraphState } from "../../src/panels/messages";
import { classes, Notice } from "../parts";
import { curveOf, Drawing } from "./drawing";
import { type Emphasis, emphasisOf, visitsOf } from "./emphasis";
import { type Figure, figuresOf } from "./figures";
import { shapeOf } from "./labels";
import { boundsOf, type Box, type Layout, layOut } from "./layout";
import { Viewport } from "./viewport";

/** Laying out more than this would freeze the page. */
const MOST_EDGES = 800;
const OVERVIEW = { width: 140, height: 170 };

interface OverviewProps {
  readonly layout: Layout;
  readonly emphasis: Emphasis;
  readonly viewport: Viewport;
}

/** The whole drawing in small, for when only part of it is in view. */
function Overview({ layout, emphasis, viewport }: OverviewProps) {
  const sketch = useMemo(
    () => (
      <g>
        {layout.edges.map(({ points }, index) => (
          <path class={classes(emphasis.edges.has(index) && "picked")} d={curveOf(points) ?? ""} />
        ))}
        {layout.nodes.map((box) => (
          <rect {...box} />
        ))}
      </g>
    ),
    [layout, emphasis],
  );
  const { visible } = viewport;
  if (visible.width + 1 >= layout.width && visible.height + 1 >= layout.height) return null;
  const scale = Math.min(OVERVIEW.width / layout.width, OVERVIEW.height / layout.height);
  function goTo({ buttons, clientX, clientY, currentTarget }: PointerEvent) {
    const { x, y, width } = (currentTarget as Element).getBoundingClientRect();
    const zoom = layout.width / width;
    if (buttons === 1) viewport.centre({ x: (clientX - x) * zoom, y: (clientY - y) * zoom, width: 0, height: 0 });
  }
  return (
    <svg
      class={`overview ${emphasis.kind}`}
      aria-hidden="true"
      width={layout.width * scale}
      height={layout.height * scale}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      onPointerDown={goTo}
      onPointerMove={goTo}
    >
      {sketch}
      <rect class="window" {...visible} />
    </svg>
  );
}

/** All that is picked out, then its most telling node. */
function partsToShow(figures: readonly Figure[], layout: Layout, emphasis: Emphasis): Box[] {
  const boxesOf = (wanted: readonly Figure[]) =>
    wanted.flatMap((figure) => layout.nodes[figures.indexOf(figure)] ?? []);
  const picked = figures.filter((figure) => visitsOf(emphasis, figure));
  const focus = [...picked, ...figures].filter(({ node }) => node.name === emphasis.focus).slice(0, 1);
  return [picked, focus].filter((part) => part.length > 0).map((part) => boundsOf(boxesOf(part)));
}

function PannedDrawing({ state, figures, layout }: { state: GraphState; figures: readonly Figure[]; layout: Layout }) {
  const svg = useRef<SVGSVGElement>(null);
  const [viewport, setViewport] = useState<Viewport>();
  const [view, setView] = useState<{ transform: ZoomTransform }>();
  const emphasis = useMemo(() => emphasisOf(state), [state]);
  const visits = state.run?.report.paths[state.path ?? 0]?.visits;
  const canOpen = (visit: number) => visits?.[visit]?.values !== undefined;
  const drawing = useMemo(
    () => <Drawing graph={state.graph} {...{ figures, layout, emphasis, canOpen }} />,
    [layout, emphasis],
  );

  useLayoutEffect(() => {
    if (svg.current) setViewport(new Viewport(svg.current, (transform) => setView({ transform })));
  }, []);
  // Not on an edit, which leaves the view where it is.
  useLayoutEffect(() => viewport?.present(layout, partsToShow(figures, layout, emphasis)), [viewport, state.showing]);

  function revealFocused({ target }: FocusEvent) {
    if (!(target instanceof SVGGElement) || !target.matches(":focus-visible")) return;
    viewport?.reveal(target.getBoundingClientRect());
  }
  return (
    <>
      <svg
        ref={svg}
        class="drawing"
        tabindex={0}
        role="group"
        aria-label="The workflow. Arrow keys pan, plus and minus zoom, 0 shows all of it, and Tab goes through its nodes."
        onKeyDown={({ key }) => key === "0" && viewport?.fit(layout)}
      >
        <g transform={view?.transform.toString()} onFocusIn={revealFocused}>
          {drawing}
        </g>
      </svg>
      {viewport && <Overview {...{ layout, emphasis, viewport }} />}
      <div class="zoom">
        <button aria-label="Zoom in" title="Zoom in (+, or Ctrl and the wheel)" onClick={() => viewport?.zoom(1)}>
          +
        </button>
        <button aria-label="Zoom out" title="Zoom out (-)" onClick={() => viewport?.zoom(-1)}>
          −
        </button>
        <button title="Show all of it (0)" onClick={() => viewport?.fit(layout)}>
          Fit
        </button>
      </div>
    </>
  );
}

export function Canvas({ state }: { state: GraphState }) {
  const figures = useMemo(() => figuresOf(state.graph), [state.graph]);
  const shape = useMemo(() => shapeOf(state.graph, figures), [figures]);
  const isTooLarge = Math.max(shape.edges.length, shape.nodes.length) > MOST_EDGES;
  // Most edits change no name and no edge, and so move nothing.
  const layout = useMemo(
    () => (isTooLarge || shape.nodes.length === 0 ? undefined : layOut(shape)),
    [JSON.stringify(shape)],
  );
  const excuse = isTooLarge
    ? `A workflow of more than ${MOST_EDGES} nodes or edges is not drawn. "botwright graph" lists it.`
    : "This workflow has no node yet.";
  return (
    <div class={classes("canvas", state.error !== undefined && "stale")}>
      {layout ? <PannedDrawing {...{ state, figures, layout }} /> : <Notice tone="info" text={excuse} />}
    </div>
  );
}
