import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataOf, EVERY_FORM, noise, randomEdit } from "../testing/syntax";
import { sourceOf } from "../text/site";
import { sliceOf } from "../text/span";
import type { Declaration } from "./ast";
import { withParser } from "./tree/grammars";
import { parsable } from "./tree/parse-node";
import { itemsOf, propertyOf, textAt, textOf } from "./properties";
import type { SourceFile } from "./source-file";
import { readSource, SourceReader } from "./source-reader";

const read = (text: string) => readSource("/main.bot", text);

function find<Kind extends Declaration["kind"]>(file: SourceFile, kind: Kind) {
  return file.declarations.find((declaration) => declaration.kind === kind) as Declaration & { kind: Kind };
}

const namesOf = (file: SourceFile) =>
  file.declarations.map((found) => ("name" in found ? found.name.text : found.kind));

describe.each([
  ["LF", EVERY_FORM],
  ["CRLF and a BOM", `\ufeff${EVERY_FORM.replaceAll("\n", "\r\n")}`],
  ["no final line end", EVERY_FORM.trimEnd()],
])("with %s", (_, text) => {
  const file = read(text);

  test("reads the head and every declaration", () => {
    expect(file.faults).toEqual([]);
    expect(file.profile).toEqual({ version: 2, escapes: true });
    expect(sourceOf(file.header!)).toBe("dsl: 2");
    expect(file.imports.map(({ path }) => path.value.text)).toEqual(["lib/a.bot"]);
    expect(namesOf(file).join(" ")).toBe("vars secrets été brief c test fix child pair p main");
  });

  test("reads properties", () => {
    const mode = propertyOf(find(file, "vars"), "mode")!;
    expect(mode.constraints.map(({ keyword, values }) => [keyword.text, ...values.map(textOf)])).toEqual([
      ["enum", "fast", "full"],
      ["matching", "^f"],
    ]);
    expect([textOf(mode.value), textOf(mode.default)]).toEqual(["string", "fast"]);
    const agent = find(file, "agent");
    expect(propertyOf(agent, "timeout")!.value).toMatchObject({ value: 30, unit: "s", integer: true });
    expect(itemsOf(propertyOf(agent, "tools")).map(textOf)).toEqual(["bash", "mcp.repo.*"]);
    expect(textAt(agent, "sandbox", "env", "B")).toBe("two");
    expect(textAt(find(file, "subbot"), "with", "a")).toBe("1");
    expect(sourceOf(agent.site)).toMatch(/^agent fix:[^]*two}$/);
  });

  test("decodes strings", () => {
    const tool = find(file, "tool");
    expect(textAt(tool, "command")).toBe("echo a\n# still text\n  echo b");
    expect(textAt(tool, "postcondition")).toBe("test -f a\n\n  true\n\n");
    expect(textAt(tool, "description")).toBe('say "é"\n');
    expect(find(file, "prompt").text.value.text).toBe('# A heading\n\n  Fix {{input.log}} "now" `or` never');
  });

  test("reads edges", () => {
    const [done, first, second, loop, each] = find(file, "workflow").edges;
    expect(done!.when).toMatchObject({ kind: "field", negated: true, field: { text: "ok" } });
    expect([sourceOf(first!.site), first!.else, first!.with]).toEqual(["test -> fix", undefined, undefined]);
    expect(sourceOf(second!.site)).toMatch(/^fix -> p.one else with {[^]*}$/);
    expect(second!.with!.map.entries.map(({ value }) => textOf(value))).toEqual(["{{input.log}}", "two\nlines\n"]);
    expect(loop!.loop).toMatchObject({ cap: { text: "unbounded" }, fuel: { value: 5 }, guard: { text: "off" } });
    expect(sourceOf(loop!.loop!.site)).toMatch(/^as retry.*"vars.limit"$/);
    expect(each).toMatchObject({ when: { kind: "expression" }, foreach: { item: { text: "item" } } });
    expect(find(file, "group")).toMatchObject({ parameters: [{}, { text: "right" }], nodes: [{}], edges: [{}] });
  });

  test("finds the comments, and no `#` that is text", () => {
    expect(file.comments.map((comment) => (comment.ownLine ? comment.text : `…${comment.text}`))).toEqual([
      ...["A bot 😀", "…how", "…a comment", "…why", "more", "the way out", "…all of it"],
    ]);
    expect(sliceOf(text, file.locate(file.comments[1]!.site))).toBe("# how");
  });
});

