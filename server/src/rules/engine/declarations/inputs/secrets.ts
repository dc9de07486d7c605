import type { ToolBody } from "../../../../model/bodies";
import { setLine } from "../../../../model/settings";
import type { Unit } from "../../../../model/unit";
import { secretPlaceholder } from "../../../../render/rendering";
import type { Property } from "../../../../syntax/ast";
import { itemsOf, keyText, linesOf, propertyOf, textAt, textOf } from "../../../../syntax/properties";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { firstHere, lacks, repeatsIn, setting } from "../lines";

type Report = EngineReport<"C094" | "C322" | "C324">;

function checkSinks(secret: Property, isFile: boolean, report: Report): void {
  const line = setLine(secret, "sinks");
  if (!line) return;
  const sinks = itemsOf(line);
  const sink = (name: string) => sinks.find((item) => textOf(item) === name);
  const [file, egress, at] = [sink("file"), sink("egress"), line.key.site];
  for (const { first, later } of repeatsIn(sinks, (item) => textOf(item) ?? "")) {
    report("C322", { at: later.site, message: "The list already has this sink.", related: firstHere(first.site) });
  }
  if (isFile && !file) report("C322", { at, message: "A secret that is mounted as a file needs the sink file." });
  else if (file && !isFile)
    report("C322", { at: file.site, message: "The sink file is only for a secret with as: file." });
  else if (sinks.length === 1 && sink("prompt")) {
    report("C322", {
      at,
      message: "A prompt gets only a placeholder, so with no other sink the secret can never be used.",
    });
  }
  if (egress && lacks(secret, "secret", "hosts")) {
    report("C324", { at: egress.site, message: "With egress and no hosts:, the secret is not bound to any host." });
  }
}

function checkSecret(secret: Property, report: Report) {
  const isFile = textAt(secret, "as") === "file";
  if (secret.broken || !(isFile || textAt(secret, "as") === "value" || lacks(secret, "secret", "as"))) return;
  for (const { key } of isFile ? [] : ["mount_path", "env"].flatMap((name) => setLine(secret, name) ?? [])) {
    const message = `${key.text} is only for a secret with as: file.`;
    report("C094", { at: key.site, message, remedies: () => [setting(secret, "as", "file")] });
  }
  checkSinks(secret, isFile, report);
}

function checkTypedPlaceholders({ text }: ToolBody, report: EngineReport<"C340">, unit: Unit): void {
  for (const name of unit.secrets.keys()) {
    const placeholder = secretPlaceholder(name);
    const start = text.text.indexOf(placeholder);
    if (start < 0) continue;
    report("C340", {
      at: text.site({ start, end: start + placeholder.length }),
      message: `This placeholder is the engine's own spelling. To use the secret, write {{secrets.${name}}}.`,
    });
  }
}

export const secretChecks = defineEngineCheck({
  codes: {
    C050: error("An attachment of the workflow has the name of another."),
    C051: error("An attachment has the name of a var."),
    C090: error("Two secrets have the same placeholder."),
    C091: error("A secret has the name of a var."),
    C094: error("Or it has `mount_path:` or `env:` without `as: file`."),
    C322: error("Or it repeats one, has only `prompt`, or does not agree with `as:` about `file`."),
    C324: warning("A secret has the sink `egress` and no `hosts:`."),
    C340: warning("A tool's body spells out a secret's placeholder."),
    C341: error("A secret's name is that of another, followed by `_redacted`."),
  },
  checkBody: (body, report, unit) => checkTypedPlaceholders(body, report, unit),
  check(unit, report) {
    for (const secret of unit.secrets.values()) checkSecret(secret, report);
    for (const { first, later } of repeatsIn(unit.secrets.values(), ({ key }) => secretPlaceholder(key.text))) {
      const message = `The engine ignores _ at either end of a secret's name, so it cannot tell this from ${first.key.text}.`;
      report("C090", { at: later.key.site, message, related: firstHere(first.key.site) });
    }
    for (const [name, { key }] of unit.secrets) {
      const longer = unit.secrets.get(`${name}_redacted`);
      if (!longer) continue;
      const message = `The engine keeps the placeholder of this name for the redacted form of ${name}.`;
      report("C341", { at: longer.key.site, message, related: [{ at: key.site, label: "the other secret" }] });
    }
    const own = new Set(linesOf(propertyOf(unit.settings, "attachments")));
    for (const { first, later } of repeatsIn([...unit.all("attachments").flatMap(linesOf), ...own], keyText)) {
      const message = `${later.key.text} is already among the attachments.`;
      if (own.has(later)) report("C050", { at: later.key.site, message, related: firstHere(first.key.site) });
    }
    for (const [code, what, lines] of [
      ["C051", "an attachment", unit.attachments],
      ["C091", "a secret", unit.secrets],
    ] as const) {
      for (const [name, { key }] of lines) {
        const rival = unit.vars.get(name);
        if (!rival) continue;
        const message = `${name} is a var, so it cannot also be ${what}.`;
        report(code, { at: key.site, message, related: [{ at: rival.key.site, label: "the var" }] });
      }
    }
  },
});
