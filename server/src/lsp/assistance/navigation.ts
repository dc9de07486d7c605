import { DocumentHighlightKind, type SelectionRange, type TextDocumentIdentifier } from "vscode-languageserver";
import { linksIn } from "../../features/navigation/links";
import { foldsOf, selectionsAt } from "../../features/navigation/ranges";
import { definitionsAt, highlightsAt, implementationsAt, referencesAt } from "../../features/navigation/references";
import { programFoldsIn, programSelectionsAt } from "../../features/programs/structure";
import { touches } from "../../text/span";
import type { Feature } from "../feature";
import { pathOfUri } from "../documents/uris";
import type { View } from "../documents/view";

function linksOf(view: View, path: string) {
  const unit = view.snapshot.unitOf(path);
  return unit ? linksIn(unit, path) : [];
}

/** Undefined for the other files of a bundle, which have languages of their own. */
export function botFileOf(view: View, { uri }: TextDocumentIdentifier) {
  const path = pathOfUri(uri);
  return view.snapshot.unitOf(path)?.file(path);
}

export const navigation: Feature = (session) => {
  const { connection } = session;

  connection.onDefinition((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    const linked = linksOf(view, path).filter(({ location }) => touches(location, { start: offset, end: offset }));
    const files = linked.map(({ target }) => ({ path: target, start: 0, end: 0 }));
    return [...files, ...definitionsAt(view.snapshot, path, offset)].map((location) => view.location(location));
  });

  connection.onImplementation((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    return implementationsAt(view.snapshot, path, offset).map((location) => view.location(location));
  });

  connection.onReferences((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    return referencesAt(view.snapshot, path, offset, session.folders)
      .filter(({ isDefinition }) => !isDefinition || params.context.includeDeclaration)
      .map(({ location }) => view.location(location));
  });

  connection.onDocumentHighlight((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    return highlightsAt(view.snapshot, path, offset).map(({ location, isDefinition }) => ({
      range: view.range(location),
      kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    }));
  });

  connection.onFoldingRanges(({ textDocument }) => {
    const view = session.view();
    const file = botFileOf(view, textDocument);
    if (!file) return null;
    const unit = view.snapshot.unitOf(file.path);
    return foldsOf(file, view.snapshot.lines(file.path), unit && programFoldsIn(unit, file.path)).map(
      ({ start, end, kind }) => ({
        startLine: view.position(file.path, start).line,
        endLine: view.position(file.path, end).line,
        kind,
      }),
    );
  });

  connection.onSelectionRanges(({ textDocument, positions }) => {
    const view = session.view();
    const file = botFileOf(view, textDocument);
    if (!file) return null;
    const { path } = file;
    const unit = view.snapshot.unitOf(path);
    const spansAt = (offset: number) =>
      selectionsAt(file, view.snapshot.lines(path), offset, unit && programSelectionsAt(unit, path, offset));
    return positions.map(
      (position) =>
        spansAt(view.offset(path, position)).reduceRight<SelectionRange | undefined>(
          (parent, span) => ({ range: view.range({ path, ...span }), parent }),
          undefined,
        ) ?? {
          range: { start: position, end: position },
        },
    );
  });

  connection.onDocumentLinks(({ textDocument }) => {
    const view = session.view();
    return linksOf(view, pathOfUri(textDocument.uri)).map(({ location, target }) => ({
      range: view.range(location),
      target: view.uri(target),
    }));
  });

  return {
    capabilities: {
      definitionProvider: true,
      implementationProvider: true,
      referencesProvider: true,
      documentHighlightProvider: true,
      foldingRangeProvider: true,
      selectionRangeProvider: true,
      documentLinkProvider: {},
    },
  };
};