test.each([
  "tool true:\n  with: tool\n  agent: when\n",
  "workflow workflow:\n  entry -> else\n  with -> when when as\n  agent -> tool as in(1)\n  a->b\n",
  'tool t:\n  command : "a" output: s\n',
  "tool t:\n       command:\t`a`\n# low\n       output: s\n",
  "prompt p:\n\nschema s:\n\nvars:\n\nworkflow w:\n  budget:\n\n  mcp:",
  "prompt p:\n# above\n  \ttext\n",
  "attachments:\n  a: file\n  b: image\n    required: true\nsecrets:\n  a:\n  b:\n",
  'workflow w:\n  a -> b with {\n  x: 1\n  y: "2" } when ok\n  b -> c with {\n    x: 1 }\n',
  'use g as h with {\n  a: "1" }\ntool t:\n  command: "a\\\nb"\n',
  "tool t:\n  command: `cat > a.bot <<E\ntool u:\n  output: s\nE` # writes a bot\n",
  "tool t:\n  command: `\n  a: 1\n  ` output: s\n",
  'tool t:\n  command: "\0 \r \u00a0" # \0\t\u00a0\n',
  "tool t:\n  command: `\n<<<<<<< a\n=======\n>>>>>>> b\n`\n",
  "agent a:\n  newer: thing\n    deeper:\n      - 1\n",
])("takes %j", (text) => expect(read(text).faults).toEqual([]));

test("the directive counts on lines 1 to 31, above all code", () => {
  const escapes = (before: string) => read(`${before}## strict-escape: on\nvars:\n`).profile.escapes;
  expect(["", "\n".repeat(30), "\n".repeat(31), "dsl: 1\n"].map(escapes)).toEqual([true, true, false, false]);
});

describe("identity", () => {
  test("an edit changes one declaration, or one line of a workflow", () => {
    const reader = new SourceReader("/main.bot");
    const before = reader.read(EVERY_FORM);
    const after = reader.read(
      EVERY_FORM.replace("ok: bool", "ok: bool\n  n: int").replace("not ok", "ok").replace("\nagent", "\n# new\nagent"),
    );
    const changed = after.declarations.filter((declaration) => !before.declarations.includes(declaration));
    expect(changed.map(({ kind }) => kind)).toEqual(["schema", "workflow"]);
    const [old, now] = [find(before, "workflow"), find(after, "workflow")];
    expect(now.edges.map((edge, index) => edge === old.edges[index])).toEqual([false, true, true, true, true]);
    expect(now.properties[1]).toBe(old.properties[1]);
    for (const file of [before, after]) {
      expect(sliceOf(file.text, file.locate(find(before, "agent").name.site))).toBe("fix");
    }
  });

  test("a line that is repeated gets objects of its own", () => {
    const reader = new SourceReader("/main.bot");
    const text = "workflow w:\n  entry: a\n  a -> b\n  b -> c\n";
    reader.read(text);
    const file = reader.read(text.replace("  a -> b\n", "$&$&"));
    expect(find(file, "workflow").edges.map(({ site }) => file.locate(site).start)).toEqual([25, 34, 43]);
  });

  test("equal texts have different anchors", () => {
    const file = read("workflow w:\n  a -> b\n  a -> b\n".repeat(2));
    const edges = file.declarations.flatMap((found) => ("edges" in found ? found.edges : []));
    expect(edges.map(({ site }) => file.locate(site).start)).toEqual([14, 23, 44, 53]);
  });
});

