/** @import { Biome, MediaView } from "protocol" */
import { Icon } from "../art/icons.js";
import { Scene } from "../art/scene.js";
import { html } from "../html.js";
import { Media, pictureOf } from "../media/media.js";
import { goBack } from "../session/navigation.js";
import { state } from "../session/state.js";

/**
 * The picture and title at the head of the main panel.
 * @param {{ title: string, biome: Biome, seed: string, emblem?: string, kind?: string, media?: MediaView[], children?: unknown }} props
 */
export function Banner({ title, biome, seed, emblem, kind = "", media, children }) {
  return html`<header class="banner ${kind}">
    ${pictureOf({ media }) ? html`<${Media} media=${media} only="image" />` : html`<${Scene} biome=${biome} seed=${seed} emblem=${emblem} />`}
    ${kind !== "of-room" && html`<${Back} to=${state.panels.room?.name} />`}
    <h2 tabindex="-1">${title}</h2>
    <p class="badges">${children}</p>
  </header>`;
}

/** @param {{ to?: string }} props */
export function Back({ to }) {
  return html`<button type="button" class="button square back" aria-label="Back to ${to}"
    onClick=${() => goBack()}><${Icon} name="back" /></button>`;
}
