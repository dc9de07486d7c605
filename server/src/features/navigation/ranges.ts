import type { StringLiteral, Value } from "../../syntax/ast";
import { expressionOf, walkExpression } from "../../syntax/expressions/expression";
import { extentOf, type Item, itemsAround, membersOf } from "../../syntax/items";
import { literalsIn } from "../../syntax/strings/literals";
import { itemsOf } from "../../syntax/properties";
import type { SourceFile } from "../../syntax/source-file";
import { templateOf } from "../../syntax/strings/template";
import type { LineIndex } from "../../text/line-index";
import type { Site } from "../../text/site";
import { contains, type Span } from "../../text/span";

export interface Fold extends Span {
  readonly kind?: "comment" | "imports";
}

/** Joins the spans that stand on lines next to each other. */
function runsOf(spans: readonly Span[], lineAt: (offset: number) => number): Span[] {
  const runs: Span[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (last && lineAt(span.start) === lineAt(last.end) + 1) runs[runs.length - 1] = { ...last, end: span.end };
    else runs.push(span);
  }
  return runs;
}

/** Whatever spans several lines: declarations, blocks, strings, mappings, and runs of comments or imports. */
export function foldsOf(file: SourceFile, lines: LineIndex, inPrograms: readonly Span[] = []): Fold[] {
  const lineAt = (offset: number) => lines.positionAt(offset).line;
  const extents = (item: Item): Span[] => [extentOf(file, item), ...membersOf(item).flatMap(extents)];
  const runs = (items: readonly { site: Site }[], kind: Fold["kind"]) =>
    runsOf(
      items.map(({ site }) => file.locate(site)),
      lineAt,
    ).map((run) => ({ ...run, kind }));
  const comments = file.comments.filter(({ ownLine }) => ownLine);
  return [
    ...file.declarations.flatMap(extents),
    ...inPrograms.map(({ start, end }) => ({ start, end })),
    ...runs(comments, "comment"),
    ...runs(file.imports, "imports"),
  ]
    .filter(({ start, end }) => lineAt(end) > lineAt(start))
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start }, index, all) => index === 0 || lineAt(start) !== lineAt(all[index - 1]?.start ?? 0));
}

const valueSites = (value: Value): Site[] => [
  value.site,
  ...(value.kind === "list" ? value.items.flatMap(valueSites) : []),
];

function partsOf(item: Item): (Site | undefined)[] {
  if (item.kind === "property") {
    const values = [...itemsOf(item), ...item.constraints.flatMap(({ values }) => values)];
    return [item.value?.site, ...item.constraints.map(({ site }) => site), ...values.flatMap(valueSites)];
  }
  if (item.kind !== "edge") return [];
  return [item.from, item.to, item.when, item.loop, item.foreach, item.with, item.with?.map].map((part) => part?.site);
}

function partsOfString({ site, value }: StringLiteral, isExpression: boolean): Site[] {
  const tree = isExpression ? expressionOf(value).expression : undefined;
  const references = templateOf(value).flatMap((part) => [part, { start: part.start + 2, end: part.end - 2 }]);
  const spans = [...references, ...(tree ? walkExpression(tree) : [])].filter(({ start, end }) => start < end);
  return [site, value.origin, ...spans.map((span) => value.site(span))];
}

function wordAt(lines: LineIndex, offset: number): Span[] {
  const { line } = lines.positionAt(offset);
  const words = [...lines.lineText(line).matchAll(/[\p{L}\p{Nd}_]+/gu)];
  return words.map(({ 0: word, index }) => ({
    start: lines.lineStart(line) + index,
    end: lines.lineStart(line) + index + word.length,
  }));
}

/** What a selection grows through from an offset, innermost first. Each holds the one before it. */
export function selectionsAt(
  file: SourceFile,
  lines: LineIndex,
  offset: number,
  inPrograms: readonly Span[] = [],
): Span[] {
  const around = itemsAround(file, offset);
  const [holder, item] = [around.at(-2)?.item, around.at(-1)?.item];
  const keys = [holder, item].map((line) => (line?.kind === "property" ? line.key.text : undefined));
  const isExpression = item?.kind === "edge" || keys[0] === "expr" || keys[1] === "when";
  const strings = item && (item.kind === "edge" || membersOf(item).length === 0) ? literalsIn(item) : [];
  const sites = [...(item ? partsOf(item) : []), ...strings.flatMap((literal) => partsOfString(literal, isExpression))];
  const located = [...sites, ...file.comments.map(({ site }) => site)].flatMap((site) =>
    site ? file.locate(site) : [],
  );
  const candidates = [
    ...wordAt(lines, offset),
    ...located,
    ...inPrograms,
    ...around,
    { start: 0, end: file.text.length },
  ]
    .filter(({ start, end }) => start <= offset && offset <= end)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  const chain: Span[] = [];
  for (const { start, end } of candidates) {
    const outer = chain.at(-1);
    if (!outer || (contains(outer, { start, end }) && end - start < outer.end - outer.start))
      chain.push({ start, end });
  }
  return chain.reverse();
}
