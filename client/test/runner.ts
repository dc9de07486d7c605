import * as vscode from "vscode";
import { closeEditors, workspaceUri } from "./editor";

/** Where the suite runs: on Node, in a trusted workspace or in Restricted Mode, or in a browser's worker. */
export type Host = "trusted" | "restricted" | "web";

export const EVERY_HOST: readonly Host[] = ["trusted", "restricted", "web"];

interface Test {
  readonly name: string;
  readonly body: (host: Host) => Promise<void>;
  readonly hosts: readonly Host[];
}

const TIMEOUT = 120_000;
const tests: Test[] = [];

export function test(name: string, body: Test["body"], hosts: readonly Host[] = ["trusted"]): void {
  tests.push({ name, body, hosts });
}

async function failureOf({ body }: Test, host: Host): Promise<string | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((_, reject) => (timer = setTimeout(() => reject(new Error("Timed out.")), TIMEOUT)));
  try {
    await Promise.race([body(host), timeout]);
    return undefined;
  } catch (error) {
    return error instanceof Error ? (error.stack ?? error.message) : String(error);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs the tests one by one, and leaves the results in the workspace, which every kind of host can write to. */
export async function runSuite(host: Host, resultsFile: string): Promise<void> {
  const results = [];
  for (const test of tests.filter(({ hosts }) => hosts.includes(host))) {
    results.push({ name: test.name, error: await failureOf(test, host) });
    await closeEditors();
  }
  await vscode.workspace.fs.writeFile(workspaceUri(resultsFile), new TextEncoder().encode(JSON.stringify(results)));
}
