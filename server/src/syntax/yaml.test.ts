import { expect, test } from "vitest";
import { MappedText } from "../text/mapped-text";
import { sourceOf } from "../text/site";
import { frontMatterOf, yamlAt, yamlOf } from "./yaml";

const read = (text: string) => yamlOf(MappedText.detached(text));

test("values know their place and their spelling, after a BOM and CRLF too", () => {
  const found = yamlAt(read("\uFEFFa:\r\n  b: 1.10\r\n"), "a", "b")!;
  expect([found, sourceOf(found.site)]).toMatchObject([{ value: 1.1, text: "1.10" }, "1.10"]);
});

test("a CR alone ends a line", () => expect(yamlAt(read("a:\r  b: 1\r"), "a", "b")).toMatchObject({ value: 1 }));

test("aliases and merge keys are followed, and a map's own key wins", () => {
  const root = read("base: &b {x: 1, y: 2}\nuse:\n  <<: *b\n  y: 3\n");
  expect([yamlAt(root, "use", "x"), yamlAt(root, "use", "y")]).toMatchObject([{ value: 1 }, { value: 3 }]);
});

const bomb = ["a0: &a0 [x, x]", ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)];

test.each([
  ["a: 1\na: 2\n", /"a" is given twice/],
  ["a: {{vars.x}}\n", /put this value in quotes/],
  ["a: *b\n", /no anchor/],
  ["a: &a [*a]\n", /nested more than/],
  ["a: 1\n---\nb: 2\n", /more than one/],
  ["[".repeat(200) + "]".repeat(200), /nested more than/],
  ["[".repeat(20_000), /nested more than/],
  ["- a\n".repeat(100_000), /values and marks/],
  [bomb.join("\n"), /Aliases unfold/],
])("refuses %.20j by its cause", (text, message) => {
  expect(read(text)).toMatchObject({ kind: "fault", message: expect.stringMatching(message) });
});

test("front matter is read only where it opens the file and is closed", () => {
  const nameIn = (text: string) => yamlAt(frontMatterOf(MappedText.detached(text)), "name");
  expect(nameIn("---\r\nname: a\r\n---\r\ntext")).toMatchObject({ value: "a" });
  expect([nameIn("x\n---\nname: a\n---\n"), nameIn("---\nname: a\n")]).toEqual([undefined, undefined]);
});