describe("recovery", () => {
  const whole = namesOf(read(EVERY_FORM));
  const lines = EVERY_FORM.split("\n");

  test("a line cut off anywhere, or deleted, loses no other declaration", () => {
    const reader = new SourceReader("/main.bot");
    lines.forEach((line, index) => {
      const allowed = /^[a-z]/.test(line) ? 1 : 0;
      const versions = [lines.toSpliced(index, 1), ...[...line].map((_, at) => lines.with(index, line.slice(0, at)))];
      for (const version of versions) {
        const names = namesOf(reader.read(version.join("\n")));
        expect(whole.filter((name) => !names.includes(name)).length, version[index]).toBeLessThanOrEqual(allowed);
      }
    });
  });

  test.each(["out", "entry:", 'a: "b', "a: `b", "a: [b, {", "a ->", "a -> b with {", "a -> b as c(", "}", "%", "-"])(
    "the half-typed line %j is one fault, and costs no other line",
    (line) => {
      for (const margin of ["  ", ""]) {
        const file = read(`workflow w:\n  x -> y\n${margin}${line}\n  y -> z\n\ntool t:\n  command: \`ls\`\n`);
        expect(file.faults).toHaveLength(1);
        expect(find(file, "workflow")).toMatchObject({ broken: true });
        expect(find(file, "workflow").edges.at(-1)).toMatchObject({ to: { text: "z" }, broken: false });
        expect(textAt(find(file, "tool"), "command")).toBe("ls");
      }
    },
  );
});

describe("properties", () => {
  const hasErrorNode = (text: string) =>
    withParser("bot", (parser) => {
      const tree = parser.parse(parsable(text))!;
      const { hasError } = tree.rootNode;
      tree.delete();
      return hasError;
    });

  test("any text gives a file with its faults inside it, and a tree with no ERROR", () => {
    const property = fc.property(noise(40), (text) => {
      const file = read(text);
      expect(hasErrorNode(text)).toBe(false);
      for (const { start, end } of file.faults.map(({ at }) => file.locate(at))) {
        expect(0 <= start && start <= end && end <= text.length).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test("after random edits, an incremental read equals a fresh one", () => {
    const start = fc.constantFrom(EVERY_FORM, EVERY_FORM.replaceAll("\n", "\r\n"));
    const property = fc.property(start, fc.array(randomEdit, { minLength: 8 }), (text, edits) => {
      const reader = new SourceReader("/main.bot");
      reader.read(text);
      for (const edit of edits) {
        text = edit(text);
        expect(dataOf(reader.read(text))).toEqual(dataOf(read(text)));
      }
      reader.dispose();
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) });
  });
});

test("a text that is read aside shares the unchanged declarations, and leaves the last version in place", () => {
  const reader = new SourceReader("/a.bot");
  const text = "schema a:\n  x: int\n\nschema b:\n  y: int\n";
  const file = reader.read(text);
  const aside = reader.readAside(text.replace("y: int", "z: bool"));
  expect(aside.declarations[0]).toBe(file.declarations[0]);
  expect(aside.declarations[1]).toMatchObject({ properties: [{ key: { text: "z" } }] });
  expect(reader.read(text)).toBe(file);
  expect(reader.read(text.replace("x", "w")).declarations[1]).toBe(file.declarations[1]);
  reader.dispose();
});

test("a member is read again when its workflow's margin changes, which decides what is indented under it", () => {
  const text = "workflow w:\n  vars:\n    a: int\n  b -> c\n   -> d\n";
  const reader = new SourceReader("/main.bot");
  reader.read(text);
  const edited = text.replace("  vars:\n", "");
  expect(dataOf(reader.read(edited))).toEqual(dataOf(readSource("/main.bot", edited)));
});
