import { basename } from "pathe";
import { format } from "../../features/format";
import { isUnreadable } from "../../model/sources";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";
import { showMessage } from "../reports/reports";

const SAVE_FOLLOWS_MS = 600;

/** The client's tab size is not used: the engine's own printer has one layout. */
export const formatting: Feature = (session) => {
  // Format on Save sends the same request, and must not bring a pop-up with each save of a half-typed file.
  const notices = new Map<string, ReturnType<typeof setTimeout>>();
  session.saved.event((path) => clearTimeout(notices.get(path)));
  const tell = (message: string) =>
    showMessage(session, message).catch((error) => session.log("A message was not shown", error));

  session.connection.onDocumentFormatting(({ textDocument }) => {
    const view = session.view();
    const path = pathOfUri(textDocument.uri);
    const file = view.snapshot.source(path);
    if (isUnreadable(file)) return null;
    const result = format(file);
    if (result.kind === "formatted") return view.textEdits(path, new Map([[path, result.edits]]));
    const message = `${basename(path)} was not formatted. ${result.reason}`;
    session.connection.console.info(message);
    clearTimeout(notices.get(path));
    notices.set(path, setTimeout(tell, SAVE_FOLLOWS_MS, message));
    return null;
  });
  return { capabilities: { documentFormattingProvider: true } };
};
