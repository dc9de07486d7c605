import { describe, expect, test } from "vitest";
import { type Fixture, FOLDER, MAIN, snapshotOf, unitOf, withCursor, workspaceOf } from "../../testing/bots";
import { readMarkers } from "../../testing/markers";
import { LineIndex } from "../../text/line-index";
import type { Location } from "../../text/site";
import { sliceOf } from "../../text/span";
import { linksIn } from "./links";
import { type OutlineEntry, outlineOf } from "./outline";
import { foldsOf, selectionsAt } from "./ranges";
import { definitionsAt, highlightsAt, referencesAt } from "./references";
import { symbolsMatching } from "./workspace-symbols";

/** From the mark `here`, the marks `def` are the definitions, and all marks are the references. */
function checkNavigation(marked: Record<string, string>): void {
  const files = Object.entries(marked).map(([name, text]) => ({ name, ...readMarkers(text) }));
  const snapshot = snapshotOf(Object.fromEntries(files.map(({ name, text }) => [name, text])));
  const marks = files.flatMap(({ name, marks }) => marks.map((mark) => ({ ...mark, path: `${FOLDER}/${name}` })));
  const places = (list: readonly Location[]) => list.map(({ path, start, end }) => `${path} ${start}-${end}`).sort();
  const { path, start } = marks.find(({ label }) => label === "here")!;
  expect(places(definitionsAt(snapshot, path, start))).toEqual(places(marks.filter(({ label }) => label === "def")));
  expect(places(referencesAt(snapshot, path, start, [FOLDER]).map(({ location }) => location))).toEqual(places(marks));
  expect(places(highlightsAt(snapshot, path, start).map(({ location }) => location))).toEqual(
    places(marks.filter((mark) => mark.path === path)),
  );
}

describe("definitions and references", () => {
  test("cross a fragment into the other bots that import it", () => {
    checkNavigation({
      "a.bot": 'import "lib/s.bot"\nagent s:\n  output: s\n//        ^ here\nworkflow w:\n  entry: s\n',
      "b.bot": 'import "lib/s.bot"\nagent b:\n  input: s\n//       ^\nworkflow w:\n  entry: b\n',
      "c.bot": "schema s:\n  ok: bool\n",
      "lib/s.bot": "schema s:\n//     ^ def\n  ok: bool\n",
    });
  });

  test("lead from a parent's key to the child's var", () => {
    checkNavigation({
      "main.bot": 'subbot s:\n  source: "kid.bot"\n  with { n: "{{vars.n}}" }\n//       ^ here\n',
      "kid.bot": 'vars:\n  n: int\n//^ def\ntool t:\n  command: "ls {{vars.n}}"\n//                    ^\n',
    });
  });

  test("take each mapping for a definition where no schema has the field", () => {
    checkNavigation({
      "main.bot": `agent a:\n  user: "{{input.x}}"\n//               ^ here
workflow w:\n  b -> a with { x: 1 }\n//              ^ def\n  c -> a with { x: 2 }\n//              ^ def\n  a -> b with { x: 3 }\n`,
    });
  });

  test("lead to a prompt's file, and to the tool that prints an undeclared field", () => {
    const definitions = (fixture: Fixture) => {
      const { files, path, offset } = withCursor(fixture);
      return definitionsAt(workspaceOf(files).snapshot(), path, offset);
    };
    expect(definitions({ "main.bot": "agent a:\n  user: $0p\n", "prompts/p.md": "Go." })).toEqual([
      { path: `${FOLDER}/prompts/p.md`, start: 0, end: 0 },
    ]);
    expect(definitions('tool t:\n  command: "ls {{outputs.t.$0result}}"\n')).toEqual([
      { path: MAIN, start: 5, end: 6 },
    ]);
  });
});

const BOT = `# One.
# Two.
secrets:
  key: hunter
schema verdict:
  ok: bool
group g:
  tool scan_tree:
    command: |
      ls
      pwd

workflow w:
  entry: a
  a -> b when ok with {
    x: "{{input.ok}}"
  }
`;

test("the outline holds declarations, fields, members and edges", () => {
  const shown = (entries: readonly OutlineEntry[]): unknown[] =>
    entries.flatMap(({ name, detail, children }) => [
      [name, detail].join(" ").trim(),
      ...(children.length ? [shown(children)] : []),
    ]);
  expect(shown(outlineOf(unitOf(BOT).main))).toEqual([
    ...["secrets", ["key"], "verdict schema", ["ok bool"]],
    ...["g group", ["scan_tree tool"], "w workflow", ["a -> b when ok"]],
  ]);
});

test("workspace symbols match the letters of a query in order", () => {
  const names = (query: string) =>
    symbolsMatching(snapshotOf(BOT), MAIN, query).map(({ name, container }) => [name, container]);
  expect(names("ScTr")).toEqual([["scan_tree", "g"]]);
  expect(names("tooscan")).toEqual([]);
});

test("folds end at their last line of text", () => {
  const lines = new LineIndex(BOT);
  const folds = foldsOf(unitOf(BOT).main, lines).map(({ start, end }) =>
    [start, end].map((at) => lines.positionAt(at).line).join("-"),
  );
  expect(folds).toEqual(["0-1", "2-3", "4-5", "6-10", "7-10", "8-10", "12-16", "14-16"]);
});

test("a selection grows through an expression to the file", () => {
  const { files, offset } = withCursor('compute c:\n  expr:\n    x: "1 + length(vars.$0a)"\n');
  const text = files.get(MAIN)!;
  const spans = selectionsAt(unitOf(text).main, new LineIndex(text), offset).map((span) => sliceOf(text, span));
  expect(spans.slice(0, 6)).toEqual([
    "a",
    "vars.a",
    "length(vars.a)",
    "1 + length(vars.a)",
    '"1 + length(vars.a)"',
    'x: "1 + length(vars.a)"',
  ]);
  expect(spans.slice(-2)).toEqual([text.trimEnd(), text]);
});

test("links cover imports, includes and subbot sources that the engine would read", () => {
  const main = `import "lib/a.bot"\nimport "../b.bot"\nprompt p:\n  {{include "c.txt"}} {{include "../d.txt"}}
subbot s:\n  source: "kid/main.bot"\nsubbot far:\n  source: "bot://x/y"\n`;
  const links = linksIn(unitOf({ "main.bot": main, "c.txt": "Hello." }), MAIN);
  expect(links.map(({ location, target }) => [sliceOf(main, location), target])).toEqual(
    ["lib/a.bot", "c.txt", "kid/main.bot"].map((name) => [name, `${FOLDER}/${name}`]),
  );
});
