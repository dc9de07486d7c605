export const RAW_FORM_HEADING = "Never pass LLM-generated values into a command via the raw `{{!ref}}` form";
