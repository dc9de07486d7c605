import fc from "fast-check";
import { expect, test } from "vitest";
import { readScript } from "../shell/read-script";
import { fuzz, FUZZ_TIMEOUT, textsOf } from "../testing/fuzz";
import { MappedText } from "../text/mapped-text";
import { sourceOf } from "../text/site";
import { renderBody } from "./body";

const REFERENCES = ["{{vars.a}}", "{{!vars.a}}", "{{ input.b }}", '{{"{{"}}', "{{", "}}"];
const SHELL = [
  "${A}",
  "${B:-",
  "${",
  "$(",
  "$((",
  "$[",
  "$'",
  "<<E",
  "<<-'E'",
  "\nE\n",
  "case ",
  ..."})]'\"`\\#\n \t$😀a",
];
const texts = textsOf([...REFERENCES, ...SHELL]);
const forms = fc.constantFrom("command", "sh", "bash", "javascript", "python");

test("every hole is where it says, and the rest is the author's text", { timeout: FUZZ_TIMEOUT }, () => {
  fuzz(
    fc.property(texts, texts, fc.option(texts), forms, (body, value, env, form) => {
      const environment = env === null ? undefined : new Map([["A", env]]);
      const { text, holes } = renderBody(MappedText.detached(body), {
        form,
        environment,
        lookup: () => ({ value, from: "given" }),
      });
      for (const hole of holes) expect(text.text.startsWith(hole.text, hole.offset)).toBe(true);
      if (environment || body.includes('"{{"')) return;
      let restored = text.text;
      for (const { offset, text: filled, site } of holes.toReversed()) {
        restored = restored.slice(0, offset) + sourceOf(site) + restored.slice(offset + filled.length);
      }
      expect(restored).toBe(body);
    }),
    1500,
  );
});

test("a bare reference reaches the program as one argument, whatever it holds", { timeout: FUZZ_TIMEOUT }, () => {
  fuzz(
    fc.property(texts, fc.constantFrom("command", "sh", "bash"), (value, form) => {
      const body = MappedText.detached("run {{vars.a}}");
      const { text, data } = renderBody(body, {
        form,
        environment: new Map([["A", "a"]]),
        lookup: () => ({ value, from: "given" }),
      });
      const { commands } = readScript(text.text, form === "sh" ? "dash" : "bash", { env: data, commands: new Map() });
      expect(commands.map(({ argv }) => argv)).toEqual([["run", value]]);
    }),
  );
});
