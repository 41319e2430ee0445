// The time left, which counts on between polls.
/** @import { BoardView, Phase } from "events" */
import { clockTime } from "../clock-time.js";
import { classes, html, useEffect, useMemo, useRef, useState } from "../html.js";

const TICK_MS = 100;
/** A smaller difference from the server is the network's doing, and following it would make the seconds stutter. */
const DRIFT_MS = 700;
/** With no news for this long the server may be down, and its clock then stands still. */
const SILENCE_MS = 2000;
const URGENT_SECONDS = 300;

/** @type {Record<Phase, string>} */
const CAPTIONS = { lobby: "Not started", running: "Time left", paused: "Paused", over: "Over" };

/** @param {{ board: BoardView }} props */
export function Clock({ board }) {
  const { phase, millisLeft } = board;
  const [ends, heard] = [useRef(0), useRef(0)];
  useMemo(() => {
    heard.current = performance.now();
    const told = heard.current + millisLeft;
    if (phase !== "running" || Math.abs(told - ends.current) > DRIFT_MS) ends.current = told;
  }, [board]);

  const now = () => Math.min(performance.now(), heard.current + SILENCE_MS);
  const counted = () => Math.max(0, Math.ceil((ends.current - now()) / 1000));
  const [, redraw] = useState(0);
  useEffect(() => {
    const ticking = phase === "running" ? setInterval(() => redraw(counted()), TICK_MS) : 0;
    return () => clearInterval(ticking);
  }, [phase]);

  const left = phase === "running" ? counted() : Math.ceil(millisLeft / 1000);
  return html`<p class=${classes("event-clock", phase, phase === "running" && left <= URGENT_SECONDS && "urgent")} role="timer">
    <span>${CAPTIONS[phase]}</span>${" "}<b>${clockTime(phase === "over" ? 0 : left)}</b>
  </p>`;
}
