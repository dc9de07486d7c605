import { commandTool, scriptTool } from "../rules/examples";
import { sourceOf } from "../text/site";
import { diagnosticsOf, type Selector } from "./check";

/** A var of each type, a secret, and an agent that writes free text. */
export const VALUES = `vars:
  s: string = "a"
  n: int = 1
  b: bool = true
  l: string[] = "a,b"
  j: json = "{}"

secrets:
  gh_token: "x"

schema answer:
  text: string

agent plan:
  model: "m"
  output: answer

`;

/** Spells out `@s` as `{{vars.s}}`, `@T` as the agent's text, and `@!s` as a raw reference. */
const withReferences = (body: string): string =>
  body.replace(
    /@(!?)([snbljT])\b/g,
    (_, bang, name) => `{{${bang}${name === "T" ? "outputs.plan.text" : `vars.${name}`}}}`,
  );

/** A bot with one tool. A body that starts with `js:`, `py:`, `sh:` or `bash:` is a script, and any other a command. */
export function botWith(body: string): string {
  const [, language, script = ""] = /^(js|py|sh|bash): (.*)$/s.exec(body) ?? [];
  return VALUES + withReferences(language ? scriptTool(language, script) : commandTool(body));
}

/** The text that each selected diagnostic underlines, with its references short again. */
export const underlinedIn = (selector: Selector, body: string): string[] =>
  diagnosticsOf(selector, botWith(body)).map(({ site }) =>
    sourceOf(site).replace(
      /\{\{(!?)(?:vars\.(\w)|outputs\.plan\.text)\}\}/g,
      (_, bang, name = "T") => `@${bang}${name}`,
    ),
  );
