/** @import { StatusView } from "protocol" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { isPlain } from "../look/look.js";
import { send } from "../session/session.js";
import { state } from "../session/state.js";
import { MenuButton } from "../sheets/menu.js";
import { later, styled } from "../ui/later.js";
import { Bar, Pips } from "../ui/meters.js";
import { capital, duration } from "../words.js";

const TimeLeft = later(async () => (await styled("css/time.css", import("./time-left.js"))).TimeLeft, true);

const HIGHEST_ALERT = 10;

export function Header() {
  const { status, room } = state.panels;
  const connected = state.link === "open";
  return html`<header class="top">
    <h1>${!isPlain() && html`<${Icon} name="rune" />`}<span>${room?.dungeon ?? state.welcome?.look?.name ?? "Runehold"}</span></h1>
    ${status && !status.plain && html`<${Vitals} status=${status} />`}
    ${status?.countdown && html`<${TimeLeft} key=${state.delve} status=${status} countdown=${status.countdown} />`}
    ${state.inEvent && html`<button type="button" class="button small event" onClick=${() => send("event")}>Event</button>`}
    <p class="link" role="status"><i /><span>${connected ? "Connected" : "Reconnecting…"}</span></p>
    <${MenuButton} />
  </header>`;
}

/** @param {{ status: StatusView }} props */
function Vitals({ status: { hp, maxHp, alert, band, legend, clock } }) {
  return html`<div class="vital health">
      <span><${Icon} name="heart" /><b>${hp}</b>/${maxHp} HP</span><${Bar} value=${hp} most=${maxHp} />
    </div>
    <div class="vital alert ${band}">
      <span><${Icon} name="eye" /><span class="unseen">Alert: </span><b>${capital(band)}</b> ${alert}</span>
      <${Pips} value=${alert} most=${HIGHEST_ALERT} />
    </div>
    <p class="figure"><${Icon} name="star" /><b>${legend}</b> Legend</p>
    <p class="figure clock"><${Icon} name="clock" /><span class="unseen">Delve clock: </span>${duration(clock)}</p>`;
}
