// What a page on a projector asks of the browser.
import { html } from "../../html.js";

/** Browsers grant this only over HTTPS or on the same computer, and take it back when the page is hidden. */
export function stayAwake() {
  const ask = () => void (document.hidden || navigator.wakeLock?.request().catch(() => {}));
  document.addEventListener("visibilitychange", ask);
  ask();
}

export const FullScreen = () =>
  document.fullscreenEnabled &&
  html`<button type="button" class="button small full-screen"
    onClick=${() => document.documentElement.requestFullscreen().catch(() => {})}>Full screen</button>`;
