import type { EngineCheck } from "../check";
import { branches } from "./branches";
import { choices } from "./choices";
import { comparisons } from "./comparisons";
import { computeFields } from "./compute-fields";
import { conditions } from "./conditions";
import { cycles } from "./cycles";
import { declaredNames } from "./declared-names";
import { edgeEnds } from "./edge-ends";
import { environment } from "./environment";
import { expressionSyntax } from "./expression-syntax";
import { inputs } from "./inputs";
import { loopSizes } from "./loop-expressions";
import { loops } from "./loops";
import { mappings } from "./mappings";
import { outputs } from "./outputs";
import { parsedVars } from "./parsed-vars";
import { postCreate } from "./post-create";
import { quoteCounter } from "./quote-counter";
import { routers } from "./routers";
import { routes } from "./routes";
import { runState } from "./run-state";
import { scriptReferences } from "./script-references";
import { templates } from "./templates";
import { treeNoise } from "./tree-noise";
import { unreachable } from "./unreachable";

/** The graph, then references and mappings, expressions, and shell bodies. */
export const programChecks: readonly EngineCheck[] = [
  edgeEnds,
  unreachable,
  cycles,
  choices,
  conditions,
  routers,
  loops,
  loopSizes,
  branches,
  templates,
  outputs,
  inputs,
  declaredNames,
  runState,
  routes,
  mappings,
  expressionSyntax,
  comparisons,
  computeFields,
  quoteCounter,
  environment,
  treeNoise,
  scriptReferences,
  postCreate,
  parsedVars,
];
