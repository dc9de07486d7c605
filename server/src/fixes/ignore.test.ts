import { expect, test } from "vitest";
import { diagnosticOf } from "../analysis/diagnostic";
import { sameProgram } from "../syntax/same-program";
import { readSource } from "../syntax/source-reader";
import { MAIN, unitOf } from "../testing/bots";
import { EVERY_FORM } from "../testing/syntax";
import { applyEdits } from "../text/edits";
import { siteIn } from "../text/site";
import { ignoreActions } from "./ignore";

const TRAPS = `## strict-escape: on
prompt empty:

prompt p:
  # text

tool a:
  command: |

   one

  postcondition: \`a
b\`
  script: |
      deep
schema s:

workflow w:
  entry: a
  a -> done with {
    x: |
      y
    z: "\\t"
  }
`;

test.each([
  ["every form", EVERY_FORM],
  ["block strings, prompts and empty bodies", TRAPS],
  ["the same with CRLF and a BOM", `\uFEFF${TRAPS.replaceAll("\n", "\r\n")}`],
])("wherever a finding lies in %s, its comment is a comment and leaves the program as it is", (_, text) => {
  const unit = unitOf(text);
  expect(unit.main.faults).toEqual([]);
  for (const { index } of text.matchAll(/\w.*/g)) {
    const finding = { at: siteIn(unit.main.anchor, index, index + 1), message: "" };
    const actions = ignoreActions(diagnosticOf("C315", "hint", finding, unit));
    expect(actions).not.toEqual([]);
    for (const { edits } of actions) {
      const after = readSource(MAIN, applyEdits(text, edits.get(MAIN)!));
      const facts = [after.faults, after.comments.length, after.profile, sameProgram(unit.main, after)];
      expect(facts, after.text).toEqual([[], unit.main.comments.length + 1, unit.main.profile, true]);
    }
  }
});
