// Times that run down between the server's updates.
import { html, useEffect, useRef, useState } from "../html.js";
import { state } from "../session/state.js";

const TICK_MS = 250;

/** Redraws a component several times a second. */
export function useTicking() {
  const [, tick] = useState({});
  useEffect(() => {
    const ticking = setInterval(() => tick({}), TICK_MS);
    return () => clearInterval(ticking);
  }, []);
}

/** @param {{ until: number }} props `until` is by `Date.now()`. It stands still while the delve is paused. */
export function Countdown({ until }) {
  useTicking();
  const shown = useRef({ until: 0, seconds: 0 }).current;
  if (!state.panels.status?.paused || shown.until !== until)
    Object.assign(shown, { until, seconds: Math.ceil((until - Date.now()) / 1000) });
  return html`<b class="countdown" role="timer">${shown.seconds > 0 ? `${shown.seconds} s` : "a moment"}</b>`;
}
