import { h, render } from "./html.js";
import { App } from "./screens/app.js";
import { start } from "./session/session.js";
import { applyTheme } from "./session/preferences.js";
import { guardTaps } from "./ui/taps.js";
import { fitViewport } from "./ui/viewport.js";

applyTheme();
fitViewport();
guardTaps();
start();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
