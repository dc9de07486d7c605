import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../testing/cli";
import { Output } from "./output";

function outputTo(path: string, flags: string | number) {
  const descriptor = openSync(path, flags);
  onTestFinished(() => closeSync(descriptor));
  const stream = new PassThrough({ highWaterMark: 1 << 24 });
  const failures = [];
  const output = new Output(
    descriptor,
    () => stream,
    (error) => failures.push(error.code),
  );
  return { output, stream, failures };
}

test("a file is written directly, and one that refuses is a failure", () => {
  const file = join(scratchFolder(), "out");
  const { output, stream, failures } = outputTo(file, "w");
  output.write("é😀\n");
  expect([readFileSync(file, "utf8"), stream.read(), output.isTTY, failures]).toEqual(["é😀\n", null, false, []]);
  const readOnly = outputTo(file, "r");
  readOnly.output.write("more");
  expect(readOnly.failures).toHaveLength(1);
});

describe.skipIf(process.platform === "win32")("a pipe", () => {
  function pipe() {
    const path = join(scratchFolder(), "pipe");
    execFileSync("mkfifo", [path]);
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { reader, ...outputTo(path, constants.O_WRONLY | constants.O_NONBLOCK) };
  }

  test("that is full hands the rest to the stream, in order", () => {
    const { reader, output, stream } = pipe();
    const text = "😀é".repeat(300_000);
    output.write(text);
    const taken = Buffer.alloc(1 << 21);
    const length = readSync(reader, taken);
    output.write("end");
    closeSync(reader);
    expect(Buffer.concat([taken.subarray(0, length), stream.read()]).toString()).toBe(`${text}end`);
  });

  test("whose reader has gone is no failure", () => {
    const { reader, output, failures } = pipe();
    closeSync(reader);
    output.write("unread");
    expect(failures).toEqual([]);
  });
});
