import * as lsp from "vscode-languageserver";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Severity } from "../rules/finding";
import { alikeRecords } from "../text/alike";
import type { View } from "./view";

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  info: lsp.DiagnosticSeverity.Information,
  hint: lsp.DiagnosticSeverity.Hint,
};

type Data = Pick<Diagnostic, "engine">;

export function toLspDiagnostic(view: View, diagnostic: Diagnostic): lsp.Diagnostic {
  const { code, engine, severity, message, location, related, unnecessary } = diagnostic;
  const information = related.map(({ location, label }) => ({ location: view.location(location), message: label }));
  return {
    source: "botwright",
    code,
    severity: SEVERITIES[severity],
    message,
    range: view.range(location),
    relatedInformation: information.length > 0 ? information : undefined,
    tags: unnecessary ? [lsp.DiagnosticTag.Unnecessary] : undefined,
    data: { engine } satisfies Data,
  };
}

const samePosition = (a: lsp.Position, b: lsp.Position) => a.line === b.line && a.character === b.character;
const sameRange = (a: lsp.Range, b: lsp.Range) => samePosition(a.start, b.start) && samePosition(a.end, b.end);

const sameInformation = (a: lsp.DiagnosticRelatedInformation, b: lsp.DiagnosticRelatedInformation | undefined) =>
  a.message === b?.message && a.location.uri === b.location.uri && sameRange(a.location.range, b.location.range);

/** Of two that `toLspDiagnostic` made. */
export const isSameDiagnostic = (a: lsp.Diagnostic, b: lsp.Diagnostic): boolean =>
  a.code === b.code &&
  sameRange(a.range, b.range) &&
  a.message === b.message &&
  a.severity === b.severity &&
  a.tags?.length === b.tags?.length &&
  a.relatedInformation?.length === b.relatedInformation?.length &&
  a.relatedInformation?.every((one, index) => sameInformation(one, b.relatedInformation?.[index])) !== false &&
  alikeRecords((a.data as Data).engine, (b.data as Data).engine);
