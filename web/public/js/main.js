import { h, render } from "./html.js";
import { App } from "./screens/app.js";
import { start } from "./session/session.js";
import { applyTheme } from "./session/preferences.js";
import { fitViewport } from "./ui/viewport.js";

applyTheme();
fitViewport();
start();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
