import type { Unreadable } from "../model/sources";
import { withLikelyCause } from "../syntax/faults/pasted-text";
import { MappedText } from "../text/mapped-text";
import type { Config } from "./config";
import { type Diagnostic, diagnosticOf, noticeOf } from "./diagnostic";

// Diagnostics that belong to no unit.

const CONVERSION_NOTE = "botwright fix converts a file from UTF-16, and with --suggestions from Latin-1.";

export const configFaults = (config: Config | undefined, path: string): Diagnostic[] =>
  config?.path === path
    ? config.faults.map((fault) =>
        noticeOf("config/invalid", { ...fault, message: withLikelyCause(fault.message, fault.at) }),
      )
    : [];

/** A bot that is there, but that the engine would refuse to read. */
export function unreadableBot(path: string, { problem, reason }: Unreadable): Diagnostic[] {
  const code = problem === "encoding" ? "E006" : problem === "too-large" ? "C256" : undefined;
  if (!code) return [];
  const note = problem === "encoding" ? CONVERSION_NOTE : undefined;
  const finding = { at: MappedText.detached("", path).origin, message: `This file ${reason}.`, note };
  return [{ ...diagnosticOf(code, "error", finding), engine: [{ code, severity: "error" }] }];
}
