import { type Range, type SemanticTokens, SemanticTokensBuilder } from "vscode-languageserver";
import { coloursIn } from "../../features/semantic/colours";
import { COLOUR_MODIFIERS, COLOUR_TYPES } from "../../features/semantic/script-colours";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";

function tokensIn(view: View, uri: string, range?: Range): SemanticTokens {
  const path = pathOfUri(uri);
  const span = range ? view.span(path, range) : { start: 0, end: Infinity };
  const builder = new SemanticTokensBuilder();
  for (const { start, end, type, modifier } of coloursIn(view.snapshot, path, span)) {
    const { line, character } = view.position(path, start);
    const modifiers = modifier ? 1 << COLOUR_MODIFIERS.indexOf(modifier) : 0;
    builder.push(line, character, end - start, COLOUR_TYPES.indexOf(type), modifiers);
  }
  return { data: builder.build().data };
}

export const semanticColours: Feature = (session) => {
  const { semanticTokens } = session.connection.languages;
  semanticTokens.on(({ textDocument }) => tokensIn(session.view(), textDocument.uri));
  semanticTokens.onRange(({ textDocument, range }) => tokensIn(session.view(), textDocument.uri, range));
  const legend = { tokenTypes: [...COLOUR_TYPES], tokenModifiers: [...COLOUR_MODIFIERS] };
  return { capabilities: { semanticTokensProvider: { legend, full: true, range: true } } };
};
