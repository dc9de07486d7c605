import { expect, test } from "vitest";
import { TestClient, uriOf } from "../../testing/lsp-client";

const BOT = `vars:
  base: string = "main"
schema counts:
  total: int
tool inline:
  output: counts
  command: |
    say() {
      echo "$note" >&2
    }
    note=hello; say
    BASE={{vars.base}} python3 -c "
    import json, os, subprocess
    def count(name):
        r = subprocess.run(['git', 'diff', name], capture_output=True, check=True)
        return len(r.stdout)
    name = os.environ['BASE']
    print(json.dumps({'total': count(name)}))
    "
tool node:
  language: js
  script: |
    class Box {
      open() { return 1; }
    }
    const twice = (value) => value + value;
    twice(2);
workflow w:
  entry: inline
  inline -> node when "total > 0"
  inline -> done else
  node -> done
`;

const LINES = BOT.split("\n");

async function ask(method: string, around?: string, word = around) {
  const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
  const client = await TestClient.start(BOT, { capabilities });
  await client.open();
  const line = LINES.findIndex((text) => text.includes(around ?? ""));
  const position = { line, character: LINES[line].indexOf(word ?? "", LINES[line].indexOf(around ?? "")) + 1 };
  const params = {
    textDocument: { uri: uriOf() },
    position,
    positions: [position],
    context: { includeDeclaration: true },
  };
  return client.request<never>(`textDocument/${method}`, params);
}

const shown = ({ range: { start, end } }) =>
  `${start.line + 1} ${LINES[start.line].slice(start.character, end.line === start.line ? end.character : undefined)}`;

test.each([
  ["definition", "count(name)}", "count", ["14 count"]],
  ["definition", "count(name)}", "name", ["17 name"]],
  ["references", "'diff', name", "name", ["14 name", "15 name"]],
  ["definition", "'BASE'", "BASE", ["12 BASE={{vars.base}}"]],
  ["definition", "$note", "note", ["11 note"]],
  ["documentHighlight", "; say", "say", ["8 say", "11 say"]],
  ["references", "value + value", "value", ["26 value", "26 value", "26 value"]],
  ["implementation", "total > 0", "total", ["18 'total'"]],
])("%s in %j", async (method, around, word, expected) => {
  expect((await ask(method, around, word)).map(shown)).toEqual(expected);
});

test("the outline has each program's functions", async () => {
  const names = (symbols) =>
    symbols.flatMap(({ name, children }) => (children.length > 0 ? [name, names(children)] : [name]));
  expect(names((await ask("documentSymbol")).slice(2, 4))).toEqual([
    "inline",
    ["say", "count"],
    "node",
    ["Box", ["open"], "twice"],
  ]);
});

test("functions fold, and a selection grows through a call", async () => {
  const folds = (await ask("foldingRange")).map(({ startLine, endLine }) => `${startLine + 1}-${endLine + 1}`);
  expect(folds).toEqual(expect.arrayContaining(["8-10", "14-16", "23-25"]));
  const [{ parent }] = await ask("selectionRange", "len(r.stdout)", "stdout");
  expect([shown(parent), shown(parent.parent)]).toEqual(["16 r.stdout", "16 len(r.stdout)"]);
});

test("a tool's header shows what it reads, starts and answers", async () => {
  const { contents } = await ask("hover", "tool inline", "inline");
  expect(contents.value).toMatch(/Reads \{\{vars\.base\}\}\s+Starts git diff\s+Answers total: ‹integer›/);
});
