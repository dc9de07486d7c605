import { expect, test } from "vitest";
import vectors from "../../../test-fixtures/vectors/shell.json";
import { readScript } from "./read-script";
import { SHELLS } from "./types";

const commands = new Map([
  ["probe", { status: 0, stdout: "" }],
  ["*", { status: 127 }],
]);

test.each(SHELLS)("gives the calls that %s made for every vector", (shell) => {
  for (const vector of vectors.filter((each) => each[shell].parses)) {
    const env = new Map(Object.entries<string>(vector.env));
    // The vectors ran in an empty folder, where a glob stays as written.
    const probes = readScript(vector.script, shell, { env, commands })
      .commands.filter(({ argv }) => argv[0] === "probe")
      .map(({ argv, runs }) =>
        runs === "always"
          ? argv.slice(1).map((word) => (typeof word === "object" && "glob" in word ? word.glob : word))
          : runs,
      );
    expect.soft(probes, vector.script).toEqual(vector[shell].probes);
  }
});
