import * as lsp from "vscode-languageserver";
import { namesInTestFile } from "../../bot-tests/editing";
import { TEST_FILE } from "../../bot-tests/test-file";
import { type Completions, completionsAt, plainInsertion, TRIGGERS } from "../../features/completion/completion";
import { signatureAt } from "../../features/completion/signature";
import type { Term, TermKind } from "../../features/vocabulary/term";
import type { Feature } from "../feature";
import { documentation } from "../markup";
import type { Session } from "../session";
import { fieldOf } from "../settings";

const KINDS: Record<TermKind, lsp.CompletionItemKind> = {
  keyword: lsp.CompletionItemKind.Keyword,
  property: lsp.CompletionItemKind.Property,
  value: lsp.CompletionItemKind.EnumMember,
  type: lsp.CompletionItemKind.Struct,
  node: lsp.CompletionItemKind.Class,
  prompt: lsp.CompletionItemKind.Text,
  field: lsp.CompletionItemKind.Field,
  variable: lsp.CompletionItemKind.Variable,
  namespace: lsp.CompletionItemKind.Module,
  function: lsp.CompletionItemKind.Function,
  file: lsp.CompletionItemKind.File,
  folder: lsp.CompletionItemKind.Folder,
  snippet: lsp.CompletionItemKind.Snippet,
};

/** The items after these get their documentation when the client asks for it. */
const DOCUMENTED_AT_ONCE = 50;

const SUGGEST = { title: "Suggest", command: "editor.action.triggerSuggest" };
const SHOW_PARAMETERS = { title: "Show parameters", command: "editor.action.triggerParameterHints" };

const explanationOf = ({ client }: Session, term: Term) =>
  documentation(client.capabilities.textDocument?.completion?.completionItem?.documentationFormat, term.explain());

function itemsOf(session: Session, { terms, indentation }: Completions, range: lsp.Range): lsp.CompletionItem[] {
  const able = session.client.capabilities.textDocument?.completion?.completionItem;
  return terms.map((term, index) => {
    const { name, snippet, detail } = term;
    const isSnippet = able?.snippetSupport === true && snippet !== undefined;
    // A client indents the later lines of a snippet itself.
    const plain = plainInsertion(term).replaceAll("\n", `\n${indentation}`);
    const followUp = term.continues ? SUGGEST : term.kind === "function" ? SHOW_PARAMETERS : undefined;
    return {
      label: name,
      kind: KINDS[term.kind],
      detail,
      labelDetails: able?.labelDetailsSupport && detail ? { description: detail } : undefined,
      documentation: index < DOCUMENTED_AT_ONCE ? explanationOf(session, term) : undefined,
      sortText: String(index).padStart(5, "0"),
      textEdit: { range, newText: isSnippet ? snippet : plain },
      insertTextFormat: isSnippet ? lsp.InsertTextFormat.Snippet : lsp.InsertTextFormat.PlainText,
      insertTextMode: isSnippet ? lsp.InsertTextMode.adjustIndentation : lsp.InsertTextMode.asIs,
      command: session.isOwnClient ? followUp : undefined,
      data: { index },
    };
  });
}

export const completion: Feature = (session) => {
  const { connection } = session;
  let latest: readonly Term[] = [];

  connection.onCompletion((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    if (TEST_FILE.test(path)) return namesInTestFile(view.snapshot, path, offset).map((label) => ({ label }));
    const found = completionsAt(view.snapshot, path, offset, params.context?.triggerCharacter);
    latest = found?.terms ?? [];
    return found ? itemsOf(session, found, view.range({ path, ...found.span })) : [];
  });

  connection.onCompletionResolve((item) => {
    const term = latest[Number(fieldOf(item.data, "index"))];
    return term?.name === item.label ? { ...item, documentation: explanationOf(session, term) } : item;
  });

  connection.onSignatureHelp((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    const help = signatureAt(view.snapshot, path, offset);
    if (!help) return null;
    const able = session.client.capabilities.textDocument?.signatureHelp?.signatureInformation?.parameterInformation;
    const signatures = help.signatures.map(({ label, parameters }): lsp.SignatureInformation => ({
      label,
      documentation: help.description,
      parameters: parameters.map(({ start, end }) => ({
        label: able?.labelOffsetSupport ? [start, end] : label.slice(start, end),
      })),
    }));
    return { signatures, activeSignature: help.active, activeParameter: help.signatures[help.active]?.active };
  });

  return {
    capabilities: {
      completionProvider: { triggerCharacters: TRIGGERS, resolveProvider: true },
      signatureHelpProvider: { triggerCharacters: ["(", ","], retriggerCharacters: [")"] },
    },
  };
};
