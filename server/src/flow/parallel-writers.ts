import { evaluate, isTruthy } from "../model/evaluate/evaluate";
import { fallbacksOf } from "../model/fallbacks";
import { type BotEdge, type BotNode, mappingsOf, reachableFrom } from "../model/graph";
import { isAgentOrJudge } from "../model/nodes";
import { routerModeOf } from "../model/routers";
import type { Unit } from "../model/unit";
import { drill, type Value } from "../model/values/value";
import { renderPrompt } from "../render/text";
import { type Expression, pathsOf } from "../syntax/expressions/expression";
import { type Holder, isTrue, mappedTextOf, propertyOf, textAt, textOf, textsOf } from "../syntax/properties";
import { isCliBackend } from "./roles";

// The engine refuses a fan-out in which two branches may write to the workspace, with WORKSPACE_SAFETY.

/** What is known of a run before it starts. Each gives undefined for what is not. */
export interface KnownAtLaunch {
  variable(name: string): Value | undefined;
  /** Fills in the `${NAME}` forms of a setting. */
  expand(text: string): string | undefined;
}

export interface Writer {
  readonly node: BotNode;
  /** Why it counts, to follow its name. */
  readonly cause: string;
  /** It counts only for want of a value, so a real run may admit it. */
  readonly isUndecided?: boolean;
}

type Cause = Omit<Writer, "node">;

/** `backend` is empty if none is named, and undefined if it is not known. */
interface Route {
  readonly backend: string | undefined;
  readonly isFallback?: boolean;
  /** Its `when:` may leave it out. */
  readonly isUndecided?: boolean;
}

const READING_TOOLS = new Set(
  "read_file glob grep web_fetch git_diff git_status list_files search_codebase tree".split(" "),
);

function backendAt(holder: Holder | undefined, key: string, known: KnownAtLaunch): string | undefined {
  const written = mappedTextOf(propertyOf(holder, key)?.value);
  if (!written) return "";
  const { text } = renderPrompt(written, ({ namespace, path: [name = ""] }) => ({
    value: namespace === "vars" ? known.variable(name) : undefined,
    from: "given",
  })).text;
  const backend = text.includes("{{") ? undefined : known.expand(text)?.trim();
  return backend === "auto" ? "" : backend;
}

/** Undefined if a var that it reads is not known. */
function holds(condition: Expression, known: KnownAtLaunch): boolean | undefined {
  if (pathsOf(condition).some(({ path: [name = ""] }) => known.variable(name) === undefined)) return undefined;
  const { value = false } = evaluate(condition, ({ path: [name = "", ...rest] }) => drill(known.variable(name), rest));
  return isTruthy(value);
}

function routesOf(unit: Unit, node: BotNode, known: KnownAtLaunch): [Route, ...Route[]] {
  const own = backendAt(node, "backend", known);
  const fallbacks = fallbacksOf(node).flatMap(({ line, skips, condition }): Route[] => {
    const [backend, isActive] = [backendAt(line, "backend", known), condition ? holds(condition, known) : true];
    return skips || backend === "" || isActive === false ? [] : [{ backend, isFallback: true, isUndecided: !isActive }];
  });
  return [{ backend: own === "" ? backendAt(unit.settings, "default_backend", known) : own }, ...fallbacks];
}

const inherited = (unit: Unit, node: BotNode, key: string) => propertyOf(node, key) ?? propertyOf(unit.settings, key);

const asksQuestions = (unit: Unit, node: BotNode) =>
  (textOf(inherited(unit, node, "interaction")?.value) ?? "none") !== "none";

