import { isTrue, propertyOf, textAt } from "../syntax/properties";
import type { BotNode } from "./graph";

const ROUTER_MODES = ["fan_out_all", "fan_out_each", "condition", "round_robin", "llm"] as const;
export type RouterMode = (typeof ROUTER_MODES)[number];

/** Undefined for any other node, and for a router whose `mode:` is misspelt or may lie in a broken line. */
export function routerModeOf(node: BotNode | undefined): RouterMode | undefined {
  if (node?.kind !== "router") return undefined;
  if (!propertyOf(node, "mode")) return node.declaration.broken ? undefined : "fan_out_all";
  const written = textAt(node, "mode");
  return ROUTER_MODES.find((mode) => mode === written);
}

/** A `fan_out_all`, a `fan_out_each`, or an `llm` router with `multi: true`. */
export function spawnsBranches(node: BotNode | undefined): boolean {
  const mode = routerModeOf(node);
  return mode === "fan_out_all" || mode === "fan_out_each" || (mode === "llm" && isTrue(node, "multi"));
}

/** The fields that a router puts in its output itself, beside those that are mapped to it. */
export function fieldsAddedBy(router: BotNode): string[] {
  const mode = routerModeOf(router);
  if (mode === "llm") return ["reasoning", isTrue(router, "multi") ? "selected_routes" : "selected_route"];
  return mode === "fan_out_each" ? [...new Set([textAt(router, "as") ?? "item", "item", "index", "count"])] : [];
}
