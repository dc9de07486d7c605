import { format } from "../../features/format";
import { isUnreadable } from "../../model/sources";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";

/** The client's tab size is not used: the engine's own printer has one layout. */
export const formatting: Feature = (session) => {
  session.connection.onDocumentFormatting(({ textDocument }) => {
    const view = session.view();
    const path = pathOfUri(textDocument.uri);
    const file = view.snapshot.source(path);
    if (isUnreadable(file)) return null;
    const result = format(file);
    if (result.kind === "formatted") return view.textEdits(path, new Map([[path, result.edits]]));
    // Not a pop-up, which would come with each save of a half-typed file. The fault is already underlined.
    session.connection.console.info(`${path} was not formatted. ${result.reason}`);
    return null;
  });
  return { capabilities: { documentFormattingProvider: true } };
};
