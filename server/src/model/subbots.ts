import { dirname, isAbsolute, join } from "pathe";
import type { NodeDeclaration } from "../syntax/ast";
import { propertyOf, textOf } from "../syntax/properties";

/** The file that a subbot runs. Undefined for a bot that is named by a `bot://` address or a reference. */
export function subbotPath(node: NodeDeclaration): string | undefined {
  const line = node.kind === "subbot" ? propertyOf(node, "source") : undefined;
  const source = line?.broken ? undefined : textOf(line?.value);
  if (!source || /:\/\/|\{\{/.test(source)) return undefined;
  return isAbsolute(source) ? source : join(dirname(node.site.anchor.path), source);
}
