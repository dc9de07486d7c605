export type { Defaults } from "../../../model/settings";
