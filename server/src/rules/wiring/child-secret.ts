import { isUnreadable, leaves } from "../../model/sources";
import { subbotPath } from "../../model/subbots";
import { Unit } from "../../model/unit";
import type { Property } from "../../syntax/ast";
import { propertyOf } from "../../syntax/properties";
import { needingAuthor, suggestion } from "../../text/remedy";
import { addToKeyedBlock } from "../edits/declarations";
import { defineRule } from "../rule";

const SECRETS = "secrets:\n  pager_key:\n    as: file\n\n";

const example = (secrets: string) => ({
  "main.bot": `${secrets}subbot alert:\n  source: "alert.bot"\n\nworkflow main:\n  entry: alert\n  alert -> done\n`,
  "alert.bot": `${SECRETS}tool page:\n  command: "./page {{secrets.pager_key}}"\n\nworkflow alert:\n  entry: page\n  page -> done\n`,
});

const hasValue = (secret: Property) => secret.value !== undefined || propertyOf(secret, "value") !== undefined;

export const childSecret = defineRule({
  id: "wiring/child-secret",
  severity: "warning",
  certainty: "decided",
  summary: "A subbot's child needs a secret that the parent does not ask for.",
  why: "A cloud launch fetches only the secrets that the parent declares without a value, and the child runs on those. Its secret is empty there, though a local run works.",
  mend: "Declare the secret in the parent too, with no value. That widens the parent's access, so it is never done in bulk.",
  examples: () => ({ flagged: [example("")], quiet: [example(SECRETS)] }),
  checkNode(node, report, unit) {
    const [path, line] = [subbotPath(node.declaration), propertyOf(node, "source")];
    const main =
      path === undefined || !unit.complete || leaves(unit.sources, unit.folder, path)
        ? undefined
        : unit.sources.source(path);
    if (!main || isUnreadable(main) || !line?.value) return;
    for (const [name, secret] of Unit.of(unit.sources, main).secrets) {
      const own = unit.secrets.get(name);
      if (hasValue(secret) || secret.broken || (own && !hasValue(own))) continue;
      const declare = () =>
        suggestion(`Declare ${name} here too`, "A cloud launch fetches it for this bot and its children.", [
          addToKeyedBlock(unit, "secrets", `${name}:\n  as: file`),
        ]);
      report({
        at: line.value.site,
        message: `This child needs the secret ${name}, which this bot ${own ? "gives a value of its own" : "does not declare"}, so it is empty in a cloud run.`,
        remedies: () => (own ? [] : [needingAuthor(declare())]),
      });
    }
  },
});
