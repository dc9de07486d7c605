import { dirname, join } from "pathe";
import { isInside, leaves } from "../../model/sources";
import { markdownCode } from "../../text/escape";
import type { Place } from "./place";
import { literally, type Term, type Vocabulary } from "./term";

export type PathUse = "import" | "include" | "subbot";

/** The folder that a path may not leave. */
function boundOf({ unit, file }: Place, use: PathUse): string {
  if (use === "import") return join(unit.folder, "lib");
  return use === "include" ? dirname(file.path) : dirname(unit.folder);
}

function fits({ unit, file }: Place, use: PathUse, path: string): boolean {
  if (use === "include") return !path.endsWith(".bot");
  if (!path.endsWith(".bot") || path === file.path || path === unit.main.path) return false;
  return use === "import" || !isInside(join(unit.folder, "lib"), path);
}

/** The next part of a path that starts at the offset `from`. */
export function fileVocabulary(place: Place, use: PathUse, from: number): Vocabulary {
  const { snapshot, file, offset, textAfter } = place;
  const typed = file.text.slice(from, offset);
  const typedFolder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const span = { start: from + typedFolder.length, end: offset + textAfter.search(/["`/\\}\r]|$/) };
  const folder = join(dirname(file.path), typedFolder).replace(/(?<=.)\/$/, "");
  const bound = boundOf(place, use);
  const startsAbove = typedFolder === "" && isInside(folder, bound);
  if (!startsAbove && leaves(snapshot, bound, folder)) return { span, terms: [] };

  const imported = new Set(file.imports.map(({ path }) => join(dirname(file.path), path.value.text)));
  const terms = snapshot.list(folder).flatMap(({ name, kind }): Term[] => {
    const path = join(folder, name);
    if (/^\.|^node_modules$|["`\\\n]/.test(name) || !isInside(bound, path)) return [];
    const term = { name, kind, explain: () => `The ${kind} ${markdownCode(typedFolder + name)}.` };
    if (kind === "folder") return [{ ...term, snippet: `${literally(name)}/`, continues: true }];
    return fits(place, use, path)
      ? [{ ...term, offer: use === "import" && imported.has(path) ? "last" : undefined }]
      : [];
  });
  return { span, terms };
}
