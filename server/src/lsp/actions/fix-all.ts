import { CodeActionKind, CodeActionTriggerKind, type WorkspaceEdit } from "vscode-languageserver";
import { fixAll, netEdits } from "../../fixes/fix-all";
import { InputError } from "../../text/input-error";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";

const KIND = `${CodeActionKind.SourceFixAll}.botwright`;
const TITLE = "Apply all of Botwright's safe fixes";

function fixAllEdit(view: View, path: string): WorkspaceEdit | undefined {
  const edits = netEdits(view.snapshot, fixAll(view.snapshot, [path]));
  return edits.size > 0 ? view.workspaceEdit(edits) : undefined;
}

export const fixAllAction: Feature = (session) => ({
  codeActionKinds: [KIND],
  codeActions(view, { path }, { only, triggerKind }) {
    // Too much work for the request that follows each move of the cursor. VS Code names the kind when it wants it.
    const wanted = only !== undefined || (triggerKind === CodeActionTriggerKind.Invoked && !session.isOwnClient);
    const edit = wanted ? fixAllEdit(view, path) : undefined;
    return edit ? [{ title: TITLE, kind: KIND, edit }] : [];
  },
  commands: {
    async "botwright.fixAll"([uri]) {
      if (typeof uri !== "string") throw new InputError("botwright.fixAll takes the URI of a document.");
      const edit = fixAllEdit(session.view(), pathOfUri(uri));
      return edit !== undefined && (await session.connection.workspace.applyEdit({ label: TITLE, edit })).applied;
    },
  },
});
