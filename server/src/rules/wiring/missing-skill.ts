import { manifestOf } from "../../model/manifest";
import { skillPagesOf } from "../../model/skills";
import { itemsOf, propertyOf, textOf } from "../../syntax/properties";
import { frontMatterOf, listAt, scalarAt, yamlAt } from "../../syntax/yaml";
import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { didYouMean, nearest } from "../../text/words";
import { defineRule } from "../rule";
import { agent } from "./examples";

const example = (skill: string) => ({
  "main.bot": `${agent("backend: claude_code", `skills: ["${skill}"]`)}\nworkflow main:\n  entry: work\n  work -> done\n`,
  "skills/house-style.md": "---\nname: house-style\ndescription: How we write.\n---\nKeep it short.\n",
});

export const missingSkill = defineRule({
  id: "wiring/missing-skill",
  severity: "warning",
  certainty: "suspected",
  summary: "A node lists a skill that the bot does not ship under that name.",
  why: "A name that matches nothing raises no error, and the model works without that knowledge. With no near name in `skills/` it is an info, since a plugin or the operator may supply the skill.",
  mend: "Use the name of a page in `skills/`, and give the page the same `name:`.",
  examples: () => ({ flagged: [example("house-stlye")], quiet: [example("house-style")] }),
  checkNode(node, report, unit) {
    for (const item of itemsOf(propertyOf(node, "skills"))) {
      const [name = "", pages] = [textOf(item), skillPagesOf(unit)];
      const isDependency = listAt(manifestOf(unit), "dependencies", "skills").some(
        (one) => (scalarAt(one) ?? scalarAt(one, "name"))?.text === name,
      );
      if (pages.size === 0 || !/^[\w.-]+$/.test(name) || isDependency) continue;
      const page = pages.get(name);
      const called = page && scalarAt(yamlAt(frontMatterOf(page)), "name")?.text;
      if (called && called !== name)
        report({
          at: item.site,
          message: `The page of ${name} calls itself ${called}, so the model finds no skill of this name.`,
        });
      if (page) continue;
      const meant = nearest(name, pages.keys());
      report({
        at: item.site,
        severity: meant ? undefined : "info",
        message: `skills/ has no ${name}, so unless the host supplies it, the model works without it.${didYouMean(meant)}`,
        remedies: () =>
          meant ? [suggestion(`Write ${meant}`, "The model gets that skill.", [replace(item.site, `"${meant}"`)])] : [],
      });
    }
  },
});
