import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { moveFiles } from "../../features/rename/move-files";
import { prepareRename, rename } from "../../features/rename/rename";
import type { Refusal } from "../../text/remedy";
import { count } from "../../text/words";
import { pathOfUri } from "../documents/uris";
import type { Feature } from "../feature";
import { showMessage } from "../reports/reports";

/** An editor shows the message of a failed request where the user asked. */
export const refusedRequest = ({ reason, detail }: Refusal) =>
  new ResponseError(LSPErrorCodes.RequestFailed, detail, { reason });

export const renaming: Feature = (session) => {
  const { connection } = session;

  connection.onPrepareRename((params) => {
    const view = session.freshView();
    const found = prepareRename(view.snapshot, { ...view.at(params), folders: session.folders });
    if ("reason" in found) throw refusedRequest(found);
    return { range: view.range(found), placeholder: found.name };
  });

  connection.onRenameRequest(async (params) => {
    const view = session.freshView();
    const result = rename(view.snapshot, { ...view.at(params), folders: session.folders }, params.newName);
    if (result.kind === "refusal") throw refusedRequest(result);
    const edit = view.workspaceEdit(result.edits);
    if (result.note) await showMessage(session, result.note);
    return edit;
  });

  connection.workspace.onWillRenameFiles(async ({ files }) => {
    const view = session.freshView();
    const moves = files.map(({ oldUri, newUri }) => ({ from: pathOfUri(oldUri), to: pathOfUri(newUri) }));
    const { edits, broken } = moveFiles(view.snapshot, moves, session.folders);
    const edit = edits.size > 0 ? view.workspaceEdit(edits) : null;
    const [first, ...others] = broken;
    const more = others.length > 0 ? ` The move breaks ${count(others.length, "more reference")}.` : "";
    if (first) await showMessage(session, first + more);
    return edit;
  });

  const prepareProvider = session.client.capabilities.textDocument?.rename?.prepareSupport;
  return { capabilities: { renameProvider: prepareProvider ? { prepareProvider } : true } };
};
