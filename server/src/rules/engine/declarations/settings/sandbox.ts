import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { defaultsOf, sandboxModeOf, setLine } from "../../../../model/settings";
import type { Unit } from "../../../../model/unit";
import type { Property, SettingDeclaration } from "../../../../syntax/ast";
import { propertySpec } from "../../../../syntax/language";
import { describedLines, itemsOf, propertyOf, textAt, textOf, textsOf } from "../../../../syntax/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { lacks, removal, setting, valueSite } from "../lines";

type Report = EngineReport<"C044" | "C060" | "C082" | "C128" | "C312">;

const isContainer = (mode: string | undefined) => mode === "auto" || mode === "inline";
const modeSite = (sandbox: Property) => valueSite(propertyOf(sandbox, "mode") ?? sandbox);

function checkBlock(sandbox: Property, mode: string | undefined, report: Report): void {
  const at = sandbox.key.site;
  if (mode === "inline" && lacks(sandbox, "sandbox", "image", "build")) {
    const note = "A sandbox: block with no mode: is inline.";
    report("C044", { at, message: "An inline sandbox needs an image: or a build:.", note });
  } else if (setLine(sandbox, "image") && propertyOf(sandbox, "build")) {
    report("C044", { at, message: "A sandbox has an image: or a build:, not both." });
  }
  const network = propertyOf(sandbox, "network");
  if (
    network &&
    lacks(network, "sandbox.network", "mode") &&
    (setLine(network, "preset") || setLine(network, "rules"))
  ) {
    report("C312", {
      at: network.key.site,
      message: "With no mode:, the network is open and its preset and rules block nothing.",
      remedies: () => [setting(network, "mode", "allowlist")],
    });
  }
}

function checkNode(node: BotNode, report: Report, unit: Unit): void {
  const defaults = defaultsOf(unit);
  const sandbox = propertySpec(node.kind, "sandbox") && propertyOf(node, "sandbox");
  const mode = sandboxModeOf(node);
  if (sandbox) checkBlock(sandbox, mode, report);
  if (sandbox && mode === "none" && defaults.sandbox !== "none" && defaults.whole) {
    const message = "sandbox: none has no effect on a node, which still runs in the workflow's sandbox.";
    report("C128", { at: modeSite(sandbox), message, remedies: () => [removal(sandbox)] });
  }
  if (!isAgentOrJudge(node) || !isContainer(defaults.sandbox)) return;
  const board = itemsOf(propertyOf(node, "capabilities")).find((item) => /^board($|\.)/.test(textOf(item) ?? ""));
  if (board) {
    const message =
      "From a sandbox, the board is reached through iterion's server; without one, this node has no board tools.";
    report("C082", { at: board.site, message });
  }
}

function drivesBrowser(server: SettingDeclaration): boolean {
  const command = textAt(server, "command") ?? "";
  const viaNpx =
    command === "npx" && textsOf(propertyOf(server, "args")).some((word) => word.includes("@playwright/mcp"));
  return viaNpx || /playwright[-_]mcp/i.test(command);
}

function checkBrowser(unit: Unit, sandbox: Property, report: Report): void {
  const server = unit.all("mcp_server").find(drivesBrowser);
  if (!server || sandbox.broken || /sandbox-(full-)?browser|^browser$/i.test(textAt(sandbox, "image") ?? "")) return;
  report("C060", {
    at: sandbox.key.site,
    message: `The server ${server.name.text} drives a browser, and this sandbox's image is not a browser image.`,
    related: [{ at: server.name.site, label: "the Playwright server" }],
  });
}

export const sandboxChecks = defineEngineCheck({
  codes: {
    C044: error("Or it is inline with neither `image:` nor `build:`, or has both."),
    C060: error("The bot has a Playwright server, and its sandbox does not have a browser image."),
    C082: warning("An agent or judge has a board capability in a workflow that declares a sandbox."),
    C128: warning("The workflow has `sandbox: none`; or a node has, where it does nothing."),
    C312: warning("A sandbox's `network:` has a preset or rules and no `mode:`, so it is open."),
  },
  checkNode,
  check(unit, report) {
    const sandbox = propertyOf(unit.settings, "sandbox");
    const mode = defaultsOf(unit).sandbox;
    if (!sandbox) return;
    checkBlock(sandbox, mode, report);
    if (isContainer(mode)) checkBrowser(unit, sandbox, report);
    if (mode === "none") {
      const message = "With sandbox: none, every command runs on the host, with its files and credentials.";
      report("C128", { at: modeSite(sandbox), message, remedies: () => [removal(sandbox)] });
    }
  },
});

const ENTRY_LISTS = new Map([
  ["sandbox.mounts", "a mount"],
  ["sandbox.network.rules", "a rule"],
]);

export const emptyEntryChecks = defineEngineCheck({
  parseStage: true,
  codes: { E020: error("Or a sandbox's `mounts:` or `rules:` holds an empty string.") },
  checkDeclaration(declaration, report) {
    for (const { kind, property } of describedLines(declaration)) {
      const entry = ENTRY_LISTS.get(`${kind}.${property.key.text}`);
      for (const item of entry && property.value?.kind === "list" ? itemsOf(property) : []) {
        if (textOf(item) === "") report("E020", { at: item.site, message: `An empty string is not ${entry}.` });
      }
    }
  },
});
