import { query } from "../incremental/query";
import type { MappedText } from "../text/mapped-text";
import { documentInside, isUnreadable, pathIn } from "./sources";
import type { Unit } from "./unit";

/** The pages of the bot's `skills/` folder, by the name that their path gives them. */
export const skillPagesOf = query((unit: Unit): ReadonlyMap<string, MappedText> => {
  const { sources, folder } = unit;
  const skills = pathIn(folder, "skills");
  return new Map(
    sources.list(skills).flatMap(({ name, kind }) => {
      const path = kind === "file" ? pathIn(skills, name) : pathIn(pathIn(skills, name), "SKILL.md");
      const page = path.endsWith(".md") ? documentInside(sources, folder, path) : undefined;
      return page && !isUnreadable(page) ? [[name.replace(/\.md$/, ""), page] as const] : [];
    }),
  );
});
