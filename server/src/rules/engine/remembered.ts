import { type Lasting, memo } from "../../text/memo";
import type { EngineFinding, EngineReport } from "./check";

export type Checker<Subject, Code extends string = string> = (subject: Subject, report: EngineReport<Code>) => void;

/** Runs a check once for each subject, and repeats its findings after that. It may read nothing but the subject. */
export function remembered<Subject extends object, Code extends string = string>(
  check: Checker<Subject, Code>,
): Checker<Lasting<Subject>, Code> {
  const findingsOf = memo((subject: Subject) => {
    const found: [Code, EngineFinding][] = [];
    check(subject, (code, finding) => found.push([code, finding]));
    return found;
  });
  return (subject, report) => {
    for (const [code, finding] of findingsOf(subject)) report(code, finding);
  };
}
