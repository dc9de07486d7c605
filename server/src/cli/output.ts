import { fstatSync, writeSync } from "node:fs";

/**
 * The standard output or error. Setting up Node's stream for one slows a small check, so files and pipes are
 * written directly for as long as they take what they are given.
 */
export class Output {
  private stream: NodeJS.WriteStream | undefined;
  private isDevice: boolean | undefined;

  constructor(
    private readonly descriptor: number,
    private readonly openStream: () => NodeJS.WriteStream,
    private readonly onFailure: (error: Error) => void,
  ) {}

  get isTTY(): boolean {
    return this.mayBeTerminal() && this.opened().isTTY === true;
  }

  write(text: string): void {
    if (this.stream || this.mayBeTerminal()) return void this.opened().write(text);
    let left = Buffer.from(text);
    try {
      while (left.length > 0) left = left.subarray(writeSync(this.descriptor, left));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") this.opened().write(left);
      else this.failed(error as NodeJS.ErrnoException);
    }
  }

  /** For a caller that needs a stream. */
  opened(): NodeJS.WriteStream {
    return (this.stream ??= this.openStream().on("error", (error: NodeJS.ErrnoException) => this.failed(error)));
  }

  private mayBeTerminal(): boolean {
    try {
      return (this.isDevice ??= fstatSync(this.descriptor).isCharacterDevice());
    } catch {
      return true;
    }
  }

  private failed(error: NodeJS.ErrnoException): void {
    // A reader such as `head` may stop early, which is no fault.
    if (error.code !== "EPIPE") this.onFailure(error);
  }
}
