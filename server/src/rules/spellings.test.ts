import { describe, expect, test } from "vitest";
import { toolBodies } from "../model/bodies";
import { passagesOfEdge } from "../model/passages";
import { readsOf, siteOfRead } from "../model/reads";
import { propertyOf } from "../syntax/properties";
import { literalFor } from "../syntax/strings/encoder";
import { unitOf, withWorkflow } from "../testing/bots";
import { diagnosticsOf } from "../testing/check";
import { applyEdits } from "../text/edits";
import { sliceOf } from "../text/span";
import { RULES } from ".";

// A rule judges the program, however the file spells it.

function rewritten(bot: string, form: "quoted" | "raw" | "block", profile: 1 | 2): string {
  const unit = unitOf(bot);
  const edits = toolBodies(unit).flatMap(({ literal, text, namesTool }) => {
    const value = form === "block" ? text.text.replace(/\n?$/, "\n") : text.text;
    const spelt = (as: typeof form) => literalFor(value, { form: as, escapes: profile === 2, indentation: "    " });
    const source = namesTool && form === "block" ? undefined : (spelt(form) ?? spelt("raw") ?? spelt("block"));
    return literal && source !== undefined ? [{ ...unit.locate(literal.site), text: source }] : [];
  });
  return `dsl: ${profile}\n\n${applyEdits(bot, edits).replace(/^dsl: \d\n/m, "")}`;
}

/** Moves into one group every node that a group can hold. */
function grouped(bot: string): string {
  const unit = unitOf(bot);
  const members = [...unit.nodes.values()].filter(({ kind }) => /^(agent|judge|router|human|tool|compute)$/.test(kind));
  const spans = members.map(({ declaration }) => unit.locate(declaration.site));
  const reads = unit.edges.flatMap(passagesOfEdge).flatMap(readsOf);
  const uses = [
    propertyOf(unit.workflow, "entry")!.value!.site,
    ...unit.edges.flatMap(({ syntax }) => [syntax.from.site, syntax.to.site]),
    ...reads.filter(({ namespace }) => namespace === "outputs").map((read) => siteOfRead(read, 0)),
  ].map((site) => unit.locate(site));
  const starts = uses.filter((use) => members.some(({ name }) => name === sliceOf(bot, use))).map(({ start }) => start);
  const edits = [
    ...spans.map((span) => ({ ...span, text: "" })),
    ...[...new Set(starts)].map((start) => ({ start, end: start, text: "one." })),
  ];
  const body = spans.map((span) => sliceOf(bot, span).replace(/^(?=.)/gm, "  ")).join("\n");
  // A fail node stays outside, so its message names a member by the use.
  const outside = applyEdits(bot, edits).replace(/^( +message: "\{\{outputs\.)/gm, "$1one.");
  return `${outside}\ngroup g(p):\n${body}\n\nuse g as one with { p: "x" }\n`;
}

// quoting/verbatim-escape is about the spelling itself. Examples of several files are not rewritten.
const judged = RULES.filter(
  ({ id, examples }) => id !== "quoting/verbatim-escape" && examples().flagged.some((bot) => typeof bot === "string"),
);

describe.each(judged)("$id", ({ id, examples }) => {
  const count = (bot: string) => diagnosticsOf(new RegExp(`^${id}$|^E0`), bot).length;
  const bots = [...examples().flagged, ...examples().quiet].filter((bot) => typeof bot === "string").map(withWorkflow);

  test.each([
    ["in quotes", (bot: string) => rewritten(bot, "quoted", 2)],
    ["in backticks", (bot: string) => rewritten(bot, "raw", 2)],
    ["in a block", (bot: string) => rewritten(bot, "block", 2)],
    ["under profile 1", (bot: string) => rewritten(bot, "raw", 1)],
    ["with CRLF", (bot: string) => bot.replaceAll("\n", "\r\n")],
    ["in a group", grouped],
  ])("keeps its verdicts %s", (_, rewrite) => {
    for (const bot of bots) expect(count(rewrite(bot)), rewrite(bot)).toBe(count(bot));
  });
});
