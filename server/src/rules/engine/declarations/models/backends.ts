import type { BotNode } from "../../../../model/graph";
import { agentsAndJudges, isAgentOrJudge } from "../../../../model/nodes";
import { type Defaults, defaultsOf, interactionOf, setLine, settledText } from "../../../../model/settings";
import type { Unit } from "../../../../model/unit";
import { propertySpec } from "../../../../syntax/language";
import { isTrue, propertyOf, textAt, textsOf } from "../../../../syntax/properties";
import type { EngineCheck, EngineCode, EngineReport } from "../../check";
import { codesOf, error, warning } from "../../codes";
import { valueSite } from "../lines";
import { routesOf } from "./routes";

/** A setting of an agent or judge that some backends cannot honour. */
interface Limit extends EngineCode {
  readonly code: string;
  /** The line to mark. If the node inherits it, the backend is marked. */
  readonly key: string;
  readonly mainRouteOnly?: true;
  fails(backend: string, node: BotNode, defaults: Defaults): boolean;
  consequence(backend: string): string;
}

const BACKENDS = propertySpec("agent", "backend")?.suggestions ?? [];
const CANNOT_ASK = ["codex", "kimi", "grok", "opencode"];
const HAVE_AUTO_MEMORY = ["claude_code", "claw", "pi"];
const CODEX_READING_TOOLS = ["read_file", "grep", "glob", "ls", "web_search", "toolsearch", "todo_write", "skill"];
const REFUSED_CONTEXTS = new Map([
  ["kimi", ["none", "operator"]],
  ["grok", ["none", "operator"]],
  ["opencode", ["none", "operator", "workspace"]],
]);

/** The values of `ambient_context:` that a backend takes, and is not known to apply. */
function unprovenContextsOf(backend: string): readonly string[] {
  if (backend === "grok") return ["workspace", "all"];
  return BACKENDS.includes(backend) ? [] : ["none", "workspace", "operator", "all"];
}

const wordAt = (node: BotNode, key: string) => settledText(node, key)?.toLowerCase();

const LIMITS: readonly Limit[] = [
  {
    code: "C132",
    key: "auto_memory",
    mainRouteOnly: true,
    fails: (backend, node) => wordAt(node, "auto_memory") === "on" && !HAVE_AUTO_MEMORY.includes(backend),
    consequence: (backend) => `${backend} does not read the memory file, so auto_memory does nothing.`,
    ...warning("`auto_memory: on` is set where no backend reads the memory file."),
  },
  {
    code: "C174",
    key: "command",
    mainRouteOnly: true,
    fails: (backend, node) => backend !== "claude_code" && BACKENDS.includes(backend) && !!setLine(node, "command"),
    consequence: (backend) => `Only claude_code can be started by another command, so ${backend} ignores this.`,
    ...warning("An agent or judge has `command:` on a backend other than `claude_code`."),
  },
  {
    code: "C185",
    key: "ambient_context",
    fails: (backend, node) => unprovenContextsOf(backend).includes(wordAt(node, "ambient_context") ?? ""),
    consequence: (backend) =>
      `${backend} is not known to apply this ambient_context, and may read other instruction files.`,
    ...warning("`ambient_context:` is set on a backend that is not known to apply it."),
  },
  {
    code: "C187",
    key: "ambient_context",
    fails: (backend, node, defaults) =>
      REFUSED_CONTEXTS.get(backend)?.includes(wordAt(node, "ambient_context") ?? defaults.ambientContext ?? "") ===
      true,
    consequence: (backend) => `${backend} always reads instruction files that this node's ambient_context shuts out.`,
    ...error("`ambient_context:` shuts out files that the backend always reads."),
  },
  {
    code: "C267",
    key: "interaction",
    fails: (backend, node, defaults) => CANNOT_ASK.includes(backend) && interactionOf(node, defaults) === "async",
    consequence: (backend) => `${backend} has no tools for asking questions, which interaction: async needs.`,
    ...error("`interaction: async` is set on a backend that cannot ask."),
  },
  {
    code: "C270",
    key: "tools",
    fails: (backend, node) =>
      ["pi", "kimi", "grok"].includes(backend) && !!propertyOf(node, "tools") && !setLine(node, "tools"),
    consequence: (backend) => `${backend} ignores tools: [], and runs with all its own tools.`,
    ...warning("`tools: []` is set on a backend that ignores it."),
  },
  {
    code: "C271",
    key: "interaction",
    fails: (backend, node, defaults) =>
      CANNOT_ASK.includes(backend) && /^(human|llm)/.test(interactionOf(node, defaults) ?? ""),
    consequence: (backend) => `${backend} has no tool for asking, so the node will never stop for an answer.`,
    ...warning("An agent or judge may ask questions, on a backend that cannot."),
  },
  {
    code: "C316",
    key: "tools",
    fails: (backend, node) =>
      backend === "codex" &&
      !isTrue(node, "readonly") &&
      !isTrue(node, "full_access") &&
      textsOf(propertyOf(node, "tools")).some((tool) => !CODEX_READING_TOOLS.includes(tool.toLowerCase())),
    consequence: () => "On codex, a tool that does more than read lets the node write to the whole workspace.",
    ...warning("A `codex` route lists a tool that does more than read, with neither `readonly:` nor `full_access:`."),
  },
  {
    code: "C321",
    key: "backend",
    mainRouteOnly: true,
    fails: (backend, _, defaults) =>
      ["kimi", "grok", "opencode"].includes(backend) && defaults.whole && defaults.sandbox !== "none",
    consequence: (backend) =>
      `The stock sandbox images lack ${backend}, so the node runs only in an image that has it.`,
    ...warning("The backend is `kimi`, `grok` or `opencode`, and the workflow runs in a sandbox."),
  },
];

function checkNode(node: BotNode, report: EngineReport, unit: Unit): void {
  const defaults = defaultsOf(unit);
  if (!isAgentOrJudge(node) || node.declaration.broken) return;
  const routes = routesOf(node, defaults);
  for (const { code, key, mainRouteOnly, fails, consequence } of LIMITS) {
    const route = routes.find(
      ({ backend, fallback }) => backend && !(mainRouteOnly && fallback) && fails(backend, node, defaults),
    );
    const line = propertyOf(node, key);
    if (route?.backend) report(code, { at: line ? valueSite(line) : route.site, message: consequence(route.backend) });
  }
}

function checkWorkflowMemory(unit: Unit, report: EngineReport): void {
  const line = propertyOf(unit.settings, "auto_memory");
  if (!line || textAt(unit.settings, "auto_memory")?.toLowerCase() !== "on" || !unit.complete) return;
  const inheriting = agentsAndJudges(unit).filter((node) => !setLine(node, "auto_memory"));
  const backends = inheriting.map((node) => routesOf(node, defaultsOf(unit))[0].backend);
  if (inheriting.length > 0 && backends.every((backend) => backend && !HAVE_AUTO_MEMORY.includes(backend))) {
    report("C132", {
      at: valueSite(line),
      message: "No node that inherits auto_memory has a backend that reads the memory file.",
    });
  }
}

export const backendChecks: EngineCheck = {
  codes: codesOf(LIMITS),
  checkNode,
  check: checkWorkflowMemory,
};
