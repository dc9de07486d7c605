import type { EngineCheck } from "../check";

export const programChecks: readonly EngineCheck[] = [];
