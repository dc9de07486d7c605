import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { prepareRename, rename } from "../../features/rename/rename";
import type { Refusal } from "../../text/remedy";
import type { Feature } from "../feature";
import { showMessage } from "../reports/reports";

/** An editor shows the message of a failed request where the user asked. */
export const refusedRequest = ({ reason, detail }: Refusal) =>
  new ResponseError(LSPErrorCodes.RequestFailed, detail, { reason });

export const renaming: Feature = (session) => {
  const { connection } = session;

  connection.onPrepareRename((params) => {
    const view = session.view();
    const found = prepareRename(view.snapshot, { ...view.at(params), folders: session.folders });
    if ("reason" in found) throw refusedRequest(found);
    return { range: view.range(found), placeholder: found.name };
  });

  connection.onRenameRequest(async (params) => {
    const view = session.view();
    const result = rename(view.snapshot, { ...view.at(params), folders: session.folders }, params.newName);
    if (result.kind === "refusal") throw refusedRequest(result);
    const edit = view.workspaceEdit(result.edits);
    if (result.note) await showMessage(session, result.note);
    return edit;
  });

  const prepareProvider = session.client.capabilities.textDocument?.rename?.prepareSupport;
  return { capabilities: { renameProvider: prepareProvider ? { prepareProvider } : true } };
};
