import { query } from "../incremental/query";
import type { Property } from "../syntax/ast";
import { type Holder, propertyOf, textAt, textOf, textsOf } from "../syntax/properties";
import type { BotNode } from "./graph";
import type { Unit } from "./unit";

/** The line, unless it is absent or says nothing: to the engine `""` and `[]` are the same as no line. */
export function setLine(holder: Holder | undefined, key: string, ...deeper: string[]): Property | undefined {
  const line = propertyOf(holder, key, ...deeper);
  const isEmpty = line?.value?.kind === "list" ? line.value.items.length === 0 : textOf(line?.value) === "";
  return isEmpty && !line?.broken ? undefined : line;
}

/** The text of a line, if it is whole and has no group parameter left in it. */
export function settledText(holder: Holder | undefined, key: string, ...deeper: string[]): string | undefined {
  const line = setLine(holder, key, ...deeper);
  const text = line?.broken ? undefined : textOf(line?.value);
  return text?.includes("{{params.") ? undefined : text;
}

/** In lower case. A block with no `mode:` is on. Undefined if there is no `codemode:`. */
export function codemodeOf(holder: Holder | undefined): string | undefined {
  const codemode = propertyOf(holder, "codemode");
  return codemode && (textAt(holder, "codemode") ?? textAt(codemode, "mode") ?? "on").toLowerCase();
}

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
    codemode: codemodeOf(workflow),
    hasMcp: propertyOf(workflow, "mcp") !== undefined,
    worktree: settledText(workflow, "worktree"),
    maxTokens: Number(settledText(workflow, "budget", "max_tokens") ?? 0),
  };
}

/** What the workflow sets for its nodes. */
export type Defaults = Readonly<ReturnType<typeof readDefaults>>;

export const defaultsOf = query<Unit, Defaults>(readDefaults, (a, b) => JSON.stringify(a) === JSON.stringify(b));

/** Undefined where it is not known: a person with no mode of their own may or may not take the workflow's. */
export function interactionOf(node: BotNode, defaults: Defaults): string | undefined {
  if (propertyOf(node, "interaction")) return settledText(node, "interaction");
  if (node.declaration.broken) return undefined;
  if (node.kind !== "human") return defaults.interaction ?? "none";
  return (defaults.interaction ?? "human") === "human" ? "human" : undefined;
}

/** As written, or the default of a whole `${NAME:-default}`. */
export const orItsDefault = (text: string | undefined): string | undefined =>
  text?.replace(/^\$\{\w+:-([^}]*)\}$/, "$1");
