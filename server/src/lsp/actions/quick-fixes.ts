import { CodeActionKind } from "vscode-languageserver";
import type { Diagnostic } from "../../analysis/diagnostic";
import { ignoreActions } from "../../fixes/ignore";
import { type Offer, offersFor } from "../../fixes/offers";
import { touches } from "../../text/span";
import { toLspDiagnostic } from "../diagnostics/diagnostics";
import type { Feature, OfferedAction } from "../feature";
import type { View } from "../documents/view";

const SHOW_REFUSAL = "botwright.showRefusal";
/** A selection of a whole file would otherwise give a menu of hundreds. */
const MOST_FINDINGS_IN_MENU = 10;

function remedyActions(view: View, diagnostic: Diagnostic, { fixes, refusal }: Offer): OfferedAction[] {
  const common = { kind: CodeActionKind.QuickFix, diagnostics: [toLspDiagnostic(view, diagnostic)] };
  const actions: OfferedAction[] = fixes.map(({ fix, edits }) => ({
    ...common,
    title: fix.safety === "safe" ? fix.title : `${fix.title}. ${fix.changes}`,
    isPreferred: fix.safety === "safe",
    edit: view.workspaceEdit(edits),
  }));
  if (!refusal) return actions;
  // Not a disabled action, which most editors leave out of the lightbulb's menu.
  const title = `No safe fix: ${refusal.detail}`;
  return [...actions, { ...common, title, command: { title, command: SHOW_REFUSAL, arguments: [title] } }];
}

export const quickFixes: Feature = (session, publisher) => ({
  codeActionKinds: [CodeActionKind.QuickFix],
  codeActions(view, selection) {
    const here = publisher
      .diagnosticsIn(view, selection.path)
      .filter(({ location }) => touches(location, selection))
      .slice(0, MOST_FINDINGS_IN_MENU);
    const offers = offersFor(view.snapshot, here);
    return [
      ...here.flatMap((diagnostic, index) => remedyActions(view, diagnostic, offers[index] ?? { fixes: [] })),
      ...here.flatMap((diagnostic) =>
        ignoreActions(diagnostic).map(({ title, edits }) => ({
          title,
          kind: CodeActionKind.QuickFix,
          diagnostics: [toLspDiagnostic(view, diagnostic)],
          edit: view.workspaceEdit(edits),
        })),
      ),
    ];
  },
  commands: { [SHOW_REFUSAL]: ([reason]) => void session.connection.window.showInformationMessage(String(reason)) },
});
