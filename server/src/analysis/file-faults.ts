import type { Unreadable } from "../model/sources";
import { withLikelyCause } from "../syntax/faults/pasted-text";
import { MappedText } from "../text/mapped-text";
import type { Config } from "./config";
import { UTF16 } from "./decode";
import { type Diagnostic, diagnosticOf, noticeOf } from "./diagnostic";

// Diagnostics that belong to no unit.

export const HOW_TO_CONVERT =
  'In VS Code, run "Change File Encoding": reopen it with the encoding that it has, then save it with UTF-8. Or use iconv -f ENCODING -t UTF-8.';

export const configFaults = (config: Config | undefined, path: string): Diagnostic[] =>
  config?.path === path
    ? config.faults.map((fault) =>
        noticeOf("config/invalid", { ...fault, message: withLikelyCause(fault.message, fault.at) }),
      )
    : [];

/** A bot that is there, but that the engine would refuse to read. */
export function unreadableBot(path: string, unreadable: Unreadable): Diagnostic[] {
  const { problem, reason } = unreadable;
  const code = problem === "encoding" ? "E006" : problem === "too-large" ? "C256" : undefined;
  if (!code) return [];
  const wayOut = reason === UTF16.reason ? "botwright fix converts it." : HOW_TO_CONVERT;
  const note = problem === "encoding" ? wayOut : undefined;
  const finding = { at: MappedText.detached("", path).origin, message: `This file ${reason}.`, note };
  return [{ ...diagnosticOf(code, "error", finding), engine: [{ code, severity: "error" }] }];
}
