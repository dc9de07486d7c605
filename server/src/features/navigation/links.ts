import { importTarget } from "../../model/imports";
import { includedText, includePath } from "../../model/prompts";
import { isUnreadable } from "../../model/sources";
import { subbotPath } from "../../model/subbots";
import type { Unit } from "../../model/unit";
import { mappedTextOf, propertyOf } from "../../syntax/properties";
import { templateOf } from "../../syntax/strings/template";
import type { Location, Site } from "../../text/site";
import { promptScopes, writtenNodes } from "../symbols/scopes";

export interface Link {
  readonly location: Location;
  readonly target: string;
}

/** The imports, includes and subbot sources in a file that name a file which the engine would read. */
export function linksIn(unit: Unit, path: string): Link[] {
  const link = (at: Site | undefined, target: string | undefined): Link[] =>
    at?.anchor.path === path && target !== undefined ? [{ location: unit.locate(at), target }] : [];
  const imports = (unit.file(path)?.imports ?? []).flatMap((line) =>
    link(line.path.value.origin, importTarget(unit.folder, line)),
  );
  const includes = [...promptScopes(unit).keys()].flatMap((text) =>
    templateOf(text).flatMap((part) =>
      part.kind === "include" && !isUnreadable(includedText(unit, text, part))
        ? link(text.site(part.path), includePath(text, part))
        : [],
    ),
  );
  const subbots = writtenNodes(unit).flatMap(({ node }) =>
    link(mappedTextOf(propertyOf(node, "source")?.value)?.origin, subbotPath(node)),
  );
  return [...imports, ...includes, ...subbots];
}
