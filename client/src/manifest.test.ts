import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { root } from "../../scripts/lib/root.mjs";
import { diagnosticsOf } from "../../server/src/testing/check";
import { COMMANDS } from "./names";

const { contributes } = manifest;
const matches = (pattern: RegExp) => [...JSON.stringify(manifest).matchAll(pattern)].map(([, match]) => match!);

test("the manifest declares the client's commands, and links to no other of ours", () => {
  const declared = contributes.commands.map(({ command }) => command);
  expect(declared.toSorted()).toEqual(Object.values(COMMANDS).toSorted());
  expect(declared).toEqual(expect.arrayContaining(matches(/command"?:"?(botwright\.\w+)/gi)));
});

test.each([...new Set(matches(/"(?:\.\/)?((?:media|schemas|syntaxes)\/[^"]+)"/g))])("%s exists", (file) => {
  expect(existsSync(path.join(root, file))).toBe(true);
});

test.each(Object.entries(contributes.configuration.properties))(
  "%s is described, and names no program",
  (_, setting) => {
    expect("description" in setting ? setting.description : setting.markdownDescription).toMatch(/\.$/);
    expect(setting.type === "boolean" || "enum" in setting).toBe(true);
  },
);

test("the code in a bot has languages of its own, so our defaults reach it and no other file", () => {
  const ours = contributes.languages.map(({ id }) => id);
  const embedded = contributes.grammars.flatMap(({ embeddedLanguages }) => Object.values(embeddedLanguages));
  const configured = Object.keys(contributes.configurationDefaults).flatMap((key) => key.match(/[\w-]+/g) ?? []);
  expect(ours.filter((id) => !/^bot\b/.test(id))).toEqual([]);
  expect(new Set(["bot", ...embedded])).toEqual(new Set(ours));
  expect(new Set(configured)).toEqual(new Set(ours));
});

test("the example has the three faults that the walkthrough tells of, and no other finding", () => {
  const example = readFileSync(path.join(root, "examples", "release-notes.bot"), "utf8");
  expect(diagnosticsOf(/./, example).map(({ code }) => code)).toEqual([
    "braced-env/shadowed-local",
    "raw-ref/in-quotes",
    "facade/self-report",
  ]);
});
