import { NODES } from "../../../model/blocks";
import { fact } from "../../../model/facts";
import type { BotNode } from "../../../model/graph";
import type { Unit } from "../../../model/unit";
import { type Holder, propertyOf, textAt, textsOf } from "../../../syntax/properties";
import { checkingTogether } from "../../each";
import type { EngineReport } from "../check";
import { settledText } from "./lines";

/** `none`, `auto`, `inline` or a wrong word. Undefined if there is no `sandbox:`. */
export function sandboxModeOf(holder: Holder | undefined): string | undefined {
  const sandbox = propertyOf(holder, "sandbox");
  return sandbox && (textAt(holder, "sandbox") ?? textAt(sandbox, "mode") ?? "inline");
}

function readDefaults({ settings: workflow }: Unit) {
  const list = (key: string) => textsOf(propertyOf(workflow, key));
  return {
    /** No line of the workflow's settings is half typed. */
    whole: !workflow?.properties.some(({ broken }) => broken),
    backend: settledText(workflow, "default_backend"),
    interaction: settledText(workflow, "interaction"),
    ambientContext: settledText(workflow, "ambient_context"),
    permission: settledText(workflow, "permission"),
    rules: { allow: list("allow"), ask: list("ask"), deny: list("deny") },
    capabilities: list("capabilities"),
    sandbox: sandboxModeOf(workflow),
    worktree: settledText(workflow, "worktree"),
    maxTokens: Number(settledText(workflow, "budget", "max_tokens") ?? 0),
  };
}

/** What the workflow sets for its nodes. */
export type Defaults = Readonly<ReturnType<typeof readDefaults>>;

export const defaultsOf = fact<Defaults>(readDefaults, (a, b) => JSON.stringify(a) === JSON.stringify(b));

export type NodeCheck<Code extends string = string> = (
  node: BotNode,
  report: EngineReport<Code>,
  defaults: Defaults,
) => void;

const checkingNodes = checkingTogether(NODES);

/** Checks every node of a unit, with nothing else to go by but the workflow's defaults. */
export const forEachNode = <Code extends string>(check: NodeCheck<Code>) =>
  checkingNodes((unit, node, report: EngineReport<Code>) =>
    check(node, (code, finding) => report(code, { about: node, ...finding }), defaultsOf(unit)),
  );

/** Undefined where it is not known: a person with no mode of their own may or may not take the workflow's. */
export function interactionOf(node: BotNode, defaults: Defaults): string | undefined {
  if (propertyOf(node, "interaction")) return settledText(node, "interaction");
  if (node.declaration.broken) return undefined;
  if (node.kind !== "human") return defaults.interaction ?? "none";
  return (defaults.interaction ?? "human") === "human" ? "human" : undefined;
}
