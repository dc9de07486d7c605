import * as lsp from "vscode-languageserver";
import { URI } from "vscode-uri";
import { CONFIG_NAME } from "../../analysis/config";
import type { Feature } from "../feature";

/** Asks our own client for the text of a config or a test file as it is typed. Its formatting and colours stay YAML's. */
export const configFiles: Feature = ({ connection, client, isOwnClient, reconfigured, log }) => {
  if (!isOwnClient || !client.capabilities.textDocument?.synchronization?.dynamicRegistration) return {};
  // Not any scheme: the older text in a diff has the same path.
  const schemes = new Set(["file", ...(client.workspaceFolders ?? []).map(({ uri }) => URI.parse(uri).scheme)]);
  const selectorOf = (pattern: string) => [...schemes].map((scheme) => ({ scheme, pattern }));
  const testFiles = selectorOf("**/*.test.{yaml,yml}");
  const documentSelector = [...selectorOf(`**/${CONFIG_NAME}`), ...testFiles];

  const wanted = lsp.BulkRegistration.create();
  wanted.add(lsp.DidOpenTextDocumentNotification.type, { documentSelector });
  wanted.add(lsp.DidChangeTextDocumentNotification.type, {
    documentSelector,
    syncKind: lsp.TextDocumentSyncKind.Incremental,
  });
  wanted.add(lsp.DidCloseTextDocumentNotification.type, { documentSelector });
  wanted.add(lsp.CompletionRequest.type, { documentSelector: testFiles });
  wanted.add(lsp.CodeActionRequest.type, { documentSelector, codeActionKinds: [lsp.CodeActionKind.QuickFix] });

  const whenReady = reconfigured.event(() => {
    whenReady.dispose();
    connection.client.register(wanted).catch((error) => log(`${CONFIG_NAME} is checked only when it is saved`, error));
  });
  return {};
};
