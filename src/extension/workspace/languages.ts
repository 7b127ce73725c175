/** The editor's ids for the languages that Callweave indexes. The manifest's menus read them as `callweave.languages`. */
export const LANGUAGE_IDS = ["python", "typescript", "typescriptreact", "javascript", "javascriptreact"];

export const SOURCE_FILES = LANGUAGE_IDS.map((language) => ({ scheme: "file", language }));
