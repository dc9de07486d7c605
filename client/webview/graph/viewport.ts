import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import type { Box } from "./layout";

const SCALES: [number, number] = [0.05, 3];
/** Below this scale the labels cannot be read. */
const LEGIBLE = 0.75;
const LARGEST_FIT = 1.15;
const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const MARGIN = 32;

/** Pans and zooms a drawing. A wheel scrolls, as in the editor, and zooms with Ctrl or as a pinch. */
export class Viewport {
  private readonly behaviour = zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(4);
  private readonly selection;
  /** Until the author moves the view, it follows the size of the panel. */
  private presentAgain: (() => void) | undefined;

  constructor(
    private readonly svg: SVGSVGElement,
    moved: (transform: ZoomTransform) => void,
  ) {
    this.behaviour.on("zoom", ({ transform }: { transform: ZoomTransform }) => {
      this.presentAgain = undefined;
      moved(transform);
    });
    new ResizeObserver(() => {
      if (svg.clientWidth > 0) this.presentAgain?.();
      moved(zoomTransform(svg));
    }).observe(svg);
    this.selection = select(svg).call(this.behaviour);
    this.selection.on("wheel.zoom", (event: WheelEvent) => this.wheel(event), { passive: false });
    this.selection.on("keydown", (event: KeyboardEvent) => this.key(event));
  }

  /** The part of the drawing that is in view. */
  get visible(): Box {
    const { x, y, k } = zoomTransform(this.svg);
    return { x: -x / k, y: -y / k, width: this.svg.clientWidth / k, height: this.svg.clientHeight / k };
  }

  zoom(steps: number, about?: [number, number]): void {
    this.behaviour.scaleBy(this.selection, ZOOM_STEP ** steps, about);
  }

  fit(whole: Box): void {
    this.centre(whole, Math.max(this.scaleFor(whole), SCALES[0]));
    this.presentAgain = () => this.fit(whole);
  }

  /** All of the drawing if it can then be read, and otherwise what lies around the first of `parts` that has room. */
  present(whole: Box, parts: readonly Box[]): void {
    if (this.scaleFor(whole) >= LEGIBLE) this.fit(whole);
    else {
      this.centre(parts.find((part) => this.scaleFor(part) >= LEGIBLE) ?? whole, LEGIBLE);
      const { x, y, width, height } = this.visible;
      const within = (start: number, size: number, room: number) =>
        size >= room ? (room - size) / 2 : Math.min(Math.max(start, 0), room - size);
      this.centre({ x: within(x, width, whole.width), y: within(y, height, whole.height), width, height });
    }
    this.presentAgain = () => this.present(whole, parts);
  }

  /** Brings an element into view, given its place in the window. */
  reveal({ left, right, top, bottom }: DOMRect): void {
    const view = this.svg.getBoundingClientRect();
    if (left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom) return;
    this.pan((left + right - view.left - view.right) / 2, (top + bottom - view.top - view.bottom) / 2);
  }

  centre({ x, y, width, height }: Box, scale = zoomTransform(this.svg).k): void {
    const middle = zoomIdentity.translate(this.svg.clientWidth / 2, this.svg.clientHeight / 2);
    this.behaviour.transform(this.selection, middle.scale(scale).translate(-x - width / 2, -y - height / 2));
  }

  private scaleFor({ width, height }: Box): number {
    return Math.min((this.svg.clientWidth - MARGIN) / width, this.svg.clientHeight / height, LARGEST_FIT);
  }

  private pan(right: number, down: number): void {
    const { k } = zoomTransform(this.svg);
    this.behaviour.translateBy(this.selection, -right / k, -down / k);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) this.zoom(Math.max(-1, Math.min(1, -down / 25)), pointer(event, this.svg));
    else this.pan(right, down);
  }

  private key(event: KeyboardEvent): void {
    const act = new Map([
      ["ArrowLeft", () => this.pan(-PAN_STEP, 0)],
      ["ArrowRight", () => this.pan(PAN_STEP, 0)],
      ["ArrowUp", () => this.pan(0, -PAN_STEP)],
      ["ArrowDown", () => this.pan(0, PAN_STEP)],
      ["+", () => this.zoom(1)],
      ["=", () => this.zoom(1)],
      ["-", () => this.zoom(-1)],
    ]).get(event.key);
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
