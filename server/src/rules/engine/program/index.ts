import type { EngineCheck } from "../check";
import { branches } from "./graph/branches";
import { choices } from "./graph/choices";
import { comparisons } from "./expressions/comparisons";
import { computeFields } from "./expressions/compute-fields";
import { conditions } from "./expressions/conditions";
import { cycles } from "./graph/cycles";
import { declaredNames } from "./references/declared-names";
import { edgeEnds } from "./graph/edge-ends";
import { environment } from "./bodies/environment";
import { expressionSyntax } from "./expressions/expression-syntax";
import { inputs } from "./references/inputs";
import { loopSizes } from "./graph/loop-expressions";
import { loops } from "./graph/loops";
import { mappings } from "./references/mappings";
import { outputs } from "./references/outputs";
import { parsedVars } from "./bodies/parsed-vars";
import { postCreate } from "./bodies/post-create";
import { quoteCounter } from "./bodies/quote-counter";
import { routers } from "./graph/routers";
import { routes } from "./references/routes";
import { runState } from "./references/run-state";
import { scriptReferences } from "./bodies/script-references";
import { templates } from "./references/templates";
import { treeNoise } from "./bodies/tree-noise";
import { unreachable } from "./graph/unreachable";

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
