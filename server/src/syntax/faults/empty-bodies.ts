import { insertAfter } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { type Site, siteIn, sourceOf } from "../../text/site";
import type { Block, Spec } from "../block";
import { kindSpec } from "../language";
import type { Reading } from "../declarations/reading";
import { shown } from "./stray-text";

/** For `key:` with nothing after or below it. */
export function checkEmptyProperty(reading: Reading, site: Site, spec: NonNullable<Spec>, { kind }: Block): void {
  const needsType = kind === "attachments" || kind === "contract.ports";
  if (spec.block !== undefined && !needsType) checkEmptyBody(reading, site, spec.block);
  else reading.fail("E002", `Expected a value after ${shown(sourceOf(site))}, but the line ends.`, site);
}

/** For the header of a declaration or block that has no lines below it. */
export function checkEmptyBody(reading: Reading, header: Site, kind: string): void {
  const spec = kindSpec(kind);
  if (!spec?.mayBeEmpty) {
    reading.fail("E002", `Expected indented lines below ${shown(sourceOf(header))}, which may not be empty.`, header);
    reading.spills = true;
  } else if (spec.role !== "entry") oweBlankLine(reading, header);
}

/** The engine tells an empty body from one that lacks its indentation by a blank line. */
function oweBlankLine(reading: Reading, header: Site): void {
  const rest = /^[^\r\n]*/.exec(header.anchor.text.slice(header.end))?.[0] ?? "";
  const edit = insertAfter(siteIn(header.anchor, header.end, header.end + rest.length), "\n");
  reading.owed = {
    code: "E002",
    message: `Expected indented lines below ${shown(sourceOf(header))}, or a blank line if it is meant to be empty.`,
    at: header,
    remedies: [suggestion("Add a blank line", "It stays empty, and the next line is not part of it.", [edit])],
    unlessBlankLine: true,
  };
}
