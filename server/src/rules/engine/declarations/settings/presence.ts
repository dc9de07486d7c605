import type { BotNode } from "../../../../model/graph";
import { type Defaults, defaultsOf, setLine } from "../../../../model/settings";
import type { NodeKind } from "../../../../syntax/ast";
import { propertySpec } from "../../../../syntax/language";
import { textOf } from "../../../../syntax/properties";
import type { EngineCheck, EngineCode } from "../../check";
import { codesOf } from "../../codes";
import { lacks, removal, setting } from "../lines";

interface PresenceRule extends EngineCode {
  readonly code: string;
  readonly kinds: readonly NodeKind[];
  readonly keys: readonly string[];
  /** Absent means always. */
  when?(node: BotNode, defaults: Defaults): boolean;
  /** A key and a value that would mend it. */
  readonly cure?: readonly [string, string];
}

/** The node must have one of the keys. */
interface Needed extends PresenceRule {
  /** Follows the kind and the name of the node. */
  readonly lacking: string;
}

/** The node may have none of the keys. */
interface Unwanted extends PresenceRule {
  /** Follows the key. */
  readonly having: string;
}

/** A flag that is off is as good as absent. */
function isOff(kind: string, key: string, text: string | undefined): boolean {
  const type = propertySpec(kind, key)?.type;
  return (type === "bool" && text === "false") || (type === "int" && text === "0");
}

/** Applies a table of the properties that a node must have, or must not. */
export const presenceCheck = (rules: readonly (Needed | Unwanted)[]): EngineCheck => ({
  codes: codesOf(rules),
  checkNode(node, report, unit) {
    const defaults = defaultsOf(unit);
    const { declaration, kind } = node;
    for (const rule of rules) {
      if (!rule.kinds.includes(kind) || rule.when?.(node, defaults) === false) continue;
      const cures = () => (rule.cure ? [setting(declaration, ...rule.cure)] : []);
      if ("lacking" in rule) {
        const { text, site: at } = declaration.name;
        if (lacks(node, kind, ...rule.keys))
          report(rule.code, { at, message: `${kind} ${text} ${rule.lacking}`, remedies: cures });
        continue;
      }
      for (const key of rule.keys) {
        const line = setLine(node, key);
        if (!line || line.broken || !(line.value || line.body.length > 0) || isOff(kind, key, textOf(line.value)))
          continue;
        report(rule.code, {
          at: line.key.site,
          message: `${key} ${rule.having}`,
          remedies: () => [...cures(), removal(line)],
        });
      }
    }
  },
});

/** The node's `key` is surely none of these words. A word that the key does not take is reported on its own. */
export function isOtherThan(node: BotNode, key: string, ...words: string[]): boolean {
  const text = textOf(setLine(node, key)?.value);
  if (text === undefined) return lacks(node, node.kind, key);
  return !words.includes(text) && (propertySpec(node.kind, key)?.values ?? ["true", "false"]).includes(text);
}
