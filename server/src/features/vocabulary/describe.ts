import { query } from "../../incremental/query";
import type { BotEdge, BotNode } from "../../model/graph";
import { schemaOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Comment } from "../../syntax/ast";
import { marginStartAt } from "../../syntax/faults/white-space";
import { lastCommentBefore } from "../../syntax/items";
import { kindSpec, LANGUAGE, type PropertySpec } from "../../syntax/language";
import { textAt } from "../../syntax/properties";
import { markdownBlock, markdownCode, markdownText } from "../../text/escape";
import { lineEndAt } from "../../text/lines";
import { indentationAt, type Site, sourceOf } from "../../text/site";
import { excerpt, listOf } from "../../text/words";
import { botCode, paragraphs } from "./term";

// What hovers and completion say of a property or a declared name, in Markdown.

const MOST_LINES = 12;
const LONGEST_LINE = 160;
const MOST_NAMES = 8;

/** The start of a text, cut to fit a hover. */
export function opening(text: string): string {
  const lines = text.split(/\r?\n/, MOST_LINES + 1);
  return lines.map((line, index) => (index < MOST_LINES ? excerpt(line, LONGEST_LINE) : "…")).join("\n");
}

/** A list of phrases in Markdown, cut short. */
export function someOf(phrases: readonly string[]): string {
  const distinct = [...new Set(phrases)];
  const more = distinct.length - MOST_NAMES;
  return listOf(more > 0 ? [...distinct.slice(0, MOST_NAMES), `${more} more`] : distinct);
}

export const someNames = (names: readonly string[]): string => someOf(names.map(markdownCode));

export const arrowOf = ({ from, to }: Pick<BotEdge, "from" | "to">): string => `${from} -> ${to}`;

export const nodeTitle = ({ kind, name }: Pick<BotNode, "kind" | "name">): string => `${kind} ${markdownCode(name)}`;

/** The run of comment lines that ends with this one. Completion asks for dozens at each keystroke. */
const documentationEndingAt = query(({ site }: Comment): string | undefined => {
  const { text } = site.anchor;
  const opener = `${indentationAt(site)}#`;
  const lines: string[] = [];
  for (let end = site.end + 1; end > 1 && lines.length < MOST_LINES;) {
    const start = marginStartAt(text, end - 1);
    if (!text.startsWith(opener, start)) break;
    const line = text.slice(start, end).replace(/^\s*#+/, "");
    if (/[\p{L}\p{Nd}]/u.test(line) && !/^\s*botwright:/.test(line)) lines.unshift(line.trim());
    end = start;
  }
  return lines.length > 0 ? markdownText(excerpt(lines.join(" "), 600)) : undefined;
});

/** The comment lines right above a site, as the author's own documentation of it. */
export function commentAbove(unit: Unit, site: Site): string | undefined {
  const file = unit.file(site.anchor.path);
  if (!file) return undefined;
  const line = marginStartAt(file.text, file.locate(site).start);
  const comment = file.comments[lastCommentBefore(file, line)];
  const isAbove = comment?.ownLine && lineEndAt(file.text, file.locate(comment.site).start) + 1 === line;
  return isAbove && indentationAt(comment.site) === indentationAt(site) ? documentationEndingAt(comment) : undefined;
}

export const sourceBlock = query((site: Site): string =>
  botCode(opening(sourceOf(site)).replaceAll(`\n${indentationAt(site)}`, "\n")),
);

/** A declaration or an entry as it is written, under its comment. */
export const describeSite = (unit: Unit, site: Site, ...facts: (string | false | undefined)[]): string =>
  paragraphs(sourceBlock(site), commentAbove(unit, site), ...facts);

export const describeText = (title: string, text: string): string =>
  paragraphs(botCode(title), markdownBlock(opening(text), "text"));

const routeOf = query((unit: Unit, node: string) => {
  const sources = unit.incoming(node).map(({ from }) => from);
  const targets = unit.outgoing(node).map(({ to }) => to);
  const route = [
    unit.entry === node && "The run starts here.",
    sources.length > 0 && `After ${someNames(sources)}.`,
    targets.length > 0 && `Leads to ${someNames(targets)}.`,
  ];
  return route.filter(Boolean).join(" ");
});

export function describeNode(unit: Unit, node: BotNode): string {
  const description = textAt(node, "description");
  const schemas = (["input", "output"] as const).map((side) => {
    const schema = schemaOf(unit, node, side);
    return schema && paragraphs(`Its ${side}:`, sourceBlock(schema.site));
  });
  return paragraphs(
    botCode(`${node.kind} ${node.name}:`),
    description ? markdownText(excerpt(description, 600)) : commentAbove(unit, node.declaration.site),
    routeOf(unit, node.name) || kindSpec(node.kind)?.description,
    ...schemas,
  );
}

export function describeProperty(spec: PropertySpec): string {
  const facts = [
    spec.status === "removed" && "The engine no longer accepts it.",
    spec.status === "profile-1-only" && "Refused under `dsl: 2`.",
    spec.status === "inert" && "It has no effect here.",
    spec.replacedBy && `Use ${markdownCode(spec.replacedBy)}.`,
    spec.required && "Required.",
    spec.requiredWhen && `Required when ${markdownCode(spec.requiredWhen)}.`,
    spec.onlyWhen && `Only ${spec.onlyWhen.startsWith("in ") ? spec.onlyWhen : `when ${markdownCode(spec.onlyWhen)}`}.`,
    spec.conflictsWith && `Not together with ${listOf(spec.conflictsWith.map(markdownCode), "or")}.`,
    spec.values ? `Takes ${listOf(spec.values.map(markdownCode), "or")}.` : LANGUAGE.valueTypes[spec.type],
    spec.default !== undefined && `The default is ${markdownCode(String(spec.default))}.`,
  ];
  return paragraphs(botCode(`${spec.name}: ${valueName(spec)}`), spec.description, facts.filter(Boolean).join(" "));
}

/** What a property takes, in a word. */
export const valueName = ({ references, code, type }: PropertySpec): string =>
  references ?? (code === "by-language" ? "code" : code) ?? type;
