import { join, relative } from "pathe";
import { manifestOf } from "../../../../model/manifest";
import { documentInside, isUnreadable, leaves } from "../../../../model/sources";
import type { Unit } from "../../../../model/unit";
import type { MappedText } from "../../../../text/mapped-text";
import { byteLength } from "../../../../text/utf8";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { firstHere, repeatsIn } from "../lines";

const SHORTEST_DESCRIPTION = 24;

function skillsOf({ sources, folder }: Unit): MappedText[] {
  const skills = join(folder, "skills");
  return (leaves(sources, folder, skills) ? [] : sources.list(skills)).flatMap(({ name, kind }) => {
    if (kind === "file" && !name.endsWith(".md")) return [];
    const skill = documentInside(
      sources,
      folder,
      kind === "file" ? join(skills, name) : join(skills, name, "SKILL.md"),
    );
    return isUnreadable(skill) ? [] : [skill];
  });
}

/** The engine reads a skill's front matter line by line, not as YAML, so a colon in a description is no fault. */
function headOf(skill: MappedText) {
  const opening = /^\s*---[^\S\n]*\n/.exec(skill.text)?.[0].length ?? skill.text.length;
  const [head = ""] = skill.text.slice(opening).split(/^[^\S\n]*---[^\S\n]*$/m, 1);
  const field = (key: string) => {
    const found = new RegExp(String.raw`^${key}[ \t]*:(.*(?:\r?\n(?:[ \t].*)?(?=\r?\n|$))*)`, "m").exec(head);
    const start = opening + (found?.index ?? 0);
    const text = found?.[1]?.trim().replace(/^[>|][+-]?\s*|^["']|["']$/g, "");
    return text ? { text, at: skill.site({ start, end: start + key.length }) } : undefined;
  };
  const firstLine = skill.site({ start: 0, end: skill.text.search(/\r?\n|$/) });
  return { name: field("name"), description: field("description"), firstLine };
}

export const skillChecks = defineEngineCheck({
  codes: {
    C231: warning("A skill of the bundle has no `name` in its front matter."),
    C232: warning("A skill has no `description`."),
    C233: warning(`A skill's \`description\` is shorter than ${SHORTEST_DESCRIPTION} characters.`),
    C234: warning("Two skills have one `name`."),
  },
  check(unit, report) {
    const heads = manifestOf(unit) ? skillsOf(unit).map(headOf) : [];
    for (const { name, description, firstLine: at } of heads) {
      if (!name)
        report("C231", { at, message: "This skill has no name: in its front matter, so no model can ask for it." });
      if (!description)
        report("C232", {
          at,
          message: "This skill has no description: in its front matter, so no model knows when to use it.",
        });
      else if (byteLength(description.text) < SHORTEST_DESCRIPTION) {
        report("C233", {
          at: description.at,
          message: "This description is too short to tell a model when to use the skill.",
        });
      }
    }
    for (const { first, later } of repeatsIn(
      heads.flatMap(({ name }) => name ?? []),
      ({ text }) => text,
    )) {
      const message = `${relative(unit.folder, first.at.anchor.path)} is also called ${later.text}, and one will replace the other.`;
      report("C234", { at: later.at, message, related: firstHere(first.at) });
    }
  },
});
