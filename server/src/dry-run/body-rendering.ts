import type { Body, BodyLanguage, ToolBody } from "../model/bodies";
import { type BodyRendering, renderBody } from "../render/body";
import type { Environment, Lookup } from "../render/rendering";
import type { Shell, World } from "../shell/types";
import type { BodyReport } from "./report";

export const INTERPRETERS: Record<BodyLanguage, BodyReport["interpreter"]> = {
  bash: "bash",
  sh: "sh",
  javascript: "node",
  python: "python3",
};

/** The shell that the engine runs a body with: `sh` is dash in its images. Undefined for another language. */
export const engineShellOf = ({ language }: Body): Shell | undefined =>
  language === "bash" ? "bash" : language === "sh" ? "dash" : undefined;

export const renderToolBody = (body: ToolBody, lookup: Lookup, environment: Environment): BodyRendering =>
  renderBody(body.text, {
    form: body.field === "script" ? body.language : "command",
    lookup,
    environment: body.expandsEnvironment ? environment : undefined,
  });

/** A shell script finds its values in its environment. */
export const withData = (world: World, { data }: BodyRendering): World => ({
  ...world,
  env: new Map([...world.env, ...data]),
});
