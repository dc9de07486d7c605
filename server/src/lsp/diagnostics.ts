import * as lsp from "vscode-languageserver";
import type { Diagnostic } from "../analysis/diagnostic";
import type { Severity } from "../rules/finding";
import type { View } from "./view";

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  info: lsp.DiagnosticSeverity.Information,
  hint: lsp.DiagnosticSeverity.Hint,
};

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
    data: { engine },
  };
}
