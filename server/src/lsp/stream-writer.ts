import type { Writable } from "node:stream";
import {
  AbstractMessageWriter,
  Message,
  type MessageWriter,
  type PublishDiagnosticsParams,
} from "vscode-languageserver";
import { unicodeEscape } from "../text/escape";
import { memo } from "../text/memo";

/** In ASCII, so that its length is its size. */
const jsonOf = (value: object) => JSON.stringify(value).replace(/[\x80-\uffff]/g, unicodeEscape);

const jsonOfDiagnostic = memo(jsonOf);

/** Diagnostics follow every keystroke, and most of them were in the message before. */
function serialized(message: Message): string {
  if (!Message.isNotification(message) || message.method !== "textDocument/publishDiagnostics") return jsonOf(message);
  const { diagnostics, ...params } = message.params as PublishDiagnosticsParams;
  const open = jsonOf({ jsonrpc: message.jsonrpc, method: message.method, params }).slice(0, -"}}".length);
  return `${open},"diagnostics":[${diagnostics.map(jsonOfDiagnostic).join()}]}}`;
}

/** Writes each message in one piece. The library's writer sends the header first, which wakes the client twice. */
export class StreamWriter extends AbstractMessageWriter implements MessageWriter {
  constructor(private readonly stream: Writable) {
    super();
    stream.on("error", (error) => this.fireError(error)).on("close", () => this.fireClose());
  }

  write(message: Message): Promise<void> {
    return new Promise((resolve, reject) => {
      const json = serialized(message);
      const framed = `Content-Length: ${json.length}\r\n\r\n${json}`;
      this.stream.write(framed, "latin1", (error) => (error ? reject(error) : resolve()));
    });
  }

  end(): void {
    this.stream.end();
  }
}
