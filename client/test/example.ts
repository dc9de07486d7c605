import { assert } from "chai";
import * as vscode from "vscode";
import { expectFindings, extension, openBot } from "./editor";

// The shipped example is the suite's main fixture, so that what a new user sees first is what is tested.

export const FACADE = "facade/self-report";
export const BRACED_ENV = "braced-env/shadowed-local";
export const RAW_REF = "raw-ref/in-quotes";
export const EXAMPLE_FINDINGS = [FACADE, BRACED_ENV, RAW_REF];

/** Opens a copy on disk, and waits for its findings. */
export async function openExample(): Promise<vscode.TextEditor> {
  const source = vscode.Uri.joinPath(extension().extensionUri, "examples", "release-notes.bot");
  const editor = await openBot(new TextDecoder().decode(await vscode.workspace.fs.readFile(source)));
  await expectFindings(editor.document.uri, EXAMPLE_FINDINGS);
  return editor;
}

export function assertSafeFixesApplied(text: string): void {
  assert.include(text, 'git switch -c "$BRANCH"');
  assert.include(text, "git commit -a -m {{input.title}}");
}
