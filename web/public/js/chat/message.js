/** @import { Chat } from "protocol" */
import { html } from "../html.js";

/**
 * One message, as one line of text.
 * @param {{ chat: Chat }} props
 */
export function Message({ chat: { channel, speaker, own, to, words } }) {
  const where = {
    say: "Room",
    emote: "Room",
    party: "Party",
    tell: `To ${own ? to : "you"}`,
    announce: "To all",
  }[channel];
  const who = channel === "emote" ? speaker : `${own ? "You" : speaker}:`;
  return html`<span class="message ${channel}"><small>${where}</small> <b>${who}</b> <bdi>${words}</bdi></span>`;
}
