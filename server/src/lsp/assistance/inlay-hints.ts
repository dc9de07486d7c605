import { InlayHintKind } from "vscode-languageserver";
import { hintsIn } from "../../features/hints/hints";
import type { Feature } from "../feature";
import { documentation } from "../markup";
import { refreshWhenStale } from "../documents/refresh";
import { pathOfUri } from "../documents/uris";

export const inlayHints: Feature = (session) => {
  const { inlayHint } = session.connection.languages;
  inlayHint.on(({ textDocument, range }) => {
    if (!session.settings["inlayHints.enable"]) return [];
    const view = session.view();
    const path = pathOfUri(textDocument.uri);
    return hintsIn(view.snapshot, path, view.span(path, range)).map(({ offset, label, tooltip }) => ({
      position: view.position(path, offset),
      label,
      kind: InlayHintKind.Type,
      tooltip: documentation(session.client.capabilities.textDocument?.hover?.contentFormat, tooltip),
      paddingLeft: true,
    }));
  });

  refreshWhenStale(session, "inlayHint");
  return { capabilities: { inlayHintProvider: true } };
};
