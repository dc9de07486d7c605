import type { EngineCheck } from "./check";
import { declarationChecks } from "./declarations";
import { programChecks } from "./program";

export const ENGINE_CHECKS: readonly EngineCheck[] = [...declarationChecks, ...programChecks];
