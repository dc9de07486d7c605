import { pathToFileURL } from "node:url";
import { isAbsolute } from "pathe";
import type * as sarif from "sarif";
import { version } from "../../../../package.json";
import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { rulePage, upstreamUrl } from "../../features/rule-page";
import type { Candidate } from "../../fixes/candidate";
import { offersFor } from "../../fixes/offers";
import { describeCode, ruleOf } from "../../rules/catalogue";
import type { Severity } from "../../rules/finding";
import { getOrAdd } from "../../text/collections";
import type { Location } from "../../text/site";
import { shownPath } from "../inputs";
import { printJson } from "../terminal";
import { rangeOf, type Reporter } from "./report";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" } as const satisfies Record<
  Severity,
  string
>;
const ROOT = "SRCROOT";

/** In SARIF's plain text, braces mark a placeholder and square brackets a link. */
const messageOf = (text: string): sarif.Message => ({
  text: text.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&"),
});

function artifactOf(path: string): sarif.ArtifactLocation {
  const shown = shownPath(path);
  if (isAbsolute(shown)) return { uri: pathToFileURL(path).href };
  return { uri: shown.split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT };
}

function regionOf(snapshot: Snapshot, location: Location): sarif.Region {
  const { start, end } = rangeOf(snapshot, location);
  return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
}

const locationOf = (snapshot: Snapshot, location: Location): sarif.Location => ({
  physicalLocation: { artifactLocation: artifactOf(location.path), region: regionOf(snapshot, location) },
});

const fixOf = (snapshot: Snapshot, { fix, edits }: Candidate): sarif.Fix => ({
  description: messageOf(fix.safety === "safe" ? fix.title : `${fix.title}. ${fix.changes}`),
  artifactChanges: [...edits].map(([path, changes]) => ({
    artifactLocation: artifactOf(path),
    replacements: changes.map(({ text, ...span }) => ({
      deletedRegion: regionOf(snapshot, { path, ...span }),
      insertedContent: { text },
    })),
  })),
  properties: { safety: fix.safety },
});

function descriptorOf({ code, severity }: Diagnostic): sarif.ReportingDescriptor {
  const rule = ruleOf(code);
  const { summary = code, severity: usual = severity } = describeCode(code) ?? {};
  const why = rule ? `${summary} ${rule.why}` : summary;
  return {
    id: code,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: rule ? { text: `${why} ${rule.mend}`, markdown: rulePage(rule) } : { text: summary },
    helpUri: rule && upstreamUrl(rule),
    defaultConfiguration: { level: LEVELS[usual] },
  };
}

export function sarifReporter(): Reporter {
  const rules = new Map<string, { index: number; descriptor: sarif.ReportingDescriptor }>();
  const artifacts: sarif.Artifact[] = [];
  const results: sarif.Result[] = [];
  return {
    add({ snapshot, path, diagnostics }) {
      artifacts.push({ location: artifactOf(path) });
      const offers = offersFor(snapshot, diagnostics);
      for (const [index, diagnostic] of diagnostics.entries()) {
        const { code, engine, severity, message, note, location, related } = diagnostic;
        results.push({
          ruleId: code,
          ruleIndex: getOrAdd(rules, code, () => ({ index: rules.size, descriptor: descriptorOf(diagnostic) })).index,
          level: LEVELS[severity],
          message: messageOf(note ? `${message} ${note}` : message),
          locations: [locationOf(snapshot, location)],
          relatedLocations: related.map((other, id) => ({
            id,
            ...locationOf(snapshot, other.location),
            message: messageOf(other.label),
          })),
          fixes: offers[index]?.fixes.map((candidate) => fixOf(snapshot, candidate)),
          properties: { engine, refusal: offers[index]?.refusal?.detail },
        });
      }
    },
    finish() {
      const run: sarif.Run = {
        tool: {
          driver: { name: "Botwright", version, rules: [...rules.values()].map(({ descriptor }) => descriptor) },
        },
        originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(process.cwd()).href.replace(/\/?$/, "/") } },
        columnKind: "utf16CodeUnits",
        artifacts,
        results,
      };
      printJson({
        $schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [run],
      } satisfies sarif.Log);
    },
  };
}
