import { scriptLanguageOf } from "../../model/bodies";
import { passagesOfNode } from "../../model/passages";
import { PROMPT_FIELDS } from "../../model/prompts";
import { fieldsOf, schemaOf } from "../../model/types";
import { isObject } from "../../model/values/value";
import { unmappedInputs } from "../../rules/engine/program/references/unmapped-inputs";
import { propertyOf, textOf } from "../../syntax/properties";
import { templateOf } from "../../syntax/strings/template";
import { excerpt, nearest } from "../../text/words";
import type { Reporter } from "./reporter";

/** Says where a finished dry run is not what the user may take it for. */
export function noteLimits(reporter: Reporter): void {
  noteUnread(reporter);
  noteHiddenTypes(reporter);
  noteMisspeltValues(reporter);
  noteUnrealValues(reporter);
}

/** What could not be rendered. */
function noteUnread(reporter: Reporter): void {
  const { unit, node } = reporter.values;
  if (node.declaration.broken) {
    reporter.note(
      "error",
      `${node.name} has a syntax error, so parts of it may be left out.`,
      node.declaration.name.site,
    );
  }
  for (const field of PROMPT_FIELDS) {
    const { value } = propertyOf(node, field) ?? {};
    if (value?.kind !== "word" || unit.prompts.has(value.text)) continue;
    reporter.note("warning", `The prompt ${value.text} was not found, so it is left out.`, value.site);
  }
  if (propertyOf(node, "script") && !scriptLanguageOf(node)) {
    reporter.note(
      "error",
      "The engine does not know this language, so the script is left out.",
      propertyOf(node, "language")?.site,
    );
  }
  for (const { text, place } of passagesOfNode(unit, node)) {
    const malformed = place === "expression" ? undefined : templateOf(text).find(({ kind }) => kind === "malformed");
    if (!malformed) continue;
    reporter.note(
      "error",
      `${excerpt(malformed.source)} is not a reference, so the bot does not compile.`,
      text.site(malformed),
    );
  }
}

function noteUnrealValues(reporter: Reporter): void {
  const { unit, node, reads } = reporter.values;
  const unmapped = unmappedInputs(unit).filter((input) => input.node === node && !input.onlyInComments);
  for (const {
    keys: [namespace, name = ""],
    slot,
    from,
    misfit,
  } of reads) {
    const site = slot?.declaration.key.site;
    if (misfit)
      reporter.note(
        "warning",
        `The text of vars.${name} is not of type ${slot?.type}: the engine keeps it as text.`,
        site,
      );
    if (namespace === "input" && slot && from !== "missing" && unmapped.some(({ field }) => field === name)) {
      reporter.note(
        "warning",
        `No edge into ${node.name} maps ${name}, so in a real run input.${name} is missing.`,
        site,
      );
    }
  }
}

function noteHiddenTypes(reporter: Reporter): void {
  const { unit, node } = reporter.values;
  const effect =
    "A value whose type is not known is never invented, and a json or string[] one may be written differently.";
  if (!unit.complete) {
    const cause = unit.orphan ? "No bot imports this file" : "Part of this bot could not be read";
    reporter.note("warning", `${cause}, so declarations may be missing. ${effect}`, unit.faults[0]?.at);
  }
  for (const side of ["input", "output"] as const) {
    const { value } = propertyOf(node, side) ?? {};
    if (!value || schemaOf(unit, node, side)) continue;
    reporter.note(
      "warning",
      `The schema ${textOf(value)} was not found, so the types of this node's ${side} are not known.`,
      value.site,
    );
  }
}

/** One values file may serve many nodes, so a field that is not read is no fault, unless it is close to one that is wanted. */
function noteMisspeltValues(reporter: Reporter): void {
  const { unit, node, reads, sources } = reporter.values;
  const check = (owner: readonly string[], names: Iterable<string>, declared: ReturnType<typeof schemaOf>) => {
    const read = reads.flatMap(({ keys }) => (owner.every((key, at) => keys[at] === key) && keys[owner.length]) || []);
    const given = new Set(names);
    const wanted = read.filter((name) => !given.has(name));
    for (const name of given) {
      const meant =
        read.includes(name) || (declared && fieldsOf(declared).has(name)) ? undefined : nearest(name, wanted);
      if (meant)
        reporter.note(
          "warning",
          `${[...owner, name].join(".")} is given, but nothing reads it. Did you mean ${meant}?`,
        );
    }
  };
  check(["input"], sources.given.input.keys(), schemaOf(unit, node, "input"));
  for (const [name, output] of sources.given.outputs) {
    if (isObject(output)) check(["outputs", name], output.keys(), schemaOf(unit, unit.nodes.get(name), "output"));
  }
}
