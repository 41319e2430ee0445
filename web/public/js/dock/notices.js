// The standing notice: the gravest thing that is so, and what can be done about it.
/** @import { Notice, State } from "client" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { isNudge, sender } from "../session/lasting.js";
import { state, update } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { Countdown } from "../ui/countdown.js";

/** No more fit beside the words on a small phone. */
const MOST_ACTIONS = 2;

/** @param {State["panels"]["party"]} party */
const fallen = (party) => party?.find(({ downed, you, online }) => downed && online && !you);

/**
 * Gravest first. A new kind of notice is one more function here.
 * @type {((state: State) => Notice | null | undefined | false)[]}
 */
const SOURCES = [
  ({ link }) =>
    link !== "open" && {
      tone: "warning",
      icon: "turn",
      text: "The connection is lost. Reconnecting…",
      actions: [],
    },
  ({ panels: { status, party, room }, perilEnds }) => {
    if (!status?.peril) return null;
    const { kind, text, actions } = status.peril;
    const friend = fallen(party);
    const rescue = kind !== "downed" && friend && friend.room === room?.name ? friend.actions : [];
    return {
      tone: "bad",
      icon: "danger",
      text,
      actions: [...rescue, ...actions].slice(0, MOST_ACTIONS),
      until: perilEnds,
    };
  },
  ({ panels }) => {
    const friend = fallen(panels.party);
    return (
      friend && {
        tone: "warning",
        icon: "heart",
        text: `${friend.name} is down in ${friend.room}.`,
        actions: friend.actions,
      }
    );
  },
  ({ panels, inEvent }) =>
    panels.status?.paused && {
      tone: "warning",
      icon: "clock",
      text: `The ${inEvent ? "event" : "delve"} is paused.`,
      actions: inEvent ? [] : [{ label: "Unpause…", command: "powers" }],
    },
];

/** @param {State} from */
export const standingNotice = (from) => SOURCES.map((source) => source(from)).find(Boolean) || null;

/** @param {State} state */
export const isDown = ({ panels }) => panels.status?.peril?.kind === "downed";

/**
 * A lasting note has the place while nothing graver needs it.
 * @type {(state: State, graveOnly?: boolean) => Notice | null}
 */
function lastingNotice({ lasting: all, stage, tab }, graveOnly) {
  // The ending shows the rank itself.
  const isEnding = stage.shows === "ending" && tab === "stage";
  const lasting = all.filter((each) => !isEnding || each.lasting?.kind !== "rank");
  // A friend's latest word comes first, as they are waiting for an answer.
  const note =
    (!graveOnly && lasting.findLast(sender)) || (lasting.find((each) => !isNudge(each)) ?? lasting[0]);
  const isGrave = note?.lasting?.kind === "diverted";
  if (!note || (graveOnly && !isGrave)) return null;
  return {
    tone: isGrave ? "warning" : "hint",
    icon: "way",
    text: note.lines[0].text,
    quote: note.lines[0].quote,
    actions: note.choices,
    dismiss: () => update({ lasting: all.filter((each) => each !== note) }),
  };
}

/** @param {{ graveOnly?: boolean }} props */
export function StandingNotice({ graveOnly }) {
  const notice = standingNotice(state) ?? lastingNotice(state, graveOnly);
  if (!notice) return null;
  const { tone, icon, text, quote, actions, until, dismiss } = notice;
  return html`<section class="notice ${tone}" aria-label="Notice">
    <${Icon} name=${icon} />
    <p role="alert">${text}${quote && html` <q><bdi>${quote}</bdi></q>`}</p>
    ${until && html`<${Countdown} until=${until} />`}
    <${Choices} choices=${actions} kind="small" />
    ${dismiss && html`<button type="button" class="button square quiet" aria-label="Dismiss" onClick=${dismiss}><${Icon} name="close" /></button>`}
  </section>`;
}
