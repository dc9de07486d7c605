import { build } from "esbuild";
import { expect, test } from "vitest";
import { root } from "../lib/root.mjs";

const ENTRIES = ["server/src/cli/main.ts", "server/src/lsp/browser.ts", "client/src/desktop.ts"];
/** An interpreter, whose parts call each other as the shell's grammar does. */
const RECURSIVE = "server/src/shell/model/";

/** The files that each file imports values from. Imports of types are gone by the time that esbuild lists them. */
async function valueImports(): Promise<Map<string, string[]>> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    bundle: true,
    packages: "external",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  return new Map(Object.entries(metafile.inputs).map(([file, { imports }]) => [file, imports.map(({ path }) => path)]));
}

function circlesIn(imports: Map<string, string[]>): string[][] {
  const seen = new Set<string>();
  const from = (file: string, path: string[]): string[][] => {
    if (path.includes(file)) return [path.slice(path.indexOf(file))];
    if (seen.has(file)) return [];
    seen.add(file);
    return (imports.get(file) ?? []).flatMap((next) => from(next, [...path, file]));
  };
  return ENTRIES.flatMap((entry) => from(entry, []));
}

test("no file imports a value from one that imports it, however indirectly", async () => {
  const circles = circlesIn(await valueImports());
  expect(circles.filter((files) => !files.every((file) => file.startsWith(RECURSIVE)))).toEqual([]);
});
