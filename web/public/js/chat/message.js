/** @import { Chat } from "protocol" */
import { html } from "../html.js";

/**
 * One message, as one line of text.
 * @param {{ chat: Chat, when?: number }} props `when` is for one that was said some time ago.
 */
export function Message({ chat: { channel, speaker, own, to, words }, when }) {
  const where = {
    say: "Room",
    emote: "Room",
    party: "Party",
    tell: `To ${own ? to : "you"}`,
    announce: "To all",
  }[channel];
  const who = channel === "emote" ? speaker : `${own ? "You" : speaker}:`;
  return html`<span class="message ${channel}"><small>${where}</small> <b>${who}</b> <bdi>${words}</bdi>${when && html` <time>${timeOf(when)}</time>`}</span>`;
}

/** @param {number} when */
function timeOf(when) {
  const isToday = new Date(when).toDateString() === new Date().toDateString();
  const format = new Intl.DateTimeFormat([], {
    timeStyle: "short",
    dateStyle: isToday ? undefined : "medium",
  });
  return format.format(when);
}
