import type { EngineCheck } from "../check";

export const declarationChecks: readonly EngineCheck[] = [];
