import { ENGINE_MODELLED } from "./language";

/** Ends the message about a word that we do not know, and that is no slip for one that we do. */
export const MAY_BE_NEWER = ` Botwright follows ${ENGINE_MODELLED}, and this file may be written for a newer one.`;
