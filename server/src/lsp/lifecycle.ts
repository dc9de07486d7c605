import {
  type Connection,
  type ConnectionOptions,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  ResponseError,
} from "vscode-languageserver";

/** A strategy cannot answer a request, so one that comes out of turn is handed on under this name. */
const OUT_OF_TURN = "botwright/outOfTurn";

type Stage = "new" | "running" | "shutDown";

const REFUSALS: Record<Stage, { code: number; message: string }> = {
  new: { code: ErrorCodes.ServerNotInitialized, message: "The server is not initialized yet." },
  running: { code: ErrorCodes.InvalidRequest, message: "The server is already initialized." },
  shutDown: { code: ErrorCodes.InvalidRequest, message: "The server is shut down." },
};

/** For the connection given to `startServer`. */
export function connectionOptions(): ConnectionOptions {
  let stage: Stage = "new";
  return {
    // Otherwise a request that is cancelled while it waits is still computed.
    connectionStrategy: {
      cancelUndispatched: ({ jsonrpc }) => ({
        jsonrpc,
        id: null,
        error: { code: LSPErrorCodes.RequestCancelled, message: "The request was cancelled." },
      }),
    },
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message) && stage !== "running" && message.method !== "exit") return;
        if (!Message.isRequest(message)) return next(message);
        if (stage !== (message.method === "initialize" ? "new" : "running")) {
          const refused = { ...message, method: OUT_OF_TURN, params: { stage } };
          return next(refused);
        }
        stage = message.method === "shutdown" ? "shutDown" : "running";
        return next(message);
      },
    },
  };
}

export function refuseOutOfTurn(connection: Connection): void {
  connection.onRequest(OUT_OF_TURN, ({ stage }: { stage: Stage }) => {
    const { code, message } = REFUSALS[stage];
    return new ResponseError(code, message);
  });
}
