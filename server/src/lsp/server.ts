import type { Connection, InitializeResult } from "vscode-languageserver";
import { version } from "../../../package.json";
import { checkUnopenedBots } from "./diagnostics/background";
import { answerTogether } from "./combined-requests";
import { FEATURES } from "./features";
import type { ServerHost } from "./host";
import { refuseOutOfTurn } from "./lifecycle";
import { Publisher } from "./diagnostics/publisher";
import { Session } from "./session";
import { keepInSync } from "./documents/sync";

export function startServer(connection: Connection, host: ServerHost): void {
  connection.onInitialize((client): InitializeResult => {
    const session = new Session(connection, host, client);
    connection.onShutdown(() => session.shutDown.fire());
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
  refuseOutOfTurn(connection);
  connection.listen();
}
