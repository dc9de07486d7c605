import type { Rule } from "../rule";
import { blindJudge } from "./blind-judge";
import { bypassedCheck } from "./bypassed-check";
import { checkCannotFail } from "./check-cannot-fail";
import { constantVerdict } from "./constant-verdict";
import { eitherOrGate } from "./either-or-gate";
import { emptyInputPass } from "./empty-input-pass";
import { exhaustedToDone } from "./exhausted-to-done";
import { failOpenFallback } from "./fail-open-fallback";
import { invertedGate } from "./inverted-gate";
import { lostAssignment } from "./lost-assignment";
import { modelScanner } from "./model-scanner";
import { nothingToReview } from "./nothing-to-review";
import { pipeHidesFailure } from "./pipe-hides-failure";
import { proseVerdict } from "./prose-verdict";
import { pythonNotIsolated } from "./python-not-isolated";
import { scopedScan } from "./scoped-scan";
import { selfAudit } from "./self-audit";
import { selfReport } from "./self-report";
import { skipIsPass } from "./skip-is-pass";
import { staleVerdict } from "./stale-verdict";
import { uncheckedCommit } from "./unchecked-commit";
import { verdictUnused } from "./verdict-unused";
import { wrongDiff } from "./wrong-diff";

export const facadeRules: readonly Rule[] = [
  selfReport,
  uncheckedCommit,
  blindJudge,
  selfAudit,
  verdictUnused,
  exhaustedToDone,
  failOpenFallback,
  eitherOrGate,
  staleVerdict,
  invertedGate,
  bypassedCheck,
  checkCannotFail,
  pipeHidesFailure,
  constantVerdict,
  lostAssignment,
  skipIsPass,
  emptyInputPass,
  wrongDiff,
  nothingToReview,
  pythonNotIsolated,
  modelScanner,
  scopedScan,
  proseVerdict,
];
