import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diagnosticsOf } from "../../testing/check";
import { vectors } from "../../testing/vectors";
import { ALL_ENGINE_CODES } from "../catalogue";
import { UNCHECKED_CODES } from "./coverage";

test("no code is listed as both checked and unchecked", () => {
  expect(UNCHECKED_CODES.flatMap(({ codes }) => codes).filter((code) => ALL_ENGINE_CODES.has(code))).toEqual([]);
});

test("every code of the vectors is described", () => {
  const codes = vectors<{ errors: string[]; warnings: string[] }>("validate").flatMap((found) => [
    ...found.errors,
    ...found.warnings,
  ]);
  expect(codes.filter((code) => !ALL_ENGINE_CODES.has(code))).toEqual([]);
});

test("a bot of the forms that real bots seldom use gets no diagnostic", () => {
  const read = (path: string) =>
    readFileSync(new URL(`../../../../test-fixtures/rare-forms/${path}`, import.meta.url), "utf8");
  const files = Object.fromEntries(["main.bot", "lib/schemas.bot", "style.md"].map((path) => [path, read(path)]));
  expect(diagnosticsOf(/./, files).map(({ code, message }) => `${code} ${message}`)).toEqual([]);
});
