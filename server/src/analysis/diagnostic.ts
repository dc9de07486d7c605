import type { BotEdge, BotNode } from "../model/graph";
import type { Unit } from "../model/unit";
import { NOTICES } from "../rules/catalogue";
import type { Finding, Severity } from "../rules/finding";
import type { Remedy } from "../text/remedy";
import type { Location, Site } from "../text/site";
import { compareBytes } from "../text/utf8";
import type { EngineVerdict } from "./findings";

/** One fault, as the editor and the command line show it. */
export interface Diagnostic {
  /** A rule's id, or else the engine's code. */
  readonly code: string;
  readonly engine: readonly EngineVerdict[];
  readonly severity: Severity;
  readonly message: string;
  readonly note?: string;
  /** Absent for a config, and for a file that cannot be read. */
  readonly unit?: Unit;
  readonly site: Site;
  readonly location: Location;
  readonly related: readonly { readonly location: Location; readonly label: string }[];
  /** The nodes or edges that it concerns: several for a group or a shared prompt. */
  readonly about: readonly (BotNode | BotEdge)[];
  readonly way?: Finding["way"];
  readonly unnecessary: boolean;
  /** As the rule proposes them, not yet proven. */
  remedies(): readonly Remedy[];
}

/** With no unit, a site's anchor is its whole file. */
export const locateIn = (unit: Unit | undefined, site: Site): Location =>
  unit?.locate(site) ?? { path: site.anchor.path, start: site.start, end: site.end };

const NONE: readonly never[] = [];

/** The finding as it stands, unless `merged` and `remedies` say what several have become. */
export const diagnosticOf = (
  code: string,
  severity: Severity,
  finding: Finding,
  unit?: Unit,
  merged?: Pick<Diagnostic, "engine" | "message" | "about">,
  remedies = finding.remedies ?? (() => NONE),
): Diagnostic => ({
  code,
  engine: merged?.engine ?? NONE,
  severity,
  message: (merged ?? finding).message,
  note: finding.note,
  unit,
  site: finding.at,
  location: locateIn(unit, finding.at),
  related: finding.related?.map(({ at, label }) => ({ location: locateIn(unit, at), label })) ?? NONE,
  about: merged?.about ?? (finding.about ? [finding.about] : NONE),
  way: finding.way,
  unnecessary: finding.unnecessary ?? false,
  remedies,
});

export const noticeOf = (code: keyof typeof NOTICES, finding: Finding, unit?: Unit): Diagnostic =>
  diagnosticOf(code, NOTICES[code].severity, finding, unit);

export const inFileOrder = (a: Diagnostic, b: Diagnostic): number =>
  a.location.start - b.location.start || a.location.end - b.location.end || compareBytes(a.code, b.code);
