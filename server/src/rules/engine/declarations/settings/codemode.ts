import { isCliBackend } from "../../../../flow/roles";
import type { BotNode } from "../../../../model/graph";
import { isAgentOrJudge } from "../../../../model/nodes";
import { codemodeOf, type Defaults, defaultsOf, settledText } from "../../../../model/settings";
import type { Unit } from "../../../../model/unit";
import type { Property } from "../../../../syntax/ast";
import { lineSpec } from "../../../../syntax/language";
import { describedLines, linesOf, propertyOf, textAt, textOf } from "../../../../syntax/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { removal, valueSite } from "../lines";
import { routesOf } from "../models/routes";
import { durationSign } from "./durations";

type Report = EngineReport<"C339" | "C348" | "C349" | "C355">;

const isQuota = ({ key }: Property) => key.text === "store_entries" || key.text === "store_bytes";

/** To the engine, 0 and `""` are the same as no line. */
const isBound = (line: Property) =>
  lineSpec("codemode", line.key.text) !== undefined &&
  !["mode", "defer"].includes(line.key.text) &&
  !isQuota(line) &&
  !["", "0"].includes(textOf(line.value) ?? "");

export const quotaChecks = defineEngineCheck({
  parseStage: true,
  codes: { E020: error("Or a node's `codemode:` sets `store_entries:` or `store_bytes:`.") },
  checkDeclaration(declaration, report) {
    for (const { kind, property } of declaration.kind === "workflow" ? [] : describedLines(declaration)) {
      if (kind !== "codemode" || !isQuota(property)) continue;
      report("E020", {
        at: property.key.site,
        message: `${property.key.text} is a quota for the whole run, so it belongs in the workflow's codemode:.`,
        remedies: () => [removal(property)],
      });
    }
  },
});

function checkDurations(block: Property | undefined, report: Report): void {
  for (const key of ["wall", "cpu"]) {
    const [line, text] = [propertyOf(block, key), settledText(block, key)];
    if (!line || text === undefined || line.value?.kind === "number" || (durationSign(text) ?? -1) >= 0) continue;
    const message = `${key} takes a duration such as "90s" or "2m", from 0 up, so the default applies in place of this.`;
    report("C349", { at: valueSite(line), message });
  }
}

function checkSwitchedOff(block: Property, report: Report): void {
  const [bound, defer] = [linesOf(block).find(isBound), propertyOf(block, "defer")];
  const idle = (line: Property) => ({
    at: line.key.site,
    message: `${line.key.text} has no effect, because this node's codemode is off.`,
    remedies: () => [removal(line)],
  });
  if (bound) report("C348", idle(bound));
  if (defer && textAt(block, "defer")?.toLowerCase() === "on") report("C355", idle(defer));
}

function checkBackends(node: BotNode, block: Property | undefined, defaults: Defaults, report: Report): void {
  const route = routesOf(node, defaults).find(({ backend }) => isCliBackend(backend));
  if (!route) return;
  report("C339", {
    at: block && !route.fallback ? valueSite(block) : route.site,
    message: `${route.backend} has no codemode tool, and ${block ? "this node" : "the workflow"} turns codemode on. Use claw, or give the node codemode: off.`,
  });
}

function checkNode(node: BotNode, report: Report, unit: Unit): void {
  const defaults = defaultsOf(unit);
  if (!isAgentOrJudge(node) || node.declaration.broken) return;
  const [block, mode] = [propertyOf(node, "codemode"), codemodeOf(node)];
  if (block && mode === "off") checkSwitchedOff(block, report);
  else checkDurations(block, report);
  if ((mode ?? (defaults.whole && defaults.codemode)) === "on") checkBackends(node, block, defaults, report);
}

export const codemodeChecks = defineEngineCheck({
  codes: {
    C339: error("Codemode is on for a node whose backend has no codemode tool."),
    C348: warning("A node's `codemode:` has `mode: off` and a bound."),
    C349: warning("A codemode's `wall:` or `cpu:` is not a duration, or is negative."),
    C355: warning("A node's `codemode:` has `mode: off` and `defer: on`."),
  },
  checkNode,
  check(unit, report) {
    checkDurations(propertyOf(unit.settings, "codemode"), report);
  },
});
