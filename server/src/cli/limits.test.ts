import { expect, test } from "vitest";
import { MemoryDisk } from "../analysis/disk";
import { MAX_ENTRIES_SCANNED } from "../analysis/find-bots";
import { Workspace } from "../analysis/workspace";
import { type Fixture, rethrow, withWorkflow } from "../testing/bots";
import { botwright, scratchFolder } from "../testing/cli";
import { botsNamedBy } from "./inputs";

const FAR = 100_000;
const each = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("");
const tool = (body: string) => withWorkflow(`tool t:\n  command: \`${body}\`\n`);
const withConfig = (config: string) => ({ "main.bot": tool("echo a"), "botwright.yaml": config });
const withUses = (group: string, value: string) =>
  `group g(p):\n${group}\n${each(2000, (n) => `use g as u${n} with { p: "${value}" }\n`)}`;

/** The caps stand for a small machine. They are there to end a runaway, and time nothing. */
function capped(fixture: Fixture, ...args: string[]) {
  const folder = scratchFolder(typeof fixture === "string" ? { "main.bot": fixture } : fixture);
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=400" };
  return botwright(folder, args, { env, timeout: 100_000, killSignal: "SIGKILL" });
}

test.each<[string, () => Fixture, string]>([
  ["bytes", () => "# a\n".repeat(3_000_000), "limit of 10 MiB"],
  ["lines", () => "\n".repeat(3_000_000), "more than 250,000 lines"],
  ["one line", () => "[".repeat(3_000_000), "a line of more than 1,000,000 characters"],
  ["indentation", () => `tool t:\n${each(2000, (n) => `${" ".repeat(n + 1)}k${n}:\n`)}`, "at most 99 deep"],
  ["brackets", () => `tool t:\n  k: ${"[".repeat(FAR)}\n`, "at most 64 deep"],
  ["an expression", () => withWorkflow(`compute c:\n  expr:\n    a: "${"(".repeat(FAR)}"\n`), "at most 256 levels"],
  [
    "imports",
    () => ({
      "main.bot": 'import "lib/0.bot"\n',
      ...Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`lib/${n}.bot`, `import "${n + 1}.bot"\n`])),
    }),
    "Imports nest more than 64 deep",
  ],
  [
    "the text of groups",
    () => withUses(`  tool t:\n    command: "${"{{params.p}} ".repeat(2000)}"\n`, "x".repeat(1000)),
    "expand to more than 10 MiB",
  ],
  [
    "the nodes of groups",
    () =>
      withUses(
        each(1000, (n) => `  tool t${n}:\n    command: "a b"\n`),
        "",
      ),
    "25000 nodes and edges",
  ],
  ["YAML nesting", () => withConfig("- ".repeat(FAR / 2)), "nested more than 100 deep"],
  ["YAML length", () => withConfig("[".repeat(9_000_000)), "more than 250000 values and marks"],
  [
    "YAML aliases",
    () => withConfig(`a0: &a0 x\n${each(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`)}`),
    "Aliases unfold into more than 100000 values",
  ],
])("far past the limit on %s comes a refusal", (_, fixture, message) => {
  const { status, stdout, stderr } = capped(fixture(), "check", "main.bot");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Checked .*\n$/)]);
  expect(stdout).toContain(message);
});

test.each(["$(a ", "<("])(
  "a shell body with %s nested far too deep is left unjudged, and a dry run says so",
  (open) => {
    const bot = tool(`echo ${open.repeat(FAR)}a${")".repeat(FAR)}`);
    expect(capped(bot, "check")).toMatchObject({ status: 0, stderr: "Checked 1 file: nothing found.\n" });
    expect(capped(bot, "dry-run", "main.bot", "--node", "t").stdout).toContain("nests too deep");
  },
);

test("a search of folders that never end stops", () => {
  const entries = Array.from({ length: MAX_ENTRIES_SCANNED / 10 }, (_, n) => ({
    name: String(n),
    kind: n === 0 ? ("folder" as const) : ("file" as const),
    link: false,
  }));
  const disk = Object.assign(new MemoryDisk(), { list: () => entries });
  expect(() => botsNamedBy(new Workspace(disk, rethrow).snapshot(), ["."])).toThrow(/more than 1000000 files/);
});

test.each([
  ["10,000 nodes in a chain", () => withWorkflow(each(10_000, (n) => `tool n${n}:\n  command: "echo ${n}"\n`)), 0],
  ["a body of 1 MB", () => tool(`${each(40_000, (n) => `echo "line ${n} of it" &&\n`)}:`), 0],
  ["5,000 findings", () => tool("cd ${PWD}\n".repeat(5000)), 5000],
])("a bot with %s is checked to the end", (_, bot, warnings) => {
  const { status, stderr } = capped(bot(), "check");
  expect([status, stderr]).toEqual([0, `Checked 1 file: ${warnings ? `${warnings} warnings` : "nothing found"}.\n`]);
});
