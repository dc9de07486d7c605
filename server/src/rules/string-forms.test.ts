import { describe, expect, test } from "vitest";
import { toolBodies } from "../model/bodies";
import { literalFor } from "../syntax/string-encoder";
import { applyEdits } from "../text/edits";
import { unitOf, withWorkflow } from "../testing/bots";
import { diagnosticsOf } from "../testing/check";
import { RULES } from ".";

// A rule about a body judges its text, however the file spells it.

function rewritten(bot: string, form: "quoted" | "raw" | "block"): string {
  const unit = unitOf(bot);
  const edits = toolBodies(unit).flatMap(({ literal, text }) => {
    const value = form === "block" ? text.text.replace(/\n?$/, "\n") : text.text;
    const source = literalFor(value, { form, escapes: true, indentation: "    " });
    return literal && source !== undefined ? [{ ...unit.locate(literal.site), text: source }] : [];
  });
  return `dsl: 2\n\n${applyEdits(bot, edits)}`;
}

/** Moves the tool `run` into a group. */
function grouped(bot: string): string {
  const inGroup = (tool: string) => `group g(p):\n${tool.replace(/^(?=.)/gm, "  ")}\nuse g as one with { p: "x" }\n\n`;
  return bot
    .replace(/^workflow [^]*/m, (workflow) => workflow.replace(/\brun\b/g, "one.run"))
    .replace(/^tool run:[^]*?(?=^workflow )/m, inGroup);
}

const bodyRules = RULES.filter(({ id }) => /^(?:braced-env|raw-ref|quoting|syntax)\/(?!verbatim-escape)/.test(id));

describe.each(bodyRules)("$id", ({ id, examples }) => {
  const count = (bot: string) => diagnosticsOf(new RegExp(`^${id}$|^E0`), bot).length;
  const bots = [...examples.flagged, ...examples.quiet].filter((bot) => typeof bot === "string").map(withWorkflow);

  test.each([
    ["in quotes", (bot: string) => rewritten(bot, "quoted")],
    ["in backticks", (bot: string) => rewritten(bot, "raw")],
    ["in a block", (bot: string) => rewritten(bot, "block")],
    ["with CRLF", (bot: string) => bot.replaceAll("\n", "\r\n")],
    ["in a group", grouped],
  ])("keeps its verdicts %s", (_, rewrite) => {
    for (const bot of bots) expect(count(rewrite(bot)), rewrite(bot)).toBe(count(bot));
  });
});
