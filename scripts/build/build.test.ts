import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../server/src/testing/cli";
import { missingPackages } from "../lib/dependencies.mjs";
import { bundledLicences } from "./licences.mjs";
import { replaceFolder } from "./replace-folder.mjs";

const json = JSON.stringify;

const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));

describe("replacing dist/", () => {
  test("leaves just the new files", async () => {
    const folder = scratchFolder({ a: "old", stale: "old" });
    await replaceFolder(folder, new Map([["a", "new"]]), { executables: [] });
    expect(contentsOf(folder)).toEqual({ a: "new" });
  });

  test("changes nothing if one file cannot be written", async () => {
    const folder = scratchFolder({ a: "old" });
    const files = new Map(Object.entries({ a: "new", "no such folder/b": "new" }));
    await expect(replaceFolder(folder, files, { executables: [] })).rejects.toThrow(/ENOENT/);
    expect(contentsOf(folder)).toEqual({ a: "old" });
  });
});

test("an install is needed for a package that is absent or of another version, unless it is optional", () => {
  const version = "1.0.0";
  const packages = {
    "": { version },
    "node_modules/good": { version },
    "node_modules/old": { version },
    "node_modules/absent": { version },
    "node_modules/other-system": { version, optional: true },
  };
  const checkout = scratchFolder({
    "package-lock.json": json({ packages }),
    "node_modules/good/package.json": json({ version }),
    "node_modules/old/package.json": json({ version: "0.9.0" }),
  });
  expect(missingPackages(checkout)).toEqual(["node_modules/old", "node_modules/absent"]);
});

describe("the licences", () => {
  const checkout = () =>
    scratchFolder({
      "node_modules/a/package.json": json({ name: "a", version: "1.0.0", license: "MIT" }),
      "node_modules/a/node_modules/@s/b/package.json": json({
        name: "@s/b",
        version: "2.0.0",
        license: "ISC",
        repository: { url: "https://example.org/b" },
      }),
      "node_modules/a/node_modules/@s/b/LICENSE.md": "Terms of b",
    });

  test("are those of the innermost packages, once each", () => {
    const inner = path.join(checkout(), "node_modules/a/node_modules/@s/b");
    const text = bundledLicences([path.join(inner, "x.js"), path.join(inner, "lib/y.js"), "server/src/z.ts"]);
    expect(text.split(/\n\n-+\n\n/).slice(1)).toEqual([
      "@s/b 2.0.0 (ISC)\n\nIts source is available at https://example.org/b\n\nTerms of b\n",
    ]);
  });

  test("stop the build if one is missing", () => {
    expect(() => bundledLicences([path.join(checkout(), "node_modules/a/x.js")])).toThrow(/^a is bundled/);
  });
});
