import type { Writable } from "node:stream";
import { AbstractMessageWriter, type Message, type MessageWriter } from "vscode-languageserver";

/** Writes each message in one piece. The library's writer sends the header first, which wakes the client twice. */
export class StreamWriter extends AbstractMessageWriter implements MessageWriter {
  constructor(private readonly stream: Writable) {
    super();
    stream.on("error", (error) => this.fireError(error)).on("close", () => this.fireClose());
  }

  write(message: Message): Promise<void> {
    return new Promise((resolve, reject) => {
      const json = Buffer.from(JSON.stringify(message));
      const framed = Buffer.concat([Buffer.from(`Content-Length: ${json.length}\r\n\r\n`), json]);
      this.stream.write(framed, (error) => (error ? reject(error) : resolve()));
    });
  }

  end(): void {
    this.stream.end();
  }
}
