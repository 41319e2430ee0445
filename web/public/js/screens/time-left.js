// The dungeon's countdown, in the header. A screen reader is left to the game's own warnings.
/** @import { Countdown, StatusView } from "protocol" */
import { Icon } from "../art/icons.js";
import { clockTime } from "../clock-time.js";
import { classes, html, useMemo, useRef } from "../html.js";
import { state } from "../session/state.js";
import { useTicking } from "../ui/countdown.js";

const URGENT_SECONDS = 300;

/** @param {{ status: StatusView, countdown: Countdown }} props */
export function TimeLeft({ status, countdown }) {
  const { secondsLeft } = countdown;
  const running = countdown.running && state.link === "open";
  useTicking();
  const clock = useRef({ seconds: secondsLeft, since: 0, running: false }).current;
  const counted = () => clock.seconds - (clock.running ? (Date.now() - clock.since) / 1000 : 0);
  useMemo(() => Object.assign(clock, { seconds: counted(), since: Date.now(), running }), [running]);
  useMemo(() => {
    // The server counts in whole turns, so it may be up to one behind.
    const behind = secondsLeft - counted();
    const seconds = behind >= 0 && behind <= status.turnSeconds + 1 ? counted() : secondsLeft;
    Object.assign(clock, { seconds, since: Date.now(), running });
  }, [status]);

  const left = Math.ceil(counted());
  const [isOver, size] = [left < 0, Math.abs(left)];
  const isUrgent = running && !isOver && left <= URGENT_SECONDS;
  return html`<p class=${classes("time-left", isOver && "over", isUrgent && "urgent", !running && "stopped")} role="timer">
    <${Icon} name=${isUrgent ? "danger" : "clock"} />
    <span class=${isOver ? "word" : "unseen"}>${isOver ? "Overtime" : "Time left"}${" "}</span>
    <b>${isOver && "+"}${clockTime(size)}</b>
    ${!running && html`<span class="unseen">, stopped</span>`}
  </p>`;
}