/** The runtime adds tools only to a node that has some. */
function clawAdds(unit: Unit, node: BotNode, known: KnownAtLaunch): string | undefined {
  if (textsOf(propertyOf(node, "tools")).length === 0 && !asksQuestions(unit, node)) return undefined;
  if (textOf(inherited(unit, node, "auto_memory")?.value)?.toLowerCase() === "on") return "write_file for auto_memory";
  if (known.expand(textAt(node, "reasoning_effort") ?? "") === "ultracode") return "the agent tool for ultracode";
  const mayRaiseEffort = unit
    .incoming(node.name)
    .flatMap(mappingsOf)
    .some(({ key, value }) => key.text === "_reasoning_effort" && /^ultracode$|\{\{/.test(textOf(value) ?? ""));
  return mayRaiseEffort ? "the agent tool, as an edge may map _reasoning_effort to ultracode" : undefined;
}

/** What is wrong with one route of a node whose listed tools only read. */
function faultOf(unit: Unit, node: BotNode, route: Route, main: Route, known: KnownAtLaunch): string | undefined {
  const { backend, isFallback } = route;
  const list = propertyOf(node, "tools");
  const listsNone = textsOf(list).length === 0;
  if (backend === "") return undefined;
  if (backend === undefined) {
    const counts = !isFallback || list !== undefined || main.backend === "claw";
    return counts ? "a backend that only the launch decides" : undefined;
  }
  if (backend === "claw") {
    const added = clawAdds(unit, node, known);
    return added && `claw, which gives it ${added}`;
  }
  if (list && isCliBackend(backend) && backend !== "codex") return `${backend}, which a tools: list does not bound`;
  if (isFallback ? main.backend === "claw" : listsNone) return `${backend}, which brings its own tools`;
  const getsHostTools = asksQuestions(unit, node) || textsOf(inherited(unit, node, "capabilities")).length > 0;
  return backend === "codex" && !listsNone && getsHostTools
    ? "codex, where interaction: or capabilities: makes the workspace writable"
    : undefined;
}

/** `isCopy` is for the branch of a `fan_out_each`. */
function causesOf(unit: Unit, node: BotNode, isCopy: boolean, known: KnownAtLaunch): Cause[] {
  if (node.kind === "tool") return isCopy && isTrue(node, "parallel_safe") ? [] : [{ cause: "is a tool" }];
  if (node.kind === "subbot") return isTrue(node, "isolated") ? [] : [{ cause: "is a subbot that is not isolated" }];
  if (!isAgentOrJudge(node) || isTrue(node, "readonly")) return [];
  if (isTrue(node, "full_access")) return [{ cause: "has full_access" }];
  const tool = textsOf(propertyOf(node, "tools")).find((name) => !READING_TOOLS.has(name));
  if (tool !== undefined) return [{ cause: `lists ${tool}, which is not among the engine's read-only tools` }];
  const routes = routesOf(unit, node, known);
  return routes.flatMap((route) => {
    const fault = faultOf(unit, node, route, routes[0], known);
    const isUndecided = route.isUndecided || route.backend === undefined;
    return fault ? [{ cause: `${route.isFallback ? "falls back to" : "runs on"} ${fault}`, isUndecided }] : [];
  });
}

/** The nodes that the branch of an edge can run before the join. */
export function branchBodyOf(unit: Unit, { to: head }: BotEdge, join: string | undefined): string[] {
  const next = (name: string) => unit.outgoing(name).flatMap(({ to }) => (to === join ? [] : to));
  return head === join ? [] : [...new Set([head, ...reachableFrom([head], next)])];
}

/** What a fan-out is refused for. A `fan_out_each` is refused only when it has several items. */
export interface Conflict {
  /** For each branch that writes, its writers, those that surely count first. */
  readonly branches: readonly (readonly [Writer, ...Writer[]])[];
  /** A real run may admit it. */
  readonly isUndecided: boolean;
}

export function conflictOf(
  unit: Unit,
  router: BotNode,
  bodies: readonly (readonly string[])[],
  known: KnownAtLaunch,
): Conflict | undefined {
  const isEach = routerModeOf(router) === "fan_out_each";
  if (isEach && textAt(unit.settings, "budget", "max_parallel_branches") === "1") return undefined;
  const writerNamed = (name: string): Writer[] => {
    const node = unit.nodes.get(name);
    const [cause] = node ? decidedFirst(causesOf(unit, node, isEach, known)) : [];
    return node && cause ? [{ node, ...cause }] : [];
  };
  const branches = bodies.flatMap((body) => {
    const [first, ...others] = decidedFirst(body.flatMap(writerNamed));
    return first ? [[first, ...others] as const] : [];
  });
  const decided = branches.filter(([first]) => !first.isUndecided);
  const fewest = isEach ? 1 : 2;
  if (decided.length >= fewest) return { branches: decided, isUndecided: false };
  return branches.length >= fewest ? { branches, isUndecided: true } : undefined;
}

const decidedFirst = <Item extends Cause>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => Number(a.isUndecided ?? false) - Number(b.isUndecided ?? false));

/** The first writer of each branch, once each. */
export const leadingWritersOf = ({ branches }: Conflict): Writer[] => [
  ...new Map(branches.map(([first]) => [first.node, first])).values(),
];
