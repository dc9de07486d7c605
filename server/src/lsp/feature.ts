import type * as lsp from "vscode-languageserver";
import type { Refusal } from "../text/remedy";
import type { Location } from "../text/site";
import type { Publisher } from "./diagnostics/publisher";
import type { Session } from "./session";
import type { View } from "./documents/view";

/** One part of a hover. */
export interface HoverSection {
  readonly markdown: string;
  readonly location: Location;
}

export interface OfferedAction extends lsp.CodeAction {
  readonly kind: string;
  /** In place of `edit`, where that is too much work to do before the user picks the action. */
  readonly prove?: () => lsp.WorkspaceEdit | Refusal;
}

/** What a feature adds to the requests that several features answer together. */
export interface Contribution {
  /** For the requests that it handles alone, on `session.connection`. */
  readonly capabilities?: lsp.ServerCapabilities;
  hover?(view: View, path: string, offset: number): readonly HoverSection[];
  codeLenses?(view: View, path: string): readonly lsp.CodeLens[];
  readonly codeActionKinds?: readonly string[];
  /** Asked only if the client wants one of `codeActionKinds`. */
  codeActions?(view: View, selection: Location, context: lsp.CodeActionContext): readonly OfferedAction[];
  /** For `workspace/executeCommand`. An `InputError` is shown to the user. */
  readonly commands?: Readonly<Record<string, (args: readonly unknown[], token: lsp.CancellationToken) => unknown>>;
}

/** Called once, while the client's `initialize` is answered. */
export type Feature = (session: Session, publisher: Publisher) => Contribution;
