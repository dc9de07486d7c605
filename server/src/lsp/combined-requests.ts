import { LSPErrorCodes, ResponseError, type ServerCapabilities } from "vscode-languageserver";
import { contributes } from "../../../package.json";
import { InputError } from "../text/input-error";
import { answerCodeActions } from "./actions/code-actions";
import type { Contribution } from "./feature";
import { markup } from "./markup";
import type { Session } from "./session";
import { refreshWhenStale } from "./documents/refresh";
import { pathOfUri } from "./documents/uris";

/** Runs a request's work. Bad input fails the request with its own one line, and no stack. */
export async function answering<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}

/** Our own client registers these ids itself, and VS Code refuses an id twice. */
const isPaletteCommand = (id: string) => contributes.commands.some(({ command }) => command === id);

const isWithin = (kind: string, wanted: string) => kind === wanted || kind.startsWith(`${wanted}.`);

/** Answers the requests to which several features contribute. One that throws loses only its own part. */
export function answerTogether(session: Session, contributions: readonly Contribution[]): ServerCapabilities {
  const { connection } = session;
  const gather = <Item>(request: string, ask: (contribution: Contribution) => readonly Item[] | undefined) =>
    contributions.flatMap((contribution) => {
      try {
        return ask(contribution) ?? [];
      } catch (error) {
        session.log(`Part of a ${request} failed`, error);
        return [];
      }
    });

  connection.onHover((params) => {
    const view = session.view();
    const { path, offset } = view.at(params);
    const sections = gather("hover", (contribution) => contribution.hover?.(view, path, offset));
    const value = sections.map(({ markdown }) => markdown).join("\n\n---\n\n");
    const contents = markup(session.client.capabilities.textDocument?.hover?.contentFormat, value);
    return sections[0] ? { contents, range: view.range(sections[0].location) } : null;
  });

  connection.onCodeLens(({ textDocument }) => {
    if (!session.settings["codeLens.enable"]) return [];
    const view = session.view();
    return gather("code lens request", (contribution) => contribution.codeLenses?.(view, pathOfUri(textDocument.uri)));
  });
  refreshWhenStale(session, "codeLens");

  const codeActions = answerCodeActions(session, (view, selection, context) => {
    const wanted = (kind = "") => context.only?.some((only) => isWithin(kind, only)) ?? true;
    const actions = gather("code action request", (contribution) =>
      contribution.codeActionKinds?.some((kind) => wanted(kind))
        ? contribution.codeActions?.(view, selection, context)
        : [],
    );
    return actions.filter(({ kind }) => wanted(kind));
  });

  const commands = new Map(
    [codeActions, ...contributions].flatMap((contribution) => Object.entries(contribution.commands ?? {})),
  );
  connection.onExecuteCommand(({ command, arguments: args = [] }, token) =>
    answering(() => {
      const run = commands.get(command);
      if (!run) throw new InputError(`There is no command "${command}".`);
      return run(args, token);
    }),
  );

  return {
    hoverProvider: true,
    codeLensProvider: {},
    codeActionProvider: {
      codeActionKinds: [...new Set(contributions.flatMap((c) => c.codeActionKinds ?? []))],
      resolveProvider: true,
    },
    executeCommandProvider: {
      commands: [...commands.keys()].filter((id) => !(session.isOwnClient && isPaletteCommand(id))),
    },
  };
}
