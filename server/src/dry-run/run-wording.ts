import { listOf } from "../text/words";
import type { ExitReport, StartedReport } from "./report";

// The terminal and the panel say these in the same words.

export const FATES: Record<StartedReport["failure"], string> = {
  stops: "its failure can fail the node",
  answer: "its failure reaches the answer",
  handled: "",
  lost: "its failure is lost",
  unknown: "",
};

export function endingText({ succeeds, status, failed }: ExitReport): string {
  const ending =
    succeeds === undefined
      ? "may end in code that was not read"
      : succeeds
        ? "succeeds"
        : `fails${status === undefined ? "" : ` with status ${status}`}`;
  return failed.length === 0 ? ending : `${ending} when ${listOf(failed)} ${failed.length === 1 ? "fails" : "fail"}`;
}
