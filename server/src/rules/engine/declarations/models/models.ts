import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { type Defaults, defaultsOf, setLine, settledText } from "../../../../model/settings";
import { isTrue, mappedTextOf, propertyOf, textAt } from "../../../../syntax/properties";
import type { MappedText } from "../../../../text/mapped-text";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { lacks, removal, setting, valueSite } from "../lines";
import { callsModel, isLiteral, namesBackend, ownBackendOf, type Route, routesOf } from "./routes";

const PROVIDERS = ["anthropic", "zai", "moonshot", "openai", "auto"];
const IGNORE_PROVIDER_CHAINS = ["claw", "codex", "kimi", "grok", "pi", "opencode"];
const HAS_ULTRACODE = /(^|\/)opus$|opus-4-8|fable|claude-([a-z]+-)?5/i;

/** The elements of `provider: "a, b:model"`. */
const stepsOf = (chain: MappedText) =>
  [...chain.text.matchAll(/[^,\s](?:[^,]*[^,\s])?/g)].map(({ 0: text, index: start }) => {
    const [provider = "", ...model] = text.split(":");
    const siteOf = (length: number) => chain.site({ start, end: start + length });
    return { provider: provider.trim(), model: model.length > 0 ? model.join(":") : undefined, siteOf, text };
  });

function checkProviders(node: BotNode, report: EngineReport<"C087" | "C088" | "C172">): void {
  const value = setLine(node, "provider")?.value;
  const chain = isLiteral(settledText(node, "provider")) ? mappedTextOf(value) : undefined;
  if (!value || !chain) return;
  const steps = stepsOf(chain);
  for (const { provider: name, model, siteOf, text } of steps) {
    if (name === "" || model === "") {
      report("C172", {
        at: siteOf(text.length),
        message: `"${text}" needs a provider before its colon and a model after it.`,
      });
    }
    if (name !== "" && !PROVIDERS.includes(name)) {
      const message = `The engine knows no provider ${name}, and will choose one itself.`;
      report("C087", unknownName({ at: siteOf(name.length), name, known: PROVIDERS, message }));
    }
  }
  const backend = ownBackendOf(node) ?? "";
  if (steps.length > 1 && IGNORE_PROVIDER_CHAINS.includes(backend)) {
    report("C088", { at: value.site, message: `On ${backend}, no provider after the first is ever tried.` });
  }
}

function checkGateway(node: BotNode, { settings, backend }: Route, report: EngineReport<"C186">): void {
  const line = setLine(settings, "model");
  const model = settledText(settings, "model");
  if (!line || !isLiteral(model) || !model.startsWith("openai_compatible/")) return;
  const provider = settledText(settings, "provider") ?? "auto";
  const isSettled = isLiteral(settledText(settings, "backend") ?? settledText(node, "backend") ?? "");
  const rival = isSettled && backend && backend !== "claw" ? `the backend ${backend}` : undefined;
  const obstacle =
    rival ?? (provider !== "auto" && PROVIDERS.includes(provider) ? `the provider ${provider}` : undefined);
  if (obstacle) {
    report("C186", {
      at: valueSite(line),
      message: `An openai_compatible model runs only on claw, and will be refused with ${obstacle}.`,
    });
  }
}

function checkMemory(node: BotNode, report: EngineReport<"C047" | "C048" | "C171" | "C319">): void {
  const memory = propertyOf(node, "memory");
  if (!memory || !isTrue(memory, "enabled")) return;
  const at = memory.key.site;
  const backend = ownBackendOf(node) ?? "claw";
  const [visibility, root] = [setLine(memory, "visibility"), propertyOf(memory, "project_root")];
  if (backend !== "claw")
    report("C047", { at, message: `Only claw has the memory tools, so on ${backend} this block does nothing.` });
  if (lacks(memory, "memory", "scope")) {
    const remedies = () => [setting(memory, "scope", `"${node.declaration.name.text}"`)];
    report("C048", { at, message: "Enabled memory needs a scope:, which names its folder.", remedies });
  }
  if (visibility && root && isTrue(memory, "project_root")) {
    const message = "visibility takes the place of project_root, and the two cannot be used together.";
    report("C171", { at: root.key.site, message, remedies: () => [removal(root)] });
  }
  if (visibility && textAt(memory, "visibility") === "global" && textAt(memory, "write") !== "false") {
    const remedies = () => [setting(memory, "write", "false")];
    report("C319", {
      at: visibility.key.site,
      message: "Global memory is for reading, so it needs write: false.",
      remedies,
    });
  }
}

function checkChoice(node: BotNode, report: EngineReport<"C018" | "C037" | "C089">, defaults: Defaults): void {
  const { text: name, site: at } = node.declaration.name;
  const hasNoBackend = !namesBackend(node) && (textAt(node, "backend") === "auto" || lacks(node, node.kind, "backend"));
  if (hasNoBackend && lacks(node, node.kind, "model") && defaults.whole && (defaults.backend ?? "auto") === "auto") {
    const message = `${node.kind} ${name} has no model: or backend:, so it runs on whatever the host has credentials for.`;
    report("C018", { at, message });
  }
  const [effort, model] = [propertyOf(node, "reasoning_effort"), settledText(node, "model")];
  if (effort && textAt(node, "reasoning_effort") === "ultracode" && isLiteral(model) && !HAS_ULTRACODE.test(model)) {
    report("C089", {
      at: valueSite(effort),
      message: `${model} has no ultracode mode, so it will run with a lower effort.`,
    });
  }
  const tokens = propertyOf(node, "max_tokens")?.value;
  if (
    isAgentOrJudge(node) &&
    tokens?.kind === "number" &&
    defaults.maxTokens > 0 &&
    tokens.value > defaults.maxTokens
  ) {
    report("C037", {
      at: tokens.site,
      message: `This is more than the whole run's budget of ${defaults.maxTokens} tokens.`,
    });
  }
}

export const modelChecks = defineEngineCheck({
  codes: {
    C018: warning(
      "It is a warning when an agent, a judge or an `llm` router has no model, no backend and no default backend.",
    ),
    C037: warning("A node's `max_tokens:` is above the workflow's budget."),
    C047: warning("Memory is enabled on a backend other than `claw`."),
    C048: error("Memory is enabled with no `scope:`."),
    C087: warning("`provider:` names a provider that the engine does not know."),
    C088: warning("`provider:` lists several providers on a backend that tries only the first."),
    C089: warning("`reasoning_effort: ultracode` is set for a model that lacks it."),
    C171: error("Enabled memory has both `visibility:` and `project_root: true`."),
    C172: warning("A `provider:model` step has an empty side."),
    C186: warning("An `openai_compatible/…` model has a backend other than `claw`, or a vendor as its provider."),
    C319: warning("Enabled memory is `global` without `write: false`."),
  },
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    if (!callsModel(node)) return;
    checkChoice(node, report, defaults);
    checkProviders(node, report);
    for (const route of routesOf(node, defaults)) checkGateway(node, route, report);
    if (isAgentOrJudge(node)) checkMemory(node, report);
  },
});
