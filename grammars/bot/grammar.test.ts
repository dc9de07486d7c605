import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Edit, Query, type Tree } from "web-tree-sitter";
import { wasmFiles } from "../../scripts/build/wasm-files.mjs";
import { withParser } from "../../server/src/syntax/tree/grammars";
import { EVERY_FORM } from "../../server/src/testing/syntax";

const fileText = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

function withTree<Result>(text: string, use: (tree: Tree) => Result): Result {
  const tree = withParser("bot", (parser) => parser.parse(text))!;
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

test("the wasm calls only functions that the runtime has", () => {
  const compiled = (path: string) => new WebAssembly.Module(readFileSync(path));
  const offered = WebAssembly.Module.exports(compiled(wasmFiles.runtime)).map(({ name }) => name);
  const called = WebAssembly.Module.imports(compiled(wasmFiles.bot)).filter(({ kind }) => kind === "function");
  expect(called.length).toBeGreaterThan(0);
  expect(called.filter(({ name }) => !offered.includes(name))).toEqual([]);
});

// The files of `tree-sitter test`, run here against the committed wasm.
describe.each(readdirSync(new URL("test/corpus", import.meta.url)))("%s", (name) => {
  for (const [, title, text, tree] of fileText(`test/corpus/${name}`).matchAll(
    /^=+\n(.*)\n=+\n([^]*?)\n-{3,}\n([^=]*)/gm,
  )) {
    const plain = (expression: string) => expression.replace(/\w+: /g, "").replace(/\s+/g, " ").trim();
    test(title!, () => expect(plain(withTree(text!, ({ rootNode }) => rootNode.toString()))).toBe(plain(tree!)));
  }
});

test("an edit inside one declaration leaves the others to be reused", () => {
  const stepsToParse = (text: string, old?: Tree) =>
    withParser("bot", (parser) => {
      let steps = 0;
      parser.setLogger((message) => void (steps += Number(message.startsWith("lexed_lookahead"))));
      const tree = parser.parse(text, old)!;
      parser.setLogger(null);
      return { steps, tree };
    });
  const before = Array.from({ length: 200 }, (_, n) => `tool t${n}:\n  command: \`ls\`\n  output: s\n\n`).join("");
  const cold = stepsToParse(before);
  const at = before.indexOf("t100:");
  const [start, end] = [5, 6].map((column) => ({ row: 400, column }));
  const edit = { startPosition: start!, oldEndPosition: start!, newEndPosition: end! };
  cold.tree.edit(new Edit({ startIndex: at, oldEndIndex: at, newEndIndex: at + 1, ...edit }));
  const warm = stepsToParse(before.replace("t100:", "xt100:"), cold.tree);
  for (const { tree } of [cold, warm]) tree.delete();
  expect(warm.steps).toBeLessThan(cold.steps / 50);
});

describe("queries", () => {
  const matchesOf = (name: string, text: string) =>
    withTree(text, ({ language, rootNode }) => {
      const query = new Query(language, fileText(`queries/${name}.scm`));
      const found = query
        .matches(rootNode)
        .flatMap(({ captures, setProperties }) =>
          captures
            .filter((capture) => !capture.name.startsWith("_"))
            .map(
              ({ name, node }) =>
                `${setProperties?.["injection.language"] ?? name} ${node.text.split("\n")[0]!.trim()}`,
            ),
        );
      query.delete();
      return found;
    });

  test.each([
    [
      "highlights",
      ["keyword tool", "function test", "variable.member command", "type.builtin string[]", "label retry"],
    ],
    [
      "highlights",
      ["constant.builtin done", "keyword unbounded", "keyword enum", "string # A heading", "comment # why"],
    ],
    ["folds", ["fold tool test:", "fold sandbox:", "fold test -> fix -> p.one else with {"]],
    ["indents", ["indent.begin workflow main:", "indent budget:", "outdent }", "opaque test -f a"]],
  ])("%s", (name, wanted) => expect(matchesOf(name, EVERY_FORM)).toEqual(expect.arrayContaining(wanted)));

  test.each([
    ['tool t:\n  command: "a"\n  postcondition: |\n    b\n  description: "c"', ["bash a", "bash b"]],
    ['agent t:\n  command: "a"\n  sandbox:\n    post_create: `b`', ["bash b"]],
    ["tool t:\n  script: `a`", ["bash a"]],
    ["tool t:\n  script: `a`\n  language: bash", ["bash a"]],
    ["tool t:\n  language: py\n  output: s\n  script: `a`", ["python a"]],
    ['tool t:\n  script: |\n    a\n  language: "node"', ["javascript a"]],
  ])("injections in %j", (text, wanted) => expect(matchesOf("injections", text)).toEqual(wanted));
});
