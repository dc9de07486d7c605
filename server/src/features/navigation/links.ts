import type { Unit } from "../../model/unit";
import type { Location } from "../../text/site";
import { fileReferencesOf } from "../symbols/file-references";

export interface Link {
  readonly location: Location;
  readonly target: string;
}

/** The imports, includes and subbot sources in a file that name a file which the engine would read. */
export const linksIn = (unit: Unit, path: string): Link[] =>
  fileReferencesOf(unit)
    .filter(({ site }) => site.anchor.path === path)
    .map(({ site, target }) => ({ location: unit.locate(site), target }));
