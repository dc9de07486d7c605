import { type ComponentType, render } from "preact";
import type { CommonAction, GraphAction, NodeAction } from "../src/panels/messages";

type Action = CommonAction | NodeAction | GraphAction;

declare function acquireVsCodeApi(): { postMessage(action: Action): void };

const editor = acquireVsCodeApi();

export const send = (action: Action): void => editor.postMessage(action);

/** Draws each state that the extension sends. Elements are kept, and with them the focus and the scroll position. */
export function start<State extends object>(View: ComponentType<State>): void {
  const root = document.body.appendChild(document.createElement("div"));
  addEventListener("message", ({ data }: MessageEvent<State>) => render(<View {...data} />, root));
  send({ type: "ready" });
}
