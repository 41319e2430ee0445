/** @import { Preferences } from "client" */
import { state, update } from "./state.js";
import { keep } from "./storage.js";

export function applyTheme() {
  document.documentElement.dataset.theme = state.preferences.theme;
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  update({ preferences: { ...state.preferences, ...changes } });
  keep("localStorage", "preferences", state.preferences);
  applyTheme();
}
