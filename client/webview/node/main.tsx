import { useLayoutEffect } from "preact/hooks";
import type { NodeReport } from "../../../server/src/dry-run/report";
import type { NodeState } from "../../src/panels/messages";
import { send, start } from "../host";
import { fileNameOf, Notice, PlaceLink, Text } from "../parts";
import { Body } from "./body";
import { Values } from "./values";

function Header({ report, witness }: NodeState) {
  const { kind, node, at, bodies } = report;
  return (
    <header class="bar">
      <span class="tag">{kind}</span>
      <h1>
        <Text of={node} />
      </h1>
      <PlaceLink at={at}>
        {fileNameOf(at)}:{at.range.start.line}
      </PlaceLink>
      {bodies.some(({ shells, syntax }) => shells ?? syntax) && (
        <label class="bar end" title="Try each hole with a quote, a space, a newline, $(x), nothing and the like">
          <input
            type="checkbox"
            role="switch"
            checked={witness}
            onChange={(event) => send({ type: "witness", witness: event.currentTarget.checked })}
          />
          Try awkward values
        </label>
      )}
    </header>
  );
}

function Notes({ notes }: { notes: NodeReport["notes"] }) {
  return (
    <>
      {notes.map(({ severity, message, at }) => (
        <Notice tone={severity} text={message} at={at} />
      ))}
    </>
  );
}

function NodePage(state: NodeState) {
  const { report, error } = state;
  const { node, at, tool, bodies, values, notes, engine } = report;
  useLayoutEffect(() => void scrollTo(0, 0), [at.path, node]);
  return (
    <div class="page" key={`${at.path} ${node}`}>
      <Header {...state} />
      <Values {...state} />
      <main class="stack">
        <div class="stack" role="status">
          {error === undefined ? (
            <Notes notes={notes.filter(({ severity }) => severity !== "info")} />
          ) : (
            <Notice tone="error" text={`${error} Below is the last dry run that worked.`} />
          )}
        </div>
        <div class={error === undefined ? "bodies stack" : "bodies stack stale"}>
          {tool !== undefined && (
            <p>
              Calls{" "}
              <code>
                <Text of={tool} />
              </code>
              .
            </p>
          )}
          {bodies.length === 0 && <p class="faint">This node has no text to resolve.</p>}
          {bodies.map((body) => (
            <Body key={body.field} body={body} values={values} />
          ))}
        </div>
        <Notes notes={notes.filter(({ severity }) => severity === "info")} />
        <footer class="faint small">Nothing was executed. This models {engine}.</footer>
      </main>
    </div>
  );
}

start(NodePage);
