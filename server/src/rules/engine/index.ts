import type { EngineCheck } from "./check";
import { declarationChecks } from "./declarations";
import { programChecks } from "./program";

export const ENGINE_CHECKS: readonly EngineCheck[] = [...declarationChecks, ...programChecks];

/** Deliberate, correct text draws these warnings from the engine. Here they are infos, and do not fail `--strict`. */
export const SHOWN_AS_INFO: ReadonlySet<string> = new Set(["C082", "C128", "C144", "C155", "C180", "C310", "C321"]);
