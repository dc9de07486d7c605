import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { lazy } from "../text/memo";

/** V8 complains on stderr of a flag that it does not know, so versions that came later keep their defaults. */
const LAST_V8_TRIED = 13;

function setFlags(flags: string): void {
  if (parseInt(process.versions.v8) <= LAST_V8_TRIED) setFlagsFromString(flags);
}

/**
 * A grammar's lexer is one huge function. Optimizing it takes V8 seconds and some 50 MB, and Node waits for that
 * before it exits, while the first, quick compilation is fast enough. Inlining, likewise, costs the optimizer's thread
 * more than it saves ours, whose time is spread over thousands of small functions. Most patterns are used too seldom
 * to repay their machine code, and most wasm functions are never called, so each is validated only when it is.
 */
export const optimizeLess = (): void =>
  setFlags(
    "--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation --no-turbo-inlining " +
      "--no-regexp-peephole-optimization --regexp-tier-up-ticks=30",
  );

/** Each edit leaves an analysis behind, and by default V8 lets those pile up to several times what is in use. */
export const keepHeapSmall = (): void => setFlags("--heap-growing-percent=40 --semi-space-growth-factor=1");

const YOUNG_BYTES_WANTED = 8 * 2 ** 20;

/**
 * In a small young generation, what an edit leaves behind outlives a collection, and then costs a full one. So it may grow
 * while edits come, to half of V8's own limit. V8 shrinks it again at rest.
 */
export function withRoomForEdits(work: () => void): void {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
  const bytes = young ? young.space_used_size + young.space_available_size : 0;
  const factor = bytes > 0 ? Math.round(YOUNG_BYTES_WANTED / bytes) : 1;
  if (factor <= 1) return work();
  setFlags(`--semi-space-growth-factor=${factor}`);
  try {
    work();
  } finally {
    setFlags("--semi-space-growth-factor=1");
  }
}

/** V8 hands out `gc` only to a context that is made while this flag is set. */
const collector = lazy((): unknown => {
  setFlags("--expose-gc");
  try {
    return runInNewContext("globalThis.gc");
  } finally {
    setFlags("--no-expose-gc");
  }
});

/** A full collection now, so that none falls due during the next keystrokes. */
export function collectGarbage(): void {
  const collect = collector();
  if (typeof collect === "function") collect();
}
