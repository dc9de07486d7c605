import { setFlagsFromString } from "node:v8";

/**
 * A grammar's lexer is one huge function. Optimizing it takes V8 seconds and some 50 MB, and Node waits for that
 * before it exits, while the first, quick compilation is fast enough.
 */
export const leaveWasmUnoptimized = (): void => setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");

/** Each edit leaves an analysis behind, and by default V8 lets those pile up to several times what is in use. */
export const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=40 --semi-space-growth-factor=1");
