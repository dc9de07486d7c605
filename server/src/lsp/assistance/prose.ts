import type { TextDocumentPositionParams } from "vscode-languageserver";
import { isProseLine } from "../../features/prose";
import type { Feature } from "../feature";
import { IS_PROSE_REQUEST } from "../protocol/prose";

export const proseLines: Feature = (session) => {
  session.connection.onRequest(IS_PROSE_REQUEST, (params: TextDocumentPositionParams) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    return isProseLine(view.snapshot, path, offset);
  });
  return {};
};
