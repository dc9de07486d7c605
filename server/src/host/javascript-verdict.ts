import { compileFunction } from "node:vm";

/** Whether V8 parses a text as the body of a CommonJS file. Like `sh -n`, it runs nothing: the function is dropped uncalled. */
export function parsesInV8(text: string): boolean {
  try {
    compileFunction(text);
    return true;
  } catch {
    return false;
  }
}
