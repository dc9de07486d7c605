import * as lsp from "vscode-languageserver";
import type { Diagnostic } from "../../analysis/diagnostic";
import type { Severity } from "../../rules/finding";
import { alikeRecords } from "../../text/alike";
import type { Location } from "../../text/site";
import type { View } from "../documents/view";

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

const liesAt = (view: View, { path, start, end }: Location, range: lsp.Range) =>
  samePosition(view.position(path, start), range.start) && samePosition(view.position(path, end), range.end);

function hasInformation(view: View, { related }: Diagnostic, { relatedInformation: sent = [] }: lsp.Diagnostic) {
  return (
    related.length === sent.length &&
    related.every(({ location, label }, index) => {
      const one = sent[index];
      return (
        one?.message === label &&
        one.location.uri === view.uri(location.path) &&
        liesAt(view, location, one.location.range)
      );
    })
  );
}

/** Whether `toLspDiagnostic` would give the same again as it did for an earlier diagnostic. */
export const isShownAs = (view: View, diagnostic: Diagnostic, sent: lsp.Diagnostic): boolean =>
  diagnostic.code === sent.code &&
  diagnostic.message === sent.message &&
  liesAt(view, diagnostic.location, sent.range) &&
  SEVERITIES[diagnostic.severity] === sent.severity &&
  diagnostic.unnecessary === (sent.tags !== undefined) &&
  hasInformation(view, diagnostic, sent) &&
  alikeRecords(diagnostic.engine, (sent.data as Data).engine);
