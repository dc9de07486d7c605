import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { merged, withEdits } from "./values-text";

const edited = (text: string, name: string, json: string) => withEdits(text, [{ keys: name.split("."), json }]);

describe("an edit", () => {
  test("keeps comments, spellings and all other values", () => {
    const text = "# Demo\nvars:\n  tag: v1 # the last one\n  version: 1.10\n  id: 9007199254740993\nenv:\n  A: b\n";
    expect(edited(text, "vars.tag", '"v2"')).toBe(text.replace("v1", "v2"));
  });

  test.each(["", "# Nothing yet\n", "outputs:\n", "outputs:\n  review:\n", "{}"])("makes its place in %j", (text) => {
    expect(parse(edited(text, "outputs.review.ok", "true"))).toEqual({ outputs: { review: { ok: true } } });
  });

  test.each(["true", "1.10", "", " a ", "a\nb\n", "a: #b", "\x1b\u202e", "\r\n", "null"])(
    "keeps %j a string",
    (value) => {
      expect(parse(edited("", "vars.x", JSON.stringify(value)))).toEqual({ vars: { x: value } });
    },
  );

  test("keeps the digits of a long integer", () => {
    expect(edited("", "vars.id", "9007199254740993")).toBe("vars:\n  id: 9007199254740993\n");
  });

  test("respells no value, since a string takes the spelling", () => {
    const text =
      "env:\n  A: 007\n  B: 1e3\n  C: +1\n  D: .5\n  E: 0x1f\n  F: True\n  G: '1'\n  H: ~\n  I:\nvars:\n  x: a\n";
    expect(edited(text, "vars.x", "false")).toBe(text.replace("x: a", "x: false"));
  });

  test.each([
    "# note\n",
    "vars: # note\n",
    "vars:\n  # note\n",
    "vars:\n  x:\n    # note\n    a\n",
    "vars:\n  x:\n    j: 1\n    # note\n    k: 1\n",
    "vars:\n  y: &y a\n  x: *y # note\n",
  ])("keeps the comment of %j", (text) => {
    const changed = edited(text, "vars.x", '{"k":2}');
    expect([changed.match(/# note/g), parse(changed).vars.x]).toEqual([["# note"], { k: 2 }]);
  });

  test("keeps any JSON value, in a block or in braces", () => {
    const property = fc.property(
      fc.jsonValue({ stringUnit: "binary" }),
      fc.constantFrom("", "vars: {}"),
      (value, text) => {
        const json = JSON.stringify(value);
        expect(JSON.stringify(parse(edited(text, "vars.x", json)).vars.x)).toBe(json);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("takes __proto__ as a name like any other", () => {
    expect(edited("", "vars.__proto__", "1")).toBe("vars:\n  __proto__: 1\n");
  });

  test.each(["a", "b"])("of %s, which shares its value by an alias, changes only that one", (node) => {
    const outputs = { a: { ok: true }, b: { ok: true }, [node]: { ok: false } };
    const text = "outputs:\n  a: &same { ok: true }\n  b: *same\n";
    expect(parse(edited(text, `outputs.${node}.ok`, "false"))).toEqual({ outputs });
  });

  test.each([
    ["vars: [", /not valid YAML/],
    ["vars: [a]", /^vars must be a map/],
    ["- a", /^The values must be a map/],
  ])("is refused, rather than lose what %j holds", (text, message) => {
    expect(() => edited(text, "vars.x", "1")).toThrow(message);
  });
});

test("a merge replaces whole values, and keeps a node's other fields", () => {
  const under = "vars: { list: { a: 1 }, kept: 1 }\noutputs: { review: { ok: true, kept: 1 } }\nenv: { A: b }\n";
  const over = "vars: { list: { b: 2 } }\noutputs: { review: { ok: false } }\nenv:\nworkspace: /repo\n";
  expect(parse(merged(under, over))).toEqual({
    vars: { list: { b: 2 }, kept: 1 },
    outputs: { review: { ok: false, kept: 1 } },
    env: { A: "b" },
    workspace: "/repo",
  });
});
