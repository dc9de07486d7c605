import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { scripts } from "../package.json";
import { COMMANDS } from "../server/src/cli/commands";
import { anchorOf } from "../server/src/features/rule-page";
import { botwright, scratchFolder } from "../server/src/testing/cli";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (page: string) => readFileSync(join(root, page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const BOT = `vars:
  tag: string = "v1"

tool publish:
  command: "git tag {{vars.tag}}"

workflow release:
  entry: publish
  publish -> done
`;

/** Runs the lines in order, in a folder that has the files which the manual names. Each must be able to run. */
function run(lines: readonly string[]): void {
  const folder = scratchFolder({
    "release.bot": BOT,
    "main.bot": BOT,
    "bots/release.bot": BOT,
    "values.yaml": "vars: { tag: v2 }\n",
    "recorded.yaml": "publish: { result: ok }\n",
  });
  for (const line of lines) {
    const [, command = "", direction, file = ""] = /^botwright (.*?)(?: ([<>]) (\S+))?(?:\s+#.*)?$/.exec(line) ?? [];
    const args = [...command.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
      ([word, double, single]) => double ?? single ?? word,
    );
    const input = direction === "<" ? readFileSync(join(folder, file)) : "";
    const { status, stdout, stderr } = botwright(folder, args, { input });
    expect(status, `${line}\n${stderr}`).toBeOneOf([0, 1]);
    if (direction === ">") writeFileSync(join(folder, file), stdout);
  }
}

describe.each(pages)("%s", (page) => {
  const text = read(page);
  const prose = text.replace(/^ *```[^]*?^ *```/gm, "");
  const commands = [...text.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(
    ([, block]) => block!.match(/^botwright .*/gm) ?? [],
  );

  if (commands.length > 0) test("shows commands that run", () => run(commands));

  test("names only npm scripts, files and headings that exist", () => {
    const missing = [
      ...[...text.matchAll(/npm run ([\w:-]+)/g)].filter(([, name]) => !(name! in scripts)),
      ...[...prose.matchAll(/`((?:server|client|scripts|grammars|test-fixtures)\/[\w./-]+)`/g)].filter(
        ([, path]) => !existsSync(join(root, path!)),
      ),
      ...[...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(join(root, target))) return true;
        return anchor && ![...read(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading!) === anchor);
      }),
    ];
    expect(missing.map(([mention]) => mention)).toEqual([]);
  });
});

test("the README lists every page", () => {
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test.each(COMMANDS)("the examples in the help of $name run", ({ name }) => {
  const examples = botwright(root, [name, "--help"]).stdout.match(/(?<=^ {2})botwright .*/gm) ?? [];
  expect(examples).not.toEqual([]);
  run(examples);
});
