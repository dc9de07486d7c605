import { type DocumentSymbol, type SymbolInformation, SymbolKind } from "vscode-languageserver";
import { findBots } from "../../analysis/find-bots";
import { type OutlineEntry, outlineOf, withDefinitions } from "../../features/navigation/outline";
import { symbolsMatching } from "../../features/navigation/workspace-symbols";
import { MAX_UNOPENED_BOTS } from "../diagnostics/background";
import { programDefinitionsIn } from "../../features/programs/structure";
import type { Feature } from "../feature";
import { botFileOf } from "./navigation";
import type { Session } from "../session";
import type { View } from "../documents/view";

const MOST_WORKSPACE_SYMBOLS = 500;

/** The rest are nodes. */
const ICONS: Partial<Record<OutlineEntry["kind"], SymbolKind>> = {
  vars: SymbolKind.Namespace,
  presets: SymbolKind.Namespace,
  attachments: SymbolKind.Namespace,
  secrets: SymbolKind.Namespace,
  entry: SymbolKind.Variable,
  prompt: SymbolKind.String,
  schema: SymbolKind.Struct,
  field: SymbolKind.Field,
  contract: SymbolKind.Interface,
  cursor: SymbolKind.Enum,
  mcp_server: SymbolKind.Package,
  supervisor: SymbolKind.Object,
  group: SymbolKind.Class,
  use: SymbolKind.Object,
  workflow: SymbolKind.Module,
  edge: SymbolKind.Event,
  class: SymbolKind.Class,
  function: SymbolKind.Method,
};

const iconOf = (kind: OutlineEntry["kind"]) => ICONS[kind] ?? SymbolKind.Function;

const treeOf = (view: View, path: string, entries: readonly OutlineEntry[]): DocumentSymbol[] =>
  entries.map(({ name, kind, detail, start, end, nameSpan, children }) => ({
    name,
    detail,
    kind: iconOf(kind),
    range: view.range({ path, start, end }),
    selectionRange: view.range({ ...nameSpan, path }),
    children: treeOf(view, path, children),
  }));

const flattened = (uri: string, tree: readonly DocumentSymbol[], containerName?: string): SymbolInformation[] =>
  tree.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(uri, children, name),
  ]);

/** Open files first. Each step is a small piece of work. */
function* botsToSearch(session: Session): Generator<string> {
  const open = new Set([...session.documents].flatMap(([path, { languageId }]) => (languageId === "bot" ? path : [])));
  yield* open;
  const closed = new Set<string>();
  for (const folder of session.folders) {
    for (const bots of findBots(session.workspace.separateSnapshot(), folder)) {
      for (const bot of bots.filter((path) => !open.has(path) && !closed.has(path))) {
        if (closed.add(bot).size > MAX_UNOPENED_BOTS) return;
        yield bot;
      }
    }
  }
}

export const outline: Feature = (session) => {
  session.connection.onDocumentSymbol(({ textDocument }) => {
    const view = session.view();
    const file = botFileOf(view, textDocument);
    const unit = file && view.snapshot.unitOf(file.path);
    const tree = unit
      ? treeOf(view, file.path, withDefinitions(outlineOf(file), programDefinitionsIn(unit, file.path)))
      : [];
    const isNested = session.client.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
    return isNested ? tree : flattened(textDocument.uri, tree);
  });

  session.connection.onWorkspaceSymbol(async ({ query }, token) => {
    const found: SymbolInformation[] = [];
    for (const path of botsToSearch(session)) {
      const view = session.view();
      const matches = symbolsMatching(view.snapshot, path, query).slice(0, MOST_WORKSPACE_SYMBOLS - found.length);
      for (const { name, kind, container, location } of matches) {
        found.push({ name, kind: iconOf(kind), containerName: container, location: view.location(location) });
      }
      await new Promise<void>((resume) => session.host.nextTurn(resume));
      if (found.length === MOST_WORKSPACE_SYMBOLS || token.isCancellationRequested) break;
    }
    return found;
  });

  return { capabilities: { documentSymbolProvider: true, workspaceSymbolProvider: true } };
};
