// Writes the JSON schema of botwright.yaml from the rules.
import { LEVELS } from "../../server/src/analysis/config";
import { GRADES } from "../../server/src/flow/gates/grades";
import { describeCode, familyOf, NUMBERED_CODE, SELECTOR_NAMES } from "../../server/src/rules/catalogue";
import { writeGenerated } from "./generated-file.mjs";

const level = { $ref: "#/definitions/level" };

const selectors = SELECTOR_NAMES.flatMap((name) => {
  const description = describeCode(name)?.summary ?? `Every ${name} finding that has no level of its own.`;
  return (familyOf(name) ? [name] : [name, `${name}/*`]).map((key) => [key, { description, allOf: [level] }] as const);
});

const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "botwright.yaml",
  description: "Botwright's settings for the bots in and under this file's folder.",
  type: ["object", "null"],
  additionalProperties: false,
  properties: {
    rules: {
      description: "A level for a rule, a family of rules, or one of the engine's codes.",
      type: ["object", "null"],
      additionalProperties: false,
      properties: Object.fromEntries(selectors),
      patternProperties: { [NUMBERED_CODE.source]: level },
    },
    gate: {
      description: "The weakest gate strength that a workflow may have. A weaker one is an error.",
      enum: GRADES,
    },
    exclude: {
      description: "Paths to leave unchecked, as in .gitignore, from this file's folder.",
      type: ["array", "string", "null"],
      items: { type: "string" },
    },
  },
  definitions: { level: { enum: LEVELS } },
};

writeGenerated("schemas/botwright.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
