import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { byDefault } from "../../../../render/vars";
import type { Property } from "../../../../syntax/ast";
import { type Holder, linesOf, propertyOf, textAt } from "../../../../syntax/properties";
import type { Site } from "../../../../text/site";
import { setLine, settledText, valueSite } from "../lines";
import type { Defaults } from "../nodes";

/** One way for a node to reach a model: its own settings, or those of a fallback. */
export interface Route {
  /** The node, or the fallback. */
  readonly settings: Holder;
  readonly fallback?: Property;
  /** Undefined if the launch decides it. `${NAME:-claw}` counts as `claw`, as it does for the engine. */
  readonly backend?: string;
  /** Where the backend is named; failing that, the name of the node or the fallback. */
  readonly site: Site;
}

export const callsModel = (node: BotNode): boolean =>
  isAgentOrJudge(node) || (node.kind === "router" && textAt(node, "mode") === "llm");

export const isLiteral = (text: string | undefined): text is string => text !== undefined && !/\$|\{\{/.test(text);

function decided(written: string | undefined): string | undefined {
  const backend = written === undefined ? undefined : byDefault(written);
  return isLiteral(backend) && backend !== "" && backend !== "auto" ? backend : undefined;
}

export const ownBackendOf = (settings: Holder): string | undefined => decided(settledText(settings, "backend"));

export const namesBackend = (settings: Holder): boolean =>
  setLine(settings, "backend") !== undefined && textAt(settings, "backend") !== "auto";

function routeOf(settings: Holder, inherited: string | undefined, name: Site, fallback?: Property): Route {
  const line = setLine(settings, "backend");
  const backend = namesBackend(settings) ? ownBackendOf(settings) : inherited;
  return { settings, fallback, backend, site: line ? valueSite(line) : name };
}

/** The node's own route first. A fallback that skips the node is no route. */
export function routesOf(node: BotNode, defaults: Defaults): [Route, ...Route[]] {
  const main = routeOf(
    node,
    node.declaration.broken ? undefined : decided(defaults.backend),
    node.declaration.name.site,
  );
  const fallbacks = linesOf(propertyOf(node, "fallbacks")).filter((line) => !line.broken && !setLine(line, "action"));
  return [main, ...fallbacks.map((line) => routeOf(line, main.backend, line.key.site, line))];
}

export const RULE_LISTS = ["allow", "ask", "deny"] as const;

/** `ask` or `deny`, if the node's tool calls pass the permission gate. */
export function gateOf(node: BotNode | undefined, defaults: Defaults): "ask" | "deny" | undefined {
  const mode = (settledText(node, "permission") ?? defaults.permission)?.toLowerCase();
  return mode === "ask" || mode === "deny" ? mode : undefined;
}
