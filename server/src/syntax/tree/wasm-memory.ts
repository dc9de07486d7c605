import type { CursorCalls } from "./wasm-cursor";

/** What web-tree-sitter keeps on the options that it is started with. */
export interface Runtime extends CursorCalls {
  readonly HEAP32: Int32Array;
  readonly HEAPU16: Uint16Array;
  getValue(address: number, type?: string): number;
  setValue(address: number, value: number, type?: string): void;
  currentParseCallback(index: number): string;
}

const isLittleEndian = () => new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

// The library moves each number and each character in and out of wasm memory through several general functions, which
// slows a large parse. These go straight to the memory. They replace internals: check them when the library is upgraded.

/** Call it once the runtime has started. */
export function passNumbersDirectly(runtime: Runtime): void {
  if (!isLittleEndian()) return;
  const { getValue, setValue } = runtime;
  runtime.getValue = (address, type) =>
    type === "i32" ? (runtime.HEAP32[address >> 2] as number) : getValue(address, type);
  runtime.setValue = (address, value, type) => {
    if (type === "i32") runtime.HEAP32[address >> 2] = value;
    else setValue(address, value, type);
  };
}

/** The most that the runtime's buffer takes, in UTF-16 units. */
const LONGEST_CHUNK = 5119;

/** Call it before the runtime is linked to these imports. */
export function passTextDirectly(runtime: Runtime, imports: WebAssembly.ModuleImports): void {
  if (!isLittleEndian()) return;
  imports.tree_sitter_parse_callback = (
    buffer: number,
    index: number,
    _row: number,
    _column: number,
    lengthAt: number,
  ) => {
    const chunk = runtime.currentParseCallback(index);
    const length = Math.min(chunk.length, LONGEST_CHUNK);
    const units = runtime.HEAPU16;
    for (let at = 0, to = buffer >> 1; at < length; at++) units[to++] = chunk.charCodeAt(at);
    runtime.HEAP32[lengthAt >> 2] = length;
  };
}
