import { importTarget } from "../../model/imports";
import { includedText, includePath } from "../../model/prompts";
import { isUnreadable } from "../../model/sources";
import { subbotPath } from "../../model/subbots";
import type { Unit } from "../../model/unit";
import { mappedTextOf, propertyOf } from "../../syntax/properties";
import { templateOf } from "../../syntax/strings/template";
import type { Site } from "../../text/site";
import { promptScopes, writtenNodes } from "./scopes";

/** A path by which one file names another. */
export interface FileReference {
  readonly kind: "import" | "include" | "subbot";
  /** The path, without its quotes. */
  readonly site: Site;
  readonly written: string;
  readonly target: string;
}

/** The imports, includes and subbot sources of a bot that name a file which the engine would read. */
export function fileReferencesOf(unit: Unit): FileReference[] {
  const found: FileReference[] = [];
  for (const line of unit.files.flatMap(({ imports }) => imports)) {
    const { origin: site, text: written } = line.path.value;
    const target = importTarget(unit.folder, line);
    if (target) found.push({ kind: "import", site, written, target });
  }
  for (const text of promptScopes(unit).keys()) {
    for (const part of templateOf(text)) {
      if (part.kind !== "include" || isUnreadable(includedText(unit, text, part))) continue;
      const site = text.site(part.path);
      found.push({ kind: "include", site, written: part.path.text, target: includePath(text, part) });
    }
  }
  for (const { node } of writtenNodes(unit)) {
    const [source, target] = [mappedTextOf(propertyOf(node, "source")?.value), subbotPath(node)];
    if (source && target) found.push({ kind: "subbot", site: source.origin, written: source.text, target });
  }
  return found;
}
