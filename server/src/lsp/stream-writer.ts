import type { Writable } from "node:stream";
import {
  AbstractMessageWriter,
  type Diagnostic,
  Message,
  type MessageWriter,
  type PublishDiagnosticsParams,
} from "vscode-languageserver";
import { unicodeEscape } from "../text/escape";
import { memo } from "../text/memo";

/** In ASCII, so that its length is its size. */
const jsonOf = (value: object) => JSON.stringify(value).replace(/[\x80-\uffff]/g, unicodeEscape);

const jsonOfDiagnostic = memo(jsonOf);

/** With the braces that end their message. */
const bytesOfDiagnostics = memo((diagnostics: readonly Diagnostic[]) =>
  Buffer.from(`${diagnostics.map(jsonOfDiagnostic).join()}]}}`, "latin1"),
);

const headerFor = (size: number) => `Content-Length: ${size}\r\n\r\n`;

/** Diagnostics follow every keystroke, and most or all of them were in the message before. */
function framed(message: Message): string | Buffer {
  if (!Message.isNotification(message) || message.method !== "textDocument/publishDiagnostics") {
    const json = jsonOf(message);
    return headerFor(json.length) + json;
  }
  const { diagnostics, ...params } = message.params as PublishDiagnosticsParams;
  const withoutList = jsonOf({ jsonrpc: message.jsonrpc, method: message.method, params });
  const open = `${withoutList.slice(0, -"}}".length)},"diagnostics":[`;
  const rest = bytesOfDiagnostics(diagnostics);
  return Buffer.concat([Buffer.from(headerFor(open.length + rest.length) + open, "latin1"), rest]);
}

/** Writes each message in one piece. The library's writer sends the header first, which wakes the client twice. */
export class StreamWriter extends AbstractMessageWriter implements MessageWriter {
  constructor(private readonly stream: Writable) {
    super();
    stream.on("error", (error) => this.fireError(error)).on("close", () => this.fireClose());
  }

  write(message: Message): Promise<void> {
    return new Promise((resolve, reject) => {
      this.stream.write(framed(message), "latin1", (error) => (error ? reject(error) : resolve()));
    });
  }

  end(): void {
    this.stream.end();
  }
}
