import * as lsp from "vscode-languageserver";
import { InputError } from "../../text/input-error";
import { refuse } from "../../text/remedy";
import type { Location } from "../../text/site";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";
import type { Contribution, OfferedAction } from "../feature";
import type { Session } from "../session";
import { refusedRequest } from "./rename";

const APPLY_ACTION = "botwright.applyAction";
const STALE = refuse("stale", "A file has changed since this action was offered.");

/** What an action carries until the user picks it, by which it is then found again. */
interface Deferred {
  readonly selection: Location;
  readonly version?: number;
  readonly kind: string;
  readonly title: string;
  /** Among the actions with that kind and title. */
  readonly index: number;
}

type Offers = (view: View, selection: Location, context: lsp.CodeActionContext) => readonly OfferedAction[];

const isDeferred = (data: unknown): data is Deferred => typeof data === "object" && !!data && "selection" in data;

const alike = (actions: readonly OfferedAction[], { kind, title }: Pick<Deferred, "kind" | "title">) =>
  actions.filter((action) => action.kind === kind && action.title === title);

function urisOf({ changes = {}, documentChanges = [] }: lsp.WorkspaceEdit = {}): string[] {
  const edits = documentChanges.filter(lsp.TextDocumentEdit.is);
  return [...Object.keys(changes), ...edits.map(({ textDocument }) => textDocument.uri)];
}

/**
 * Gives the features' actions in the form that the client takes. No version guards a closed file, so an edit to one
 * is worked out when the action is picked, wherever the client allows it.
 */
export function answerCodeActions(session: Session, offers: Offers): Contribution {
  const { connection } = session;
  const support = session.client.capabilities.textDocument?.codeAction;
  const resolves = support?.dataSupport && support.resolveSupport?.properties.includes("edit");

  function editNow({ selection, version, index, ...wanted }: Deferred): lsp.WorkspaceEdit {
    const view = session.freshView();
    const context = { diagnostics: [], only: [wanted.kind] };
    const action = view.version(selection.path) === version && alike(offers(view, selection, context), wanted)[index];
    const result = (action && (action.edit ?? action.prove?.())) || STALE;
    if ("reason" in result) throw refusedRequest(result);
    return result;
  }

  function literal({ prove, ...action }: OfferedAction, data: Deferred): lsp.CodeAction {
    const editsClosedFile = urisOf(action.edit).some((uri) => !session.documents.has(pathOfUri(uri)));
    if (resolves && (prove || editsClosedFile)) return { ...action, edit: undefined, data };
    const result = prove?.();
    if (!result) return action;
    return "reason" in result ? { ...action, disabled: { reason: result.detail } } : { ...action, edit: result };
  }

  connection.onCodeAction(({ textDocument, range, context }) => {
    const view = session.freshView();
    const path = pathOfUri(textDocument.uri);
    const selection = { path, ...view.span(path, range) };
    const actions = offers(view, selection, context);
    return actions.flatMap((offered): (lsp.CodeAction | lsp.Command)[] => {
      const { kind, title } = offered;
      const index = alike(actions, offered).indexOf(offered);
      const data: Deferred = { selection, version: view.version(path), kind, title, index };
      const action = literal(offered, data);
      if (support?.codeActionLiteralSupport) return action.disabled && !support.disabledSupport ? [] : [action];
      return action.disabled ? [] : [action.command ?? { title, command: APPLY_ACTION, arguments: [data] }];
    });
  });

  connection.onCodeActionResolve((action) =>
    isDeferred(action.data) ? { ...action, edit: editNow(action.data) } : action,
  );

  return {
    commands: {
      async [APPLY_ACTION]([data]) {
        if (!isDeferred(data)) throw new InputError(`${APPLY_ACTION} takes the arguments that came with it.`);
        return (await connection.workspace.applyEdit({ label: data.title, edit: editNow(data) })).applied;
      },
    },
  };
}
