import { manifestOf } from "../../../../model/manifest";
import { varOf } from "../../../../model/types";
import { entriesOf, listAt, scalarAt, yamlAt, type YamlScalar, type YamlValue } from "../../../../syntax/yaml";
import type { Site } from "../../../../text/site";
import { knowsAllVars, unknownVar } from "../../../unknown-var";
import { defineEngineCheck } from "../../check";
import { error, warning } from "../../codes";

const codes = {
  C200: warning("A key of the manifest's `dispatch_vars` is not a var."),
  C201: warning("A key of an invocation's `context_vars` is not a var."),
  C202: warning("A key of a schedule's `default_vars` is not a var."),
  C203: warning("A key of `forge.webhook.launch_vars` is not a var."),
  C204: warning("An invocation's `args_var` is not a var."),
  C208: error("`chat.seed_var` is not a string var."),
  C209: error("A name in `chat.launcher_vars` is not a string var."),
};

interface VarUse {
  readonly code: keyof typeof codes;
  readonly name: string;
  readonly at: Site;
}

const keys = (code: VarUse["code"], map: YamlValue | undefined): VarUse[] =>
  entriesOf(map).map(({ key, keySite }) => ({ code, name: key, at: keySite }));

const named = (code: VarUse["code"], name: YamlScalar | undefined): VarUse[] =>
  name ? [{ code, name: name.text, at: name.site }] : [];

/** The vars that a manifest sets when it starts the bot. */
export const varsSetBy = (manifest: YamlValue): readonly VarUse[] => [
  ...keys("C200", yamlAt(manifest, "dispatch_vars")),
  ...listAt(manifest, "invocations").flatMap((invocation) => [
    ...keys("C201", yamlAt(invocation, "context_vars")),
    ...keys("C202", yamlAt(invocation, "schedule", "default_vars")),
    ...named("C204", scalarAt(invocation, "args_var")),
  ]),
  ...keys("C203", yamlAt(manifest, "forge", "webhook", "launch_vars")),
  ...named("C208", scalarAt(manifest, "chat", "seed_var")),
  ...listAt(manifest, "chat", "launcher_vars").flatMap((entry) => named("C209", scalarAt(entry, "name"))),
];

export const launchVarChecks = defineEngineCheck({
  codes,
  check(unit, report) {
    const manifest = manifestOf(unit);
    for (const { code, name, at } of manifest ? varsSetBy(manifest) : []) {
      const slot = varOf(unit, name);
      if (!slot && knowsAllVars(unit)) report(code, unknownVar(unit, name, at, "its value is dropped at launch"));
      if (slot?.type && slot.type !== "string" && (code === "C208" || code === "C209")) {
        report(code, { at, message: `The chat sends a string, and the var ${name} is ${slot.type}.` });
      }
    }
  },
});
