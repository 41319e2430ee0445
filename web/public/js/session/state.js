// The page's one store.
/** @import { State } from "client" */
import { useLayoutEffect, useState } from "../html.js";
import { recall } from "./storage.js";

/**
 * What belongs to one character's session.
 * @satisfies {Partial<State>}
 */
export const SIGNED_OUT = {
  player: null,
  owesPassword: false,
  delve: null,
  unused: [],
  inEvent: false,
  question: null,
  log: [],
  replyFrom: 0,
  dockFrom: { log: 0, talk: 0 },
  talk: [],
  heard: null,
  lasting: [],
  rank: null,
  audience: { channel: "party", to: "" },
  history: [],
  drafts: {},
  panels: {},
  served: {},
  stage: { shows: "room" },
  tab: "stage",
  side: "map",
  sheet: null,
  perilEnds: null,
  recoveries: {},
  won: null,
  bounce: null,
  watch: null,
  sought: "",
};

/** @type {State} */
export let state = {
  ...SIGNED_OUT,
  link: "connecting",
  parting: null,
  trouble: null,
  welcome: null,
  prompt: null,
  asked: false,
  pending: 0,
  means: null,
  notices: [],
  puzzlesAt: 0,
  preferences: { theme: "auto", sound: true, ...recall("localStorage", "preferences") },
};

/** @type {(next: State) => void} */
let redraw = () => {};

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  redraw(state);
}

/** Redraws the root component, and so the page, after each update. */
export function useStore() {
  const [, setSeen] = useState(state);
  useLayoutEffect(() => {
    redraw = setSeen;
  }, []);
}
