import * as vscode from "vscode";

/** In pixels. In less, a line of a bot or a panel cannot be read. */
const NARROWEST_COLUMN = 380;
const SIDE_BY_SIDE = 0;

interface EditorLayout {
  readonly orientation: number;
  readonly groups: readonly { readonly size?: number }[];
}

/** How many more columns the editor has room for. Its width is known only while it is not split into rows. */
export async function spareColumns(): Promise<number> {
  const { orientation, groups } = await vscode.commands.executeCommand<EditorLayout>("vscode.getEditorLayout");
  if (orientation !== SIDE_BY_SIDE) return 0;
  const width = groups.reduce((sum, { size = 0 }) => sum + size, 0);
  return Math.floor(width / NARROWEST_COLUMN) - groups.length;
}
