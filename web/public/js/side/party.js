/** @import { CompanionView } from "protocol" */
import { Icon } from "../art/icons.js";
import { speakTo } from "../chat/audience.js";
import { classes, html } from "../html.js";
import { isPlain } from "../look/look.js";
import { Choices } from "../ui/commands.js";
import { Bar } from "../ui/meters.js";

/** @param {{ party: CompanionView[] }} props */
export function Party({ party }) {
  return html`<section>
    <h3>Party</h3>
    <ul class="party">${party.map((member) => html`<${Companion} key=${member.name} ...${member} />`)}</ul>
    <${Choices} choices=${[{ label: "Invite a friend", command: "invite" }]} kind="small" />
  </section>`;
}

/** @param {CompanionView} props */
function Companion({ name, build, room, hp, maxHp, online, you, downed, afk, actions }) {
  const plain = isPlain();
  return html`<li class=${classes(!online && "away", downed && "down")}>
    <${Icon} name=${downed ? "danger" : plain ? "person" : build} />
    <span><b>${name}</b>${you && " (you)"}${downed && html` <strong class="bad">down</strong>`} <small>${!plain && `${build} · `}${online ? room : "away"}${online && afk && " · stepped away"}</small></span>
    ${!plain && html`<span class="health"><small>${hp}/${maxHp} HP</small><${Bar} value=${hp} most=${maxHp} /></span>`}
    ${!you && html`<button type="button" class="button square quiet" aria-label="Message: ${name}" onClick=${() => speakTo("tell", name)}><${Icon} name="talk" /></button>`}
    <${Choices} choices=${actions} about=${name} kind=${downed ? "small primary" : "small"} />
  </li>`;
}
