import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import { type OfferedRefactoring, refactoringsAt } from "../../features/refactor/refactorings";
import { refuse } from "../../text/remedy";
import type { Location } from "../../text/site";
import type { Feature } from "../feature";
import { refusedRequest } from "./rename";
import type { View } from "../documents/view";

const KINDS = { rewrite: CodeActionKind.RefactorRewrite, extract: CodeActionKind.RefactorExtract };
const STALE = refuse("stale", "The file has changed since this refactoring was offered.");

/** What an action carries until the user picks it. */
interface Deferred {
  readonly selection: Location;
  readonly version?: number;
}

export const refactorings: Feature = (session) => {
  const support = session.client.capabilities.textDocument?.codeAction;
  const defers = support?.dataSupport && support.resolveSupport?.properties.includes("edit");

  function actionFor(view: View, selection: Location, offer: OfferedRefactoring): CodeAction[] {
    const action = { title: offer.title, kind: KINDS[offer.kind] };
    const data: Deferred = { selection, version: view.version(selection.path) };
    if (defers && !offer.refusal) return [{ ...action, data }];
    const result = offer.provenEdits();
    if (!("reason" in result)) return [{ ...action, edit: view.workspaceEdit(result) }];
    return support?.disabledSupport ? [{ ...action, disabled: { reason: result.detail } }] : [];
  }

  session.connection.onCodeActionResolve((action) => {
    const { selection, version } = (action.data ?? {}) as Partial<Deferred>;
    if (!selection) return action;
    const view = session.view();
    const offers = view.version(selection.path) === version ? refactoringsAt(view.snapshot, selection) : [];
    const result = offers.find(({ title }) => title === action.title)?.provenEdits() ?? STALE;
    if ("reason" in result) throw refusedRequest(result);
    return { ...action, edit: view.workspaceEdit(result) };
  });

  return {
    codeActionKinds: Object.values(KINDS),
    codeActions: (view, selection) =>
      refactoringsAt(view.snapshot, selection).flatMap((offer) => actionFor(view, selection, offer)),
  };
};
