import { pointer } from "d3-selection";
import type { ZoomTransform } from "d3-zoom";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GraphState } from "../../src/panels/messages";
import { classes, Notice } from "../parts";
import { curveOf } from "./curve";
import { Drawing } from "./drawing";
import { type Emphasis, emphasisOf, visitsOf } from "./emphasis";
import { type Figure, figuresOf } from "./figures";
import { shapeOf } from "./labels";
import { boundsOf, type Box, type Layout, layOut, type Shape } from "./layout";
import { Viewport } from "./viewport";

/** Laying out more than this would freeze the page. */
const MOST_EDGES = 800;

interface OverviewProps {
  readonly layout: Layout;
  readonly emphasis: Emphasis;
  readonly viewport: Viewport;
}

/** The whole drawing in small and beside it, for when only part of it is in view. */
function Overview({ layout, emphasis, viewport }: OverviewProps) {
  const sketch = useMemo(
    () => (
      <g>
        {layout.edges.map(({ points }, index) => (
          <path class={classes(emphasis.edges.has(index) && "picked")} d={curveOf(points)} />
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
  function goTo(event: PointerEvent) {
    if (event.buttons !== 1) return;
    const [x, y] = pointer(event);
    viewport.centre({ x: Math.min(x, layout.width), y: Math.min(y, layout.height), width: 0, height: 0 });
  }
  return (
    <svg
      class={`overview ${emphasis.kind}`}
      aria-hidden="true"
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      preserveAspectRatio="xMidYMin"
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

interface Drawn {
  readonly state: GraphState;
  readonly figures: readonly Figure[];
  readonly layout: Layout;
}

function PannedDrawing({ state, figures, layout }: Drawn) {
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

/** The latest graph that has been laid out, with its layout. An older one stands in while the next is on its way. */
function useDrawn(state: GraphState, figures: readonly Figure[], shape: Shape | undefined): Drawn | Error | undefined {
  // Most edits change no name and no edge, and so move nothing.
  const key = JSON.stringify(shape);
  const [laidOut, setLaidOut] = useState<{ key: string; layout: Layout | Error }>();
  useEffect(() => {
    if (!shape) return;
    // A burst of edits is laid out once.
    const timer = setTimeout(async () => setLaidOut({ key, layout: await layOut(shape).catch(Error) }));
    return () => clearTimeout(timer);
  }, [key]);
  const drawn = useRef<Drawn | Error>();
  if (laidOut && laidOut.key === key) {
    const { layout } = laidOut;
    drawn.current = layout instanceof Error ? layout : { state, figures, layout };
  }
  return drawn.current;
}

function excuseOf({ nodes, edges }: Shape): string | undefined {
  if (nodes.length === 0) return "This workflow has no node yet.";
  if (Math.max(edges.length, nodes.length) <= MOST_EDGES) return undefined;
  return `A workflow of more than ${MOST_EDGES} nodes or edges is not drawn. "botwright graph" lists it.`;
}

export function Canvas({ state }: { state: GraphState }) {
  const figures = useMemo(() => figuresOf(state.graph), [state.graph]);
  const shape = useMemo(() => shapeOf(state.graph, figures), [figures]);
  const excuse = excuseOf(shape);
  const drawn = useDrawn(state, figures, excuse ? undefined : shape);
  return (
    <div class={classes("canvas", state.error !== undefined && "stale")}>
      {excuse ? (
        <Notice tone="info" text={excuse} />
      ) : drawn instanceof Error ? (
        <Notice tone="error" text={`This workflow could not be laid out. ${drawn.message}`} />
      ) : (
        drawn && <PannedDrawing {...drawn} />
      )}
    </div>
  );
}
