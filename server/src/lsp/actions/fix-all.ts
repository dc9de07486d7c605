import { basename } from "pathe";
import { CodeActionKind, CodeActionTriggerKind, type WorkspaceEdit } from "vscode-languageserver";
import { whyNotRewritten } from "../../analysis/config";
import { fixAll, netEdits } from "../../fixes/fix-all";
import { InputError } from "../../text/input-error";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";
import { showMessage } from "../reports/reports";

const KIND = `${CodeActionKind.SourceFixAll}.botwright`;
const TITLE = "Apply all of Botwright's safe fixes";

export const fixAllAction: Feature = (session) => {
  let lastSaid: string | undefined;

  /** A save says a refusal only once. */
  function fixAllEdit(view: View, path: string, isAsked: boolean): WorkspaceEdit | undefined {
    const { snapshot } = view;
    const unwritable = snapshot.filesReportedWith(path).filter((file) => whyNotRewritten(snapshot, file));
    const refusal = whyNotRewritten(snapshot, path);
    const message = refusal && `${basename(path)} was not fixed. ${refusal}`;
    if (message && (isAsked || message !== lastSaid)) {
      showMessage(session, (lastSaid = message)).catch((error) => session.log("A message was not shown", error));
    }
    const edits = refusal ? undefined : netEdits(snapshot, fixAll(snapshot, [path], { unwritable }));
    return edits?.size ? view.workspaceEdit(edits) : undefined;
  }

  return {
    codeActionKinds: [KIND],
    codeActions(view, { path }, { only, triggerKind }) {
      // Too much work for the request that follows each move of the cursor. VS Code names the kind when it wants it.
      const wanted = only !== undefined || (triggerKind === CodeActionTriggerKind.Invoked && !session.isOwnClient);
      const edit = wanted
        ? fixAllEdit(view, path, only !== undefined && triggerKind === CodeActionTriggerKind.Invoked)
        : undefined;
      return edit ? [{ title: TITLE, kind: KIND, edit }] : [];
    },
    commands: {
      async "botwright.fixAll"([uri]) {
        if (typeof uri !== "string") throw new InputError("botwright.fixAll takes the URI of a document.");
        const edit = fixAllEdit(session.freshView(), pathOfUri(uri), true);
        return edit !== undefined && (await session.connection.workspace.applyEdit({ label: TITLE, edit })).applied;
      },
    },
  };
};
