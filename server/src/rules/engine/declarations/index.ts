import type { EngineCheck } from "../check";
import { chatChecks } from "./bundle/chat";
import { launchVarChecks } from "./bundle/launch-vars";
import { manifestChecks } from "./bundle/manifest-keys";
import { skillChecks } from "./bundle/skills";
import { bundleSourceChecks } from "./bundle/sources";
import { contractChecks } from "./contracts/contracts";
import { groupChecks } from "./groups";
import { presetChecks } from "./inputs/presets";
import { secretChecks } from "./inputs/secrets";
import { varChecks } from "./inputs/vars";
import { backendChecks } from "./models/backends";
import { fallbackChecks } from "./models/fallbacks";
import { modelChecks } from "./models/models";
import { permissionChecks } from "./models/permissions";
import { compiledNameChecks, parsedNameChecks } from "./names";
import { pairingChecks } from "./pairings";
import { propertyChecks } from "./parse/properties";
import { profileChecks } from "./profile/assumed";
import { referenceChecks } from "./references";
import { actionChecks, actionPropertyChecks } from "./settings/actions";
import { codemodeChecks, quotaChecks } from "./settings/codemode";
import { cursorChecks } from "./settings/cursors";
import { FORMAT_RULES } from "./settings/formats";
import { hostToolChecks } from "./settings/host-tools";
import { humanChecks, humanPropertyChecks } from "./settings/humans";
import { memoryChecks } from "./bundle/memory";
import { nodePropertyChecks } from "./settings/node-properties";
import { emptyEntryChecks, sandboxChecks } from "./settings/sandbox";
import { serverChecks } from "./settings/servers";
import { toolChecks, toolPropertyChecks } from "./settings/tools";
import { valueCheck } from "./settings/value-rules";
import { WORD_RULES } from "./settings/words";

/** Where several checks share a code, their summaries are joined in this order. */
export const declarationChecks: readonly EngineCheck[] = [
  propertyChecks,
  quotaChecks,
  emptyEntryChecks,
  parsedNameChecks,
  profileChecks,
  compiledNameChecks,
  groupChecks,
  referenceChecks,
  pairingChecks,
  valueCheck([...WORD_RULES, ...FORMAT_RULES]),
  nodePropertyChecks,
  humanPropertyChecks,
  humanChecks,
  toolPropertyChecks,
  toolChecks,
  actionPropertyChecks,
  actionChecks,
  hostToolChecks,
  codemodeChecks,
  sandboxChecks,
  serverChecks,
  cursorChecks,
  modelChecks,
  backendChecks,
  fallbackChecks,
  permissionChecks,
  varChecks,
  presetChecks,
  secretChecks,
  contractChecks,
  launchVarChecks,
  chatChecks,
  manifestChecks,
  skillChecks,
  memoryChecks,
  bundleSourceChecks,
];
