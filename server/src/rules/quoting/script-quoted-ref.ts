import type { Script } from "../../embedded/script/script";
import type { StringToken } from "../../embedded/script/tokens";
import { refuse } from "../../text/remedy";
import { bodyFix, bodySuggestion } from "../edits/body";
import { literalRefusal, outOfLiteral, symbolNear } from "../edits/literals";
import { scriptTool, withVar } from "../examples";
import { referencesInScript, typeOf } from "../references";
import { defineRule } from "../rule";

const name = (language: string, body: string) => withVar('name: string = "app"', scriptTool(language, body));

export const scriptQuotedRef = defineRule({
  id: "quoting/script-quoted-ref",
  severity: "error",
  certainty: "decided",
  summary: "A `string` reference sits inside a string literal of a JavaScript or Python script.",
  why:
    'In a script a reference becomes a JSON literal, which brings its own quotes. `""abc""` does not parse, and ' +
    "`'\"abc\"'` has the wrong value. In single-quoted JSON text it works until the value has a quote, a backslash " +
    "or a line break, so there it is a warning.",
  mend: "Leave the reference bare, and join it to other text with `+`. The fix removes quotes that hold nothing else. It refuses when they hold more or have a prefix such as `f`, and is a suggestion where the string may be parsed as JSON.",
  examples: () => ({
    flagged: [name("js", 'const name = "{{vars.name}}";'), name("py", "print('hello {{vars.name}}')")],
    quiet: [
      name("js", "const name = {{vars.name}};"),
      withVar("n: int = 1", scriptTool("py", 'print("attempt {{vars.n}}")')),
    ],
  }),
  checkBody(body, report, unit) {
    for (const { reference, script, place } of referencesInScript(body)) {
      if (reference.raw || place.kind !== "string" || !/^['"]$/.test(place.literal.quote)) continue;
      const { literal, hugged } = place;
      if (isInField(script, literal, reference.start) || typeOf(unit, body, reference) !== "string") continue;
      const isJson = isJsonText(script, literal, reference.start);
      report({
        at: body.text.site(hugged ? literal : reference),
        severity: isJson ? "warning" : undefined,
        message: isJson
          ? `${reference.source} breaks this JSON text as soon as its value has a quote, a backslash or a line break.`
          : `${reference.source} brings its own double quotes, which ${
              literal.quote === '"' ? "end this string" : "become part of this string"
            }.`,
        note: isJson ? undefined : `With the value abc, the script reads ${literal.quote}"abc"${literal.quote}.`,
        remedies() {
          // Out of the string, the value would lose the quotes that the JSON needs.
          if (isJson && !hugged) {
            return [
              refuse("json-text", "This string is JSON text. Use the reference as a value, and encode the whole."),
            ];
          }
          const changes = outOfLiteral(script, literal, reference);
          const refusal = literalRefusal(script, literal, hugged);
          if (!refusal) return changes ? [bodyFix(body, "Remove the quotes", changes)] : [];
          const effect = "The value is used as it is, with no quotes around it.";
          return [refusal, ...bodySuggestion(body, "Take the reference out of the string", effect, changes)];
        },
      });
    }
  },
});

/** Between the braces of an f-string, where it is code. */
function isInField({ masked }: Script, { prefix, content }: StringToken, offset: number): boolean {
  if (!/f/i.test(prefix)) return false;
  const before = masked.slice(content.start, offset).replaceAll("{{", "");
  return before.lastIndexOf("{") > before.lastIndexOf("}");
}

/** As in `JSON.parse('…')` and `'{"name": …}'`, where the author means the reference to bring its quotes. */
function isJsonText(script: Script, literal: StringToken, offset: number): boolean {
  if (literal.quote !== "'") return false;
  const callee = [-4, -3, -2, -1].map((distance) => symbolNear(script, literal, distance)).join("");
  const lead = script.masked.slice(Math.max(literal.content.start, offset - 8), offset);
  return (
    callee === "JSON.parse(" ||
    callee === "json.loads(" ||
    (/^\s*[[{]/.test(literal.text) && /(?:":|[[,])\s*$/.test(lead))
  );
}
