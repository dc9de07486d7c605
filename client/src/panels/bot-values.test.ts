import { describe, expect, test } from "vitest";
import { valueNames } from "../../../server/src/dry-run/values/names";
import { unitOf } from "../../../server/src/testing/bots";
import { dryRun } from "../../../server/src/testing/dry-run";
import { valuesAt, walked } from "../../../server/src/testing/workflow";
import type { JsonData } from "../../../server/src/model/values/json-data";
import { BotValues } from "./bot-values";
import { savedInto } from "./saving";
import type { Values } from "./values";

const BOT = `dsl: 2
vars:
  tag: string = "v1"
presets:
  next:
    tag: "v2"
schema note:
  text: string
tool first:
  input: note
  command: "one {{vars.tag}} {{input.text}} {{outputs.second.text}}"
tool second:
  input: note
  output: note
  command: "two {{vars.tag}} {{input.text}}"
workflow main:
  entry: first
  first -> second with { text: "mapped" }
  second -> first when "text == 'again'" as again(1)
  second -> done
`;

const report = async (node: string, values: string) => dryRun(BOT, { node, values });
const commands = (values: string, bot = BOT, nodes = ["first", "second"]) =>
  nodes.map((node) => dryRun(bot, { node, values }).bodies[0]?.rendered);
const type = (values: Values, node: string, name: string, value: unknown) =>
  values.edit(node, { keys: name.split("."), json: JSON.stringify(value) });
const file = (text: string) => ({ label: "values.yaml", read: async () => text });

function typed(base?: string): BotValues {
  const bot = new BotValues("file:///main.bot");
  bot.follow(valueNames(unitOf(BOT)));
  if (base !== undefined) bot.startFrom(file(base));
  type(bot.own, "first", "preset", "next");
  type(bot.own, "first", "input.text", "a");
  type(bot.own, "second", "input.text", "b");
  return bot;
}

const TYPED = ["one 'v2' 'a' 'x'", "two 'v2' 'b'"];
const STEP = { label: "step 1", values: valuesAt(walked(BOT), "first")[0] as JsonData };
const AT_STEP = "one 'v1' {{input.text}} {{outputs.second.text}}";

test("the text holds the preset and each node's own input", async () => {
  const text = await typed().own.text();
  expect(text).toBe("preset: next\ninputs:\n  first:\n    text: a\n  second:\n    text: b\n");
  expect(commands(text)).toEqual(TYPED);
});

test("no preset can be chosen over a file that names one", async () => {
  const [plain, named] = [typed(), typed("preset: next # usual\n")];
  for (const { own } of [plain, named]) type(own, "first", "preset", null);
  expect(await plain.own.text()).not.toContain("preset");
  expect(commands(await named.own.text())[1]).toBe("two 'v1' 'b'");
});

test("a step keeps what was missing, and drops nothing that was typed, there or elsewhere", async () => {
  const bot = typed();
  const step = bot.at("first", STEP);
  expect(commands(await step.text())[0]).toBe(AT_STEP);
  type(step, "first", "vars.tag", "v3");
  await bot.at("first", { ...STEP, label: "step 2" }).text();
  expect(commands(await bot.at("first", STEP).text())[0]).toBe(AT_STEP.replace("v1", "v3"));
  expect(commands(await bot.own.text())).toEqual(TYPED);
});

test("what is typed while a file is being written stays unsaved", () => {
  const { own } = typed();
  const finish = own.beginSaving();
  type(own, "second", "input.text", "later");
  finish(file(""));
  expect(own.unsaved).toEqual(["input.text of second"]);
});

describe("a rename", () => {
  test("of a node or a var carries its values along, typed or in the file", async () => {
    const bot = typed("outputs:\n  second: { text: filed } # why\n");
    type(bot.own, "first", "vars.tag", "v4");
    const renamed = BOT.replaceAll("second", "last").replaceAll("tag", "version");
    expect(bot.follow(valueNames(unitOf(renamed)))).toEqual(new Map([["second", "last"]]));
    const text = await bot.own.text();
    expect(commands(text, renamed, ["first", "last"])).toEqual(["one 'v4' 'a' 'filed'", "two 'v4' 'b'"]);
    expect(text).toContain("# why");
  });

  test("is not needed: the values of a node that is cut out wait until it is back", async () => {
    const bot = typed();
    const cut = BOT.replace(/tool second[^]*(?=workflow)/, "");
    bot.follow(valueNames(unitOf(cut)));
    expect(commands(await bot.own.text(), cut, ["first"])[0]).toContain("'a'");
    bot.follow(valueNames(unitOf(BOT)));
    expect(commands(await bot.own.text())).toEqual(TYPED);
  });
});

describe("saving into another file", () => {
  test("keeps its comments and the other node's input", async () => {
    const old = "# Mine.\ninputs:\n  first:\n    text: a # kept\n";
    const text = await savedInto(old, "inputs:\n  second:\n    text: b\n", ["second"], report);
    expect(text).toBe(`${old}  second:\n    text: b\n`);
  });

  test("gives the same dry run, though the file has values that would change it", async () => {
    const old = "vars:\n  tag: v9 # pinned\ninputs:\n  first: { text: old }\n";
    const text = await savedInto(old, "preset: next\ninputs:\n  second: { text: b }\n", ["second"], report);
    expect(commands(text)).toEqual(["one 'v9' 'old' 'x'", "two 'v2' 'b'"]);
    expect(text).toContain(old);
  });

  test("keeps a step apart from the rest, until the node is saved again", async () => {
    const bot = typed();
    const own = await bot.own.text();
    const withStep = await savedInto(own, await bot.at("first", STEP).text(), ["first"], report);
    expect(commands(withStep)).toEqual([AT_STEP, TYPED[1]]);
    expect(commands(await savedInto(withStep, own, ["first"], report))).toEqual(TYPED);
  });

  test("is refused if that is no values file", async () => {
    await expect(savedInto("rules: {}\n", "preset: next\n", ["first"], report)).rejects.toThrow('no section "rules"');
  });
});
