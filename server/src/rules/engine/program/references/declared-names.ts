import { checkedReadsOf } from "../../../../model/checked-reads";
import { knowsAllEntries } from "../../../../model/gaps";
import { type Read, siteOfRead } from "../../../../model/reads";
import type { Unit } from "../../../../model/unit";
import type { Property } from "../../../../syntax/ast";
import { memberNamesOf } from "../../../../syntax/language";
import { itemsOf, propertyOf, textAt, textsOf } from "../../../../syntax/properties";
import { insertBefore } from "../../../../text/edits";
import { suggestion } from "../../../../text/remedy";
import { indentationAt } from "../../../../text/site";
import { listOf } from "../../../../text/words";
import { addToKeyedBlock } from "../../../edits/declarations";
import { setProperty } from "../../../edits/properties";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error } from "../../codes";
import { dropParts, rewrite } from "../expressions/rewrite";
import { aboutOf, likelyTypeOf, partOfRead } from "./checked-reads";
import { routeVarReads } from "./routes";

const BLOCKS = {
  vars: { code: "C033", noun: "var" },
  secrets: { code: "C093", noun: "secret" },
  attachments: { code: "C053", noun: "attachment" },
} as const;
type Block = keyof typeof BLOCKS;
type LookUpCode = (typeof BLOCKS)[Block]["code"];

const SINKS = new Map([
  ["prompt", "prompt"],
  ["tool-body", "command"],
  ["params", "params"],
]);

function entryFor(unit: Unit, block: Block, read: Read): string {
  const [name] = read.path;
  if (block === "vars") return `${name}: ${read.path.length > 1 ? "json" : likelyTypeOf(unit, read)}`;
  if (block === "attachments") return `${name}: file`;
  return read.path[1] === "path" ? `${name}:\n  as: file` : `${name}:`;
}

/** The declaration that a read names. If there is none, that is reported. */
function lookUp(unit: Unit, block: Block, read: Read, report: EngineReport<LookUpCode>): Property | undefined {
  const [name = ""] = read.path;
  const known = unit[block];
  if (known.has(name) || !knowsAllEntries(unit, block)) return known.get(name);
  const { code, noun } = BLOCKS[block];
  const remedies = () => [
    suggestion(`Declare the ${noun} ${name}`, `The bot takes a new ${noun}.`, [
      addToKeyedBlock(unit, block, entryFor(unit, block, read)),
    ]),
  ];
  const message = `The bot declares no ${noun} named ${name}.`;
  report(code, unknownName({ at: partOfRead(read, 0), name, known, message, about: aboutOf(read.passage), remedies }));
  return undefined;
}

function unknownMember(read: Read, namespace: "secrets" | "attachments"): Finding | undefined {
  const [owner, name] = read.path;
  const known = memberNamesOf(namespace);
  if (name === undefined || known.includes(name)) return undefined;
  const message = `The ${BLOCKS[namespace].noun} ${owner} has no member ${name}.`;
  return unknownName({ at: partOfRead(read, 1), name, known, message, about: aboutOf(read.passage) });
}

const outOfReach = (read: Read, noun: string): Finding => ({
  at: siteOfRead(read),
  message: `${read.passage.place === "mapping" ? "A mapping" : "An expression"} cannot read ${noun}: it would get null.`,
  note: "Read it in the tool or the prompt that needs it.",
  about: aboutOf(read.passage),
});

function checkSecretUse(read: Read, secret: Property, report: EngineReport<"C095" | "C323">): void {
  const { passage, path } = read;
  const about = aboutOf(passage);
  const member = unknownMember(read, "secrets");
  if (member) report("C095", member);
  if (secret.broken || textAt(secret, "as") === "file") return;
  if (path[1] === "path") {
    report("C095", {
      at: partOfRead(read, 1),
      message: `The secret ${path[0]} has no path, because it is not declared with as: file.`,
      about,
      remedies: () => [
        ...rewrite(passage, "Remove .path", "It reads the secret's value.", dropParts(read, 1)),
        suggestion("Set as: file", "The secret is mounted as a file.", [setProperty(secret, "as", "file")]),
      ],
    });
  }
  const sinks = propertyOf(secret, "sinks");
  const [first] = itemsOf(sinks);
  const sink = SINKS.get(passage.place);
  if (!first || !sink || textsOf(sinks).includes(sink)) return;
  const separator =
    sinks?.value?.kind === "list" && sinks.value.style === "dashes" ? `\n${indentationAt(first.site)}- ` : ", ";
  report("C323", {
    at: siteOfRead(read),
    message: `The secret ${path[0]} may go only to ${listOf(textsOf(sinks))}, and this needs the sink ${sink}.`,
    related: [{ at: first.site, label: "its sinks" }],
    about,
    remedies: () => [
      suggestion(`Add ${sink} to its sinks`, "The secret can be read in more places.", [
        insertBefore(first.site, sink + separator),
      ]),
    ],
  });
}

function checkAttachment(unit: Unit, read: Read, report: EngineReport<LookUpCode | "C054" | "C151">): void {
  if (read.expression) report("C151", outOfReach(read, "an attachment"));
  const member = read.reference && lookUp(unit, "attachments", read, report) && unknownMember(read, "attachments");
  if (member) report("C054", member);
}

function checkSecret(unit: Unit, read: Read, report: EngineReport<LookUpCode | "C095" | "C150" | "C323">): void {
  if (read.expression || read.passage.place === "mapping") return report("C150", outOfReach(read, "a secret"));
  const secret = lookUp(unit, "secrets", read, report);
  if (secret) checkSecretUse(read, secret, report);
}

export const declaredNames = defineEngineCheck({
  codes: {
    C033: error("`vars.x` names no declared var."),
    C053: error("`attachments.x` names no declared attachment."),
    C054: error("An attachment has no such member."),
    C093: error("`secrets.x` names no declared secret."),
    C095: error("A secret has no such member. Only one with `as: file` has a `path`."),
    C150: error("A mapping or a compute expression reads a secret."),
    C151: error("A compute expression reads an attachment."),
    C323: error("A secret is read in a place that its `sinks:` leave out."),
  },
  checkPassage(passage, report, unit) {
    for (const read of [...checkedReadsOf(passage), ...routeVarReads(unit, passage)]) {
      if (read.namespace === "vars" && !unit.vars.has(read.path[0] ?? "")) lookUp(unit, "vars", read, report);
      else if (read.namespace === "attachments") checkAttachment(unit, read, report);
      else if (read.namespace === "secrets") checkSecret(unit, read, report);
    }
  },
});
