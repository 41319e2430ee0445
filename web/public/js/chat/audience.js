// Choosing whom to speak to.
/** @import { Audience, State } from "client" */
import { opening } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { focusField } from "../ui/forms.js";

/**
 * Opens the chat, ready to speak.
 * @type {(channel: Audience["channel"], to?: string) => void}
 */
export function speakTo(channel, to = state.audience.to) {
  update({ ...opening("talk"), audience: { channel, to } });
  focusField("#words");
}

/**
 * Those who can be chosen for a private word: whoever was in the latest talk first, then the party.
 * @param {State} state
 */
export function acquaintances({ talk, panels, audience }) {
  const heard = talk.flatMap(({ frame }) =>
    frame.type === "chat" ? [frame.own ? frame.to : frame.speaker] : [],
  );
  const party = panels.party?.filter(({ you }) => !you).map(({ name }) => name) ?? [];
  return [...new Set([...heard.reverse(), ...party, audience.to])].flatMap((name) => (name ? [name] : []));
}
