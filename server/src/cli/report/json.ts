import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { type Offer, offersFor } from "../../fixes/offers";
import { shownPath } from "../inputs";
import { printJson } from "../terminal";
import { rangeOf, type Reporter } from "./report";

function diagnosticJson(snapshot: Snapshot, diagnostic: Diagnostic, offer: Offer | undefined) {
  const { code, engine, severity, message, note, location, related } = diagnostic;
  return {
    code,
    engine,
    severity,
    message,
    note,
    range: rangeOf(snapshot, location),
    related: related.map(({ location, label }) => ({
      path: shownPath(location.path),
      range: rangeOf(snapshot, location),
      message: label,
    })),
    fixes: offer?.fixes.map(({ fix }) => ({
      title: fix.title,
      safety: fix.safety,
      changes: fix.safety === "suggestion" ? fix.changes : undefined,
    })),
    refusal: offer?.refusal?.detail,
  };
}

export function jsonReporter(): Reporter {
  const files: object[] = [];
  return {
    add({ snapshot, path, diagnostics }) {
      const offers = offersFor(snapshot, diagnostics);
      const listed = diagnostics.map((diagnostic, index) => diagnosticJson(snapshot, diagnostic, offers[index]));
      files.push({ path: shownPath(path), diagnostics: listed });
    },
    finish: () => printJson({ files }),
  };
}
