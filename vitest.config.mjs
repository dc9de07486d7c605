import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{server,client,syntaxes,scripts,grammars,docs}/**/*.test.ts"],
    setupFiles: ["server/src/testing/setup.ts"],
    // Loading the wasm grammars once for each worker, not for each file, halves the run.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
