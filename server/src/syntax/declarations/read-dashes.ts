import { insertBefore } from "../../text/edits";
import { safeFix } from "../../text/remedy";
import { spanning } from "../../text/site";
import type { ListValue, Value } from "../ast";
import { alignment, marginOf } from "../faults/indentation";
import { bodyOf, type ParseNode } from "../tree/parse-node";
import { expectValue } from "./read-values";
import { Parts, type Reading } from "./reading";

/** A list of `- item` lines. YAML lets them stand level with their key, and the engine does not. */
export function readDashes(
  reading: Reading,
  lines: readonly ParseNode[],
  isLevelWithKey: boolean,
  level: number,
): ListValue {
  const first = lines[0] as ParseNode;
  if (isLevelWithKey) {
    const fix = safeFix(
      "Indent the items",
      lines.map((line) => insertBefore(reading.site(line), "  ")),
    );
    reading.fail("E002", "The items of a list must be indented further than its key.", first.children[0] ?? first, fix);
  }
  const misaligned = alignment(level);
  const items: Value[] = [];
  for (const line of lines) {
    const fault = misaligned(reading.site(line));
    if (fault) reading.report(fault);
    const parts = new Parts(reading, line);
    const dash = parts.expect("`-` and the next item of the list", "-");
    if (dash && parts.next?.start === dash.end)
      reading.fail("E001", "Expected a space after the `-` of an item.", dash);
    const value = dash && expectValue(reading, parts, "an item after `-`");
    if (value) items.push(value);
    parts.finish("the end of the item (more than a name needs quotes)");
    const [nested] = bodyOf(line)?.children ?? [];
    if (nested) reading.fail("E003", "An item of a list has no lines below it.", marginOf(reading.site(nested)));
  }
  return {
    kind: "list",
    style: "dashes",
    items,
    site: spanning(reading.site(first), items.at(-1)?.site ?? reading.site(first)),
  };
}
