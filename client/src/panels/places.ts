import * as vscode from "vscode";
import type { Place } from "../../../server/src/dry-run/report";

export const rangeOf = ({ range: { start, end } }: Place): vscode.Range =>
  new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);

/** Selects a place in an editor that is in view, so that it does not cover the panel in column `panel`. */
export async function reveal(place: Place, panel: vscode.ViewColumn | undefined): Promise<void> {
  const uri = vscode.Uri.parse(place.path);
  const editors = vscode.window.visibleTextEditors.filter(({ viewColumn }) => viewColumn !== undefined);
  const editor = editors.find(({ document }) => String(document.uri) === String(uri)) ?? editors[0];
  const elsewhere = panel === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  await vscode.window.showTextDocument(uri, { viewColumn: editor?.viewColumn ?? elsewhere, selection: rangeOf(place) });
}
