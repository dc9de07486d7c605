import { schemaLacking } from "../engine/program/references/inputs";
import { unmappedFinding, unmappedInputs } from "../engine/program/references/unmapped-inputs";
import { defineRule } from "../rule";

const example = (mapping: string, command = "git tag {{input.version}}") => `schema release:
  version: string

tool pick:
  command: "./next-version.sh"
  output: release

tool tag:
  command: "${command}"

workflow main:
  entry: pick
  pick -> tag${mapping}
  tag -> done
`;

export const unmappedInput = defineRule({
  id: "wiring/unmapped-input",
  severity: "error",
  certainty: "decided",
  overlaps: ["C308"],
  summary: "A node reads an input that no edge maps.",
  why: "Nothing flows along an edge by itself. Except at the entry, a node's input holds only what an incoming edge puts in its `with { }`, whatever the schemas say. So on every run the model or the shell gets the text `{{input.x}}`, and a script or an expression gets `null`.",
  mend: "Map the field on the edge, or read `{{outputs.NODE.x}}` or `{{vars.x}}` instead. A suggestion maps it from the nearest earlier node whose output has a field of that name.",
  upstreamHeading: "6. Workflow vars > input refs for global config",
  examples: () => ({
    flagged: [example("")],
    quiet: [
      example(' with { version: "{{outputs.pick.version}}" }'),
      example("", "git tag v1 # not {{input.version}}"),
    ],
  }),
  check(unit, report) {
    for (const input of unmappedInputs(unit)) {
      // A field that the input schema lacks does not compile, and that error says what to do first.
      if (!input.onlyInComments && !schemaLacking(unit, input.read)) report(unmappedFinding(unit, input));
    }
  },
});
