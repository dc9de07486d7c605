import { CONFIG_NAME } from "../../analysis/config";
import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { proposalFor } from "../../fixes/offers";
import type { Severity } from "../../rules/finding";
import { visibleLine } from "../../text/escape";
import { count, listOf } from "../../text/words";
import { type Colour, type Paint, paintFor, print, stdout, tell } from "../terminal";
import { codeFrame, pathAndPlace } from "./code-frame";
import { listedFirst, type Reporter, type ReportOptions } from "./report";

const COLOURS: Record<Severity, Colour> = { error: "red", warning: "yellow", info: "blue", hint: "cyan" };

/** Remedies are named here as advice. `fix` proves one before it applies it. */
function footnotes(snapshot: Snapshot, diagnostic: Diagnostic): string[] {
  const { fixes, refusal } = proposalFor(snapshot, diagnostic);
  const alsoEngine = diagnostic.engine.filter(({ code }) => code !== diagnostic.code);
  return [
    ...(diagnostic.note ? [`note: ${diagnostic.note}`] : []),
    ...diagnostic.related.map(({ location, label }) => `see: ${pathAndPlace(snapshot, location)}: ${label}`),
    ...(alsoEngine.length > 0
      ? [
          `engine: iterion validate gives ${listOf([...new Set(alsoEngine.map(({ code, severity }) => `the ${severity} ${code}`))])}`,
        ]
      : []),
    ...(refusal ? [`no safe fix: ${refusal.detail}`] : []),
    ...fixes.map(({ fix }) => `${fix.safety === "safe" ? "fix" : "suggestion"}: ${fix.title}`),
  ];
}

function diagnosticText(snapshot: Snapshot, diagnostic: Diagnostic, paint: Paint): string {
  const { severity, code, message, location } = diagnostic;
  const { frame, margin } = codeFrame(snapshot, location, paint, COLOURS[severity]);
  const notes = footnotes(snapshot, diagnostic).map((note) => `${margin} ${paint("blue", "=")} ${visibleLine(note)}\n`);
  const heading = `${paint(COLOURS[severity], `${severity}[${code}]`)}: ${paint("bold", visibleLine(message))}`;
  return `${heading}\n${frame}${notes.join("")}\n`;
}

export function textReporter(options: ReportOptions): Reporter {
  const paint = paintFor(stdout);
  const totals: Record<Severity, number> = { error: 0, warning: 0, info: 0, hint: 0 };
  /** Infos and hints wait, so that they hide no warning of a later file. */
  const lesser: string[] = [];
  let files = 0;
  let hasBot = false;
  return {
    add({ snapshot, path, diagnostics }) {
      files++;
      hasBot ||= !path.endsWith(`/${CONFIG_NAME}`);
      for (const { severity } of diagnostics) totals[severity]++;
      for (const diagnostic of listedFirst(diagnostics, options)) {
        const text = diagnosticText(snapshot, diagnostic, paint);
        if (diagnostic.severity === "error" || diagnostic.severity === "warning") print(text);
        else lesser.push(text);
      }
    },
    finish() {
      print(lesser.join(""));
      const found = Object.entries(totals).flatMap(([severity, total]) => (total > 0 ? [count(total, severity)] : []));
      if (!hasBot && found.length === 0) return tell("No bot was checked.");
      tell(
        `Checked ${count(files, "file")}: ${found.join(", ") || "nothing found"}.${totals.hint > 0 && !options.hints ? " --hints lists the hints." : ""}`,
      );
    },
  };
}
