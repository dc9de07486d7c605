import { query } from "../../incremental/query";
import { type Declaration, NODE_KINDS, type Property } from "../ast";
import { kindSpec, lineSpec, propertySpec } from "../language";
import { textOf } from "../properties";

/** Lines that were surely meant for a declaration of their own, and have fallen into the one above for want of a header. */
export interface HeadlessLines {
  readonly lines: ReadonlySet<Property>;
  readonly first: Property;
  /** The first that the engine's parser refuses. If there is none, they silently override the lines above. */
  readonly refused?: Property;
}

const isTyped = ({ value }: Property) => kindSpec("schema")?.entries?.types?.includes(textOf(value) ?? "") === true;

const isRefused = (kind: string, line: Property) =>
  kind === "schema" || kind === "vars" ? !isTyped(line) : !lineSpec(kind, line.key.text);

const couldStandAlone = (lines: readonly Property[]) =>
  lines.every(isTyped) || NODE_KINDS.some((kind) => lines.every(({ key }) => propertySpec(kind, key.text)));

/** The lines below the last blank line. */
function lastParagraph(lines: readonly Property[]): readonly Property[] {
  const start = lines.findLastIndex(({ site }, index) => {
    const above = lines[index - 1]?.site;
    return above && /\n *\r?\n/.test(site.anchor.text.slice(above.end, site.start));
  });
  return start < 0 ? [] : lines.slice(start);
}

export const headlessLinesOf = query((declaration: Declaration): HeadlessLines | undefined => {
  if (!("properties" in declaration)) return undefined;
  const { kind, properties } = declaration;
  // A workflow keeps its vars in a block, and it is that block's header which can go missing.
  const lines =
    kind === "workflow"
      ? properties.filter((line) => isTyped(line) && isRefused(kind, line))
      : lastParagraph(properties);
  const [first] = lines;
  if (!first || !couldStandAlone(lines)) return undefined;
  const above = new Set(properties.slice(0, properties.indexOf(first)).map(({ key }) => key.text));
  const refused = lines.filter((line) => isRefused(kind, line));
  const repeated = kindSpec(kind)?.entries ? [] : lines.filter(({ key }) => above.has(key.text));
  const isOutOfPlace = refused.length === lines.length || refused.length + repeated.length >= 2;
  return isOutOfPlace ? { lines: new Set(lines), first, refused: refused[0] } : undefined;
});
