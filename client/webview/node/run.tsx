import type { RunReport } from "../../../server/src/dry-run/report";
import { endingText, FATES } from "../../../server/src/dry-run/run-wording";
import { Mark, Notice, PlaceLink, Text } from "../parts";
import { Command } from "./command";

/** What a tool's program starts, and each way in which it can end. */
export function Run({ commands, exits, unread }: RunReport) {
  return (
    <>
      {commands.length > 0 && <h3>Programs that it starts</h3>}
      {commands.map(({ argv, runs, failure, at }) => (
        <div class="card plain">
          <Command
            command={{ argv, runs, at, kind: "program", variadic: [], assignments: [], redirections: [], offset: 0 }}
          />
          {FATES[failure] && <span class="small faint">{FATES[failure]}</span>}
        </div>
      ))}
      <h3>How it can end</h3>
      {exits.map((exit) => (
        <div class="card plain">
          <div class="bar">
            <Mark tone={exit.succeeds ? "good" : exit.succeeds === false ? "error" : "info"} />
            <Text of={endingText(exit)} />
            <PlaceLink at={exit.at} />
          </div>
          <code>
            <Text of={`prints ${exit.output}`} />
          </code>
        </div>
      ))}
      {unread.map(({ what, at }) => (
        <Notice tone="info" text={`Not read: ${what}.`} at={at} />
      ))}
    </>
  );
}
