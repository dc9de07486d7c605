import { CodeActionKind } from "vscode-languageserver";
import { refactoringsAt } from "../../features/refactor/refactorings";
import type { Feature, OfferedAction } from "../feature";

const KINDS = { rewrite: CodeActionKind.RefactorRewrite, extract: CodeActionKind.RefactorExtract };

export const refactorings: Feature = () => ({
  codeActionKinds: Object.values(KINDS),
  codeActions: (view, selection) =>
    refactoringsAt(view.snapshot, selection).map((offer): OfferedAction => {
      const action = { title: offer.title, kind: KINDS[offer.kind] };
      if (offer.refusal) return { ...action, disabled: { reason: offer.refusal.detail } };
      const prove = () => {
        const result = offer.provenEdits();
        return "reason" in result ? result : view.workspaceEdit(result);
      };
      return { ...action, prove };
    }),
});
