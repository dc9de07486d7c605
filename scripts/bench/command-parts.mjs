// What is measured on `botwright check`, as a whole process.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parse, stringify } from "yaml";
import { root } from "../lib/root.mjs";
import { CLI, measureProcess, PROBE } from "./processes.mjs";
import { sampleBot } from "./sample-bot.mjs";
import { median } from "./statistics.mjs";
import { row } from "./table.mjs";

const RUNS = 11;

/** The median time of each command. They take turns, so that a busy moment slows them alike. */
function medianTimes(commands, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => commands.map((args) => measureProcess(args).time));
  return commands.map((_, index) => median(rounds.map((times) => times[index])));
}

export function check({ ours }) {
  const small = path.join(root, "examples/release-notes.bot");
  const [bare, onSmall, onLarge] = medianTimes([
    ["-e", "0"],
    ...[small, ours.path].map((file) => [CLI, "check", file]),
  ]);
  return [
    row("`check`, a small bot", onSmall, ["`node -e 0`", bare], 4),
    row("`check`, this bot", onLarge, ["`node -e 0`", bare], 14),
  ];
}

/** The bot's generated tests that spend no long loop, repeated under other names. */
export function tests({ ours, folder }) {
  const copy = path.join(folder, "tested");
  mkdirSync(copy);
  const bot = path.join(copy, "main.bot");
  writeFileSync(bot, ours.text);
  measureProcess([CLI, "test", "--generate", bot]);
  const generated = parse(readFileSync(path.join(copy, "main.test.yaml"), "utf8")).tests.filter(
    ({ expect }) => expect.path,
  );
  const all = Array.from({ length: 100 }, (_, index) => ({
    ...generated[index % generated.length],
    name: `test ${index}`,
  }));
  const files = Array.from({ length: 10 }, (_, index) => path.join(copy, `${index}.test.yaml`));
  for (const file of files)
    writeFileSync(file, stringify({ version: 1, bot: "main.bot", tests: all }, { aliasDuplicateObjects: false }));
  const [checking, hundred, thousand] = medianTimes(
    [
      [CLI, "check", bot],
      [CLI, "test", files[0]],
      [CLI, "test", ...files],
    ],
    3,
  );
  return [
    row("`test`, 100 tests of this bot, of up to 25 visits", hundred, ["`check`", checking], 3),
    row("`test`, ten times the tests", thousand, ["a tenth", hundred], 12),
  ];
}

/** Each gives the texts of some bots, at a scale of 1 or 10. */
const DIMENSIONS = {
  "the lines and nodes": (scale) => [sampleBot({ stages: 25 * scale })],
  "the findings": (scale) => [sampleBot({ stages: 50 * scale, steps: 1, flawed: true })],
  "one body's length": (scale) => [sampleBot({ stages: 1, steps: 500 * scale })],
  "the files": (scale) => Array.from({ length: 20 * scale }, () => sampleBot({ stages: 2 })),
};

export function scaling({ folder }) {
  let made = 0;
  const measure = (texts) => {
    const bots = path.join(folder, `bots-${made++}`);
    mkdirSync(bots);
    texts.forEach((text, index) => writeFileSync(path.join(bots, `${index}.bot`), text));
    return measureProcess([...PROBE, CLI, "check", bots]);
  };
  const startUp = measure([""]).cpuTime;
  return Object.entries(DIMENSIONS).flatMap(([name, botsAt]) => {
    const [once, tenfold] = [1, 10].map((scale) => measure(botsAt(scale)));
    return [
      row(
        `Ten times ${name}: CPU time, less start-up`,
        tenfold.cpuTime - startUp,
        ["a tenth", once.cpuTime - startUp],
        12,
      ),
      row(`Ten times ${name}: peak memory`, tenfold.memory, ["a tenth", once.memory], 12, "MB"),
    ];
  });
}
