import { useEffect, useState } from "preact/hooks";
import type {
  BodyReport,
  ProgramReport,
  SyntaxReport,
  ValueReport,
  WitnessReport,
} from "../../../server/src/dry-run/report";
import { send } from "../host";
import { Mark, Notice, PlaceLink, Text } from "../parts";
import { Code, Legend } from "./code";
import { Run } from "./run";
import { Shells } from "./shells";

const READERS: Partial<Record<BodyReport["interpreter"], string>> = {
  model: "sent to the model",
  person: "shown to a person",
  tool: "handed to the tool",
  engine: "worked out by the engine",
};
const COPIED_FOR = 1500;

function CopyButton({ text, what }: { text: string; what: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setCopied, COPIED_FOR, false);
    return () => clearTimeout(timer);
  }, [copied]);
  function copy() {
    send({ type: "copy", text });
    setCopied(true);
  }
  return (
    <button class="end" title={`Copy the ${what}, exactly as it is handed over`} onClick={copy}>
      {copied ? "Copied" : "Copy"}
    </button>
  );
}

function Syntax({ status, error, line }: SyntaxReport) {
  if (status === "error") return <Notice tone="error" text={`Syntax error on line ${line}: ${error}`} />;
  return (
    <p class="small faint">
      <Mark tone={status === "ok" ? "good" : "info"} />{" "}
      {status === "ok" ? "No syntax error was found." : "The syntax is unchecked."}
    </p>
  );
}

function Program({ interpreter, text, syntax, at }: ProgramReport) {
  return (
    <>
      <div class="bar">
        <h3>
          What{" "}
          <code>
            <Text of={interpreter} />
          </code>{" "}
          receives
        </h3>
        <PlaceLink at={at} />
        <CopyButton text={text} what="program" />
      </div>
      <Code text={text} faultyLine={syntax.line} />
      <Syntax {...syntax} />
    </>
  );
}

function Witness({ witness, values }: { witness: WitnessReport; values: readonly ValueReport[] }) {
  const { source, at, message, line, value } = witness;
  const words = source.split(/[{}!\s]+/);
  const keys = values.find(({ name }) => words.includes(name))?.keys;
  return (
    <div class="card witness">
      <div class="bar">
        <code>
          <Text of={source} />
        </code>
        <PlaceLink at={at} />
        {keys && value !== undefined && (
          <button class="end" onClick={() => send({ type: "edit", edit: { keys, json: JSON.stringify(value) } })}>
            Try it
          </button>
        )}
      </div>
      <p>
        <Text of={message} />
      </p>
      <code class="faint">
        <Text of={line} />
      </code>
    </div>
  );
}

export function Body({ body, values }: { body: BodyReport; values: readonly ValueReport[] }) {
  const { field, interpreter, at, rendered, holes, data, expression, syntax, shells, witnesses } = body;
  const { differences = [], programs = [] } = body;
  return (
    <section class="body stack">
      <div class="bar">
        <h2>
          <Text of={field} /> <span class="faint">{READERS[interpreter] ?? `run by ${interpreter}`}</span>
        </h2>
        <PlaceLink at={at} />
        <CopyButton text={rendered} what={shells ? "command" : "text"} />
      </div>
      {expression !== undefined && (
        <code class="faint">
          <Text of={expression.trim()} />
        </code>
      )}
      <Code text={rendered} holes={holes} data={data} faultyLine={syntax?.line} />
      {holes.length > 0 && <Legend holes={holes} />}
      {syntax && <Syntax {...syntax} />}
      {body.run && <Run {...body.run} />}
      {witnesses && <h3>Awkward values</h3>}
      {witnesses?.length === 0 && <Notice tone="good" text="None of the awkward values causes trouble." />}
      {witnesses?.map((witness) => (
        <Witness witness={witness} values={values} />
      ))}
      {shells && <Shells shells={shells} engineShell={body.engineShell} differences={differences} />}
      {programs.map((program) => (
        <Program {...program} />
      ))}
    </section>
  );
}
