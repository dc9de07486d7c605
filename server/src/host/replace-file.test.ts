import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../testing/cli";
import { replaceFiles } from "./replace-file";

function threeFiles() {
  const names = ["a", "b", "c"];
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, "old"])));
  return {
    replacements: names.map((name) => ({ path: join(folder, name), before: "old", after: "new" })),
    contents: () => fs.readdirSync(folder).map((name) => fs.readFileSync(join(folder, name), "utf8")),
  };
}

test("replaces every file, and leaves nothing beside them", () => {
  const { replacements, contents } = threeFiles();
  replaceFiles(replacements);
  expect(contents()).toEqual(["new", "new", "new"]);
});

test("puts the first files back if the last cannot be replaced", () => {
  const { replacements, contents } = threeFiles();
  const { renameSync } = fs;
  const rename = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (to === replacements[2]?.path) throw Object.assign(new Error(), { code: "EBUSY" });
    renameSync(from, to);
  });
  onTestFinished(() => rename.mockRestore());
  expect(() => replaceFiles(replacements)).toThrow("another program has it locked");
  expect(contents()).toEqual(["old", "old", "old"]);
});
