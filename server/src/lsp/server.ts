import { type Connection, type ConnectionOptions, type InitializeResult, LSPErrorCodes } from "vscode-languageserver";
import { version } from "../../../package.json";
import { checkUnopenedBots } from "./diagnostics/background";
import { answerTogether } from "./combined-requests";
import { FEATURES } from "./features";
import type { ServerHost } from "./host";
import { Publisher } from "./diagnostics/publisher";
import { Session } from "./session";
import { keepInSync } from "./documents/sync";

/** For the connection given to `startServer`. Without them, a request that is cancelled while it waits is still computed. */
export const CONNECTION_OPTIONS: ConnectionOptions = {
  connectionStrategy: {
    cancelUndispatched: ({ jsonrpc }) => ({
      jsonrpc,
      id: null,
      error: { code: LSPErrorCodes.RequestCancelled, message: "The request was cancelled." },
    }),
  },
};

export function startServer(connection: Connection, host: ServerHost): void {
  connection.onInitialize((client): InitializeResult => {
    const session = new Session(connection, host, client);
    const publisher = new Publisher(session);
    checkUnopenedBots(session, publisher);
    const contributions = FEATURES.map((feature) => feature(session, publisher));
    const capabilities = [
      keepInSync(session),
      answerTogether(session, contributions),
      ...contributions.map((contribution) => contribution.capabilities),
    ];
    return { capabilities: Object.assign({}, ...capabilities), serverInfo: { name: "botwright", version } };
  });
  connection.listen();
}
