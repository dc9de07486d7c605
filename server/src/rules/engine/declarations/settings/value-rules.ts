import type { Property, Value } from "../../../../syntax/ast";
import { type EntrySpec, lineSpec, type PropertySpec } from "../../../../syntax/language";
import { type Holder, itemsOf, linesByKey, textOf } from "../../../../syntax/properties";
import { getOrAdd } from "../../../../text/collections";
import type { Finding } from "../../../finding";
import type { EngineCheck, EngineCode, EngineReport } from "../../check";
import { codesOf } from "../../codes";
import { PROPERTY_SHAPES } from "../parse/shapes";

/** One value of a setting, or one element of its list. */
export interface Setting {
  readonly key: string;
  readonly text: string;
  readonly value: Value;
  /** The words that `properties.json` allows. */
  readonly words: readonly string[];
  /** The declaration or block that holds the line. */
  readonly holder: Holder;
}

/** A check of one value that needs to know little or nothing else. */
export interface ValueRule extends EngineCode {
  readonly code: string;
  /** `KIND.KEY`, a bare `KEY` for any kind that has it, or `KIND.*` for the entries of a block. */
  readonly on: readonly string[];
  fault(setting: Setting): string | Finding | undefined;
}

/** The parser has reported a value of the wrong shape, so it is not judged again. */
function judgedValues(line: Property, spec: PropertySpec | EntrySpec): readonly Value[] {
  const shape = "type" in spec ? PROPERTY_SHAPES[spec.type] : undefined;
  if (line.broken || !line.value || shape?.accepts(line.value) === false) return [];
  return itemsOf(line).filter((item) => item === line.value || shape?.inner?.accepts(item) !== false);
}

const SETTING_KINDS = new Set(["attachments", "secrets", "mcp_server", "supervisor"]);

/** Applies a table of rules to every line that the compiler reads, at any depth. */
export function valueCheck(rules: readonly ValueRule[]): EngineCheck {
  const byPlace = new Map<string, ValueRule[]>();
  for (const rule of rules) for (const place of rule.on) getOrAdd(byPlace, place, () => []).push(rule);
  const rulesFor = (kind: string, key: string) => [`${kind}.${key}`, key].flatMap((place) => byPlace.get(place) ?? []);

  function checkLines(holder: Holder, kind: string, report: EngineReport): void {
    for (const [key, line] of linesByKey(holder)) {
      const spec = lineSpec(kind, key);
      if (!spec) continue;
      const words = ("values" in spec && spec.values) || [];
      for (const rule of rulesFor(kind, "name" in spec ? key : "*")) {
        for (const value of judgedValues(line, spec)) {
          const text = textOf(value);
          const saysNothing = text === undefined || (text === "" && value === line.value) || text.includes("{{params.");
          const fault = saysNothing ? undefined : rule.fault({ key, text, value, words, holder });
          if (fault) report(rule.code, typeof fault === "string" ? { at: value.site, message: fault } : fault);
        }
      }
      if (spec.block) checkLines(line, spec.block, report);
    }
  }

  return {
    codes: codesOf(rules),
    checkDeclaration(declaration, report, unit) {
      const isRead =
        declaration.kind === "workflow" ? declaration === unit.settings : SETTING_KINDS.has(declaration.kind);
      if (isRead && "properties" in declaration) checkLines(declaration, declaration.kind, report);
    },
    checkNode: (node, report) => checkLines(node, node.kind, report),
  };
}
