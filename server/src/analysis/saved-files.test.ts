import { describe, expect, test } from "vitest";
import { fixAll } from "../fixes/fix-all";
import { RULES } from "../rules";
import { MAIN, snapshotOf, withWorkflow, workspaceOf } from "../testing/bots";
import { sliceOf } from "../text/span";

/** A bot that each rule flags. */
const BOTS = RULES.flatMap(({ examples }) => examples().flagged.find((bot) => typeof bot === "string") ?? []).map(
  withWorkflow,
);

function findingsIn(text: string, path = MAIN): string[] {
  const snapshot = workspaceOf(new Map([[path, text]])).snapshot();
  const wordsAt = (source: string) => source.replace(/\s+/g, " ").trim();
  return snapshot.diagnostics(path).map(({ code, location }) => `${code} at ${wordsAt(sliceOf(text, location))}`);
}

test.each<[string, (bot: string) => string]>([
  ["CRLF", (bot) => bot.replaceAll("\n", "\r\n")],
  ["mixed line ends", (bot) => bot.replace(/\n/g, (_, at: number) => (at % 2 ? "\r\n" : "\n"))],
  ["a BOM", (bot) => `\uFEFF${bot}`],
  ["no final newline", (bot) => bot.trimEnd()],
  ["trailing spaces", (bot) => bot.replace(/^(\w.*| +\w+: [\w"].*| +\w+ -> .*|)$/gm, "$1  ")],
  ["accents and emoji", (bot) => bot.replace(/^(?=\w)/gm, "# déjà 😀\n")],
])("with %s, every rule finds the same on the same words", (_, saved) => {
  for (const bot of BOTS) expect(findingsIn(saved(bot)), saved(bot)).toEqual(findingsIn(bot));
});

test("spaces, # and accents in the path change nothing", () => {
  for (const bot of BOTS) expect(findingsIn(bot, "/my bots/#1 é 100%/main.bot")).toEqual(findingsIn(bot));
});

describe("what the engine refuses", () => {
  const CLEAN = withWorkflow('tool t:\n  command: "echo a"\n');

  test.each([
    ["tabs", CLEAN.replaceAll("  ", "\t"), /tab/i],
    ["no-break spaces", CLEAN.replaceAll("  ", "\u00a0\u00a0"), /no-break/i],
    ["curly quotes", CLEAN.replace('"echo a"', "“echo a”"), /curly/i],
    ["CR line ends", CLEAN.replaceAll("\n", "\r"), /CR alone/],
    ["conflict markers", CLEAN.replace(/ {2}command.*\n/, "<<<<<<< a\n$&=======\n$&>>>>>>> b\n"), /merge conflict/],
  ])("%s get one message, and a fix", (_, text, message) => {
    const snapshot = snapshotOf(text);
    expect(snapshot.diagnostics(MAIN).map((found) => found.message)).toEqual([expect.stringMatching(message)]);
    expect(fixAll(snapshot, [MAIN], { suggestions: "chosen" }).after.text(MAIN)).toBe(CLEAN);
  });
});
