import { opensTemplateField, placeAt, scriptOf } from "../../embedded/script/script";
import type { Unit } from "../../model/unit";
import type { Suggestion } from "../../text/remedy";
import { bodySuggestion, put } from "../edits/body";
import { outOfLiteral } from "../edits/literals";
import { environmentRead } from "../edits/variables";
import { commandTool } from "../examples";
import type { FormRule, FormUse } from "./form-rule";
import { asReference, leaveToShell } from "./shell-reads";

const SECRET_NAME = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|API_KEY|PRIVATE_KEY|ACCESS_KEY)$/;

export const secretInlined: FormRule = {
  id: "braced-env/secret-inlined",
  severity: "warning",
  certainty: "suspected",
  summary: "A `${NAME}` in a body has the name of a secret.",
  why:
    "The engine pastes the value, unquoted, into text that the run records. It does so in comments too. A hosted " +
    "engine withholds such names, so there `${API_KEY:-}` is empty.",
  mend: "Declare a secret and write `{{secrets.name}}`, or read `$NAME` when the body runs. A sandbox may not have that variable.",
  examples: () => ({
    flagged: [commandTool('./upload --auth "${RELEASE_TOKEN}"')],
    quiet: [commandTool('./upload --auth "$RELEASE_TOKEN"'), commandTool('./plan --limit "${TOKEN_BUDGET:-4000}"')],
  }),
  judge(use, unit) {
    const { name } = use.form;
    if (!SECRET_NAME.test(name)) return undefined;
    return {
      message: `The engine pastes the value of ${name} into this body, whose text the run records.`,
      note: use.context?.inComment ? "It does so in a comment too." : undefined,
      remedies: () => [...asDeclaredSecret(unit, use), ...readWhenRun(use)],
    };
  },
};

function asDeclaredSecret(unit: Unit, use: FormUse): Suggestion[] {
  const secret = [...unit.secrets.keys()].find((key) => key.toUpperCase() === use.form.name);
  if (secret === undefined) return [];
  const reference = `{{secrets.${secret}}}`;
  const effect = "The value is that of the bot's own secret, and the run records a placeholder.";
  return bodySuggestion(use.body, `Write ${reference}`, effect, asReference(use, reference));
}

function readWhenRun(use: FormUse): Suggestion[] {
  const { body, form, context } = use;
  const effect = `${form.name} is read when the body runs. A sandbox may not have it.`;
  if (body.language !== "python" && body.language !== "javascript") {
    return use.isShellRead || context?.inComment ? leaveToShell(use, effect) : [];
  }
  const script = scriptOf(body.text, body.language);
  const place = placeAt(script, form);
  if (place?.kind === "comment") return leaveToShell(use, "Only the comment changes.");
  const read = environmentRead(script, form.name, '"');
  const opened = place?.kind === "string" && !form.fallback ? outOfLiteral(script, place.literal, form) : undefined;
  const inTemplate = opensTemplateField(script, form) && form.fallback === undefined;
  const changes = inTemplate ? [put(form, `\${${read}}`)] : opened && [...opened, put(form, read)];
  return bodySuggestion(body, `Read ${form.name} from the environment`, effect, changes);
}
