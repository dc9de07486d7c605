import { describe, expect, test } from "vitest";
import { referencesOf } from "../../syntax/strings/template";
import { MappedText } from "../../text/mapped-text";
import { sliceOf } from "../../text/span";
import { placeAt, type ScriptLanguage, scriptOf } from "./script";
import { checkScriptSyntax } from "./syntax-check";

test.each<[ScriptLanguage, string, string[]]>([
  ["python", "a = @ # it's @\n@\nb = '@' + f\"x@\"", ["code", "comment", "alone", "' hugged", 'f"']],
  ["python", "'''a ' @\n''' + r'\\'@' + @", ["'''", "r'", "code"]],
  ["python", 'f"{a["k"]}" + @', ["code"]],
  ["python", "a = @\nb = '@", ["code", "unknown"]],
  ["javascript", "a = /'@/; b = `x${c + @}@` /* @ */ // @", ["regex", "code", "`", "comment", "comment"]],
  ["javascript", 'a = `@`; b = "@" + 1 / @ / 2', ["` hugged", '" hugged', "code"]],
])("places in %s %j", (language, source, expected) => {
  const text = MappedText.detached(source.replaceAll("@", "{{vars.v}}"));
  const places = referencesOf(text).map((reference) => {
    const place = placeAt(scriptOf(text, language), reference);
    if (place?.kind === "string") return place.literal.prefix + place.literal.quote + (place.hugged ? " hugged" : "");
    return place?.kind === "code" && place.aloneOnLine ? "alone" : (place?.kind ?? "unknown");
  });
  expect(places).toEqual(expected);
});

describe("the syntax check", () => {
  function verdict(text: string, language: ScriptLanguage): string {
    const check = checkScriptSyntax(text, language);
    return check.status === "error" ? `${sliceOf(text, check.span)}: ${check.message}` : check.status;
  }

  test.each([
    ["", "ok"],
    ["from .. import a\n@a.b\ndef f(): return 1e-3 + 0x1e-1, type(a).b[..., 1.]", "ok"],
    ["if a:\n  b = (c.\nd)\n# note\n  e = 1 + \\\n2\n", "ok"],
    ["*a, b = x[*y], *z\nfor c in *a, *b: print(*c, sep='')\ndef f(a, *, b): ...", "ok"],
    ["try:\n  a\nexcept* (A, B) as e:\n  b\nelse:\n  c\nfinally:\n  d", "ok"],
    ["match a:\n  case [1, *r] | {'k': _}: pass", "unchecked"],
    ["match = type = 1", "ok"],
    ["a = f\"{b[\"k\"]!r:{w}}\" rb'\\'' f'{{'\nprint\nprint if a else b", "ok"],
    ["async def f():\n  async for a in b:\n    c\n  else:\n    d", "ok"],
    ["def f[T = int](a): pass", "unchecked"],
    ["a: B[:, c] = 1", "unchecked"],
    ["  a = 1", "a: unexpected indent"],
    ["if a:\nb", "b: expected an indented block after if"],
    ["if a:\n    b\n  c", "c: this indentation matches no outer level"],
    ["if a:\n\tb\n        c", "c: tabs and spaces are mixed in the indentation"],
    ["if a\n  b", "a: expected : at the end of this if"],
    ["a = (1,\nb = 2", "(: this ( is never closed"],
    ["a = [1)", "): this ) does not match the [ before it"],
    ["a = 'b\nc = 1", "'b: this string is never closed"],
    ["a =\nb", "=: unexpected ="],
    ["print 'a'", "print: print needs parentheses"],
    ["import a; for b in a: c", "for: for cannot follow a ; and needs a line of its own"],
    ["try:\n  a\nb", "try: this try has no except or finally"],
    ["a\nelse:\n  b", "else: this else continues no statement"],
    ['"""doc"""\nv = 4.18.1', "4.18.1: invalid syntax"],
  ])("Python %j", (text, expected) => expect(verdict(text, "python")).toBe(expected));

  test.each([
    ["#!/usr/bin/env node\nif (!a) return;\nawait b();", "ok"],
    ["import a from 'a'; await a(import.meta.url)", "ok"],
    ["var await = 010; with (a) b", "ok"],
    ["const v = 4.18.1;", ".1: unexpected .1"],
    ["if (a) {\n  b();\n", "{: this { is never closed"],
    ["a = 'b\n", "'b: unterminated string constant"],
    ["let a; let a;", "a: identifier 'a' has already been declared"],
    ["[".repeat(50_000), "unchecked"],
  ])("JavaScript %#", (text, expected) => expect(verdict(text, "javascript")).toBe(expected));
});
