// The replay's place in time, and the controls that move it.
/** @import { ReplayView } from "events" */
import { clockTime } from "../../clock-time.js";
import { html, useEffect, useState } from "../../html.js";

const TICK_MS = 100;
const SPEEDS = [1, 5, 20, 60];

/**
 * @param {object} props
 * @param {ReplayView} props.replay
 * @param {number | null} props.at in milliseconds, or null to follow the end
 * @param {(to: number | null | ((from: number | null) => number | null)) => void} props.seek
 * @param {boolean} props.isLive whether the team is still playing
 */
export function Timeline({ replay: { millis, moments }, at, seek, isLive }) {
  const [wantsPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(SPEEDS[2]);
  const isPlaying = wantsPlay && at !== null;
  useEffect(() => {
    if (!isPlaying) return undefined;
    const step = speed * TICK_MS;
    const playing = setInterval(
      () => seek((from) => (from === null || from + step >= millis ? null : from + step)),
      TICK_MS,
    );
    return () => clearInterval(playing);
  }, [isPlaying, speed, millis]);

  /** @param {number | null} to */
  function jump(to) {
    setPlaying(false);
    seek(to);
  }
  function toggle() {
    setPlaying(!isPlaying);
    if (at === null || at >= millis) seek(0);
  }

  const [now, last] = [Math.min(at ?? millis, millis), Math.ceil(millis / 1000)];
  const solves = moments.filter(({ kind }) => kind === "solved").map((moment) => moment.millis);
  return html`<div class="timeline">
    <div class="track">
      <div class="solves" aria-hidden="true">${solves.map((time) => html`<i style=${{ left: `${(100 * time) / Math.max(1, last * 1000)}%` }} />`)}</div>
      <input type="range" aria-label="Timeline" min="0" max=${last} value=${now === millis ? last : Math.floor(now / 1000)}
        aria-valuetext="${clockTime(now / 1000)} of ${clockTime(millis / 1000)}" onPointerDown=${() => jump(now)}
        onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) => jump(currentTarget.valueAsNumber * 1000)} />
    </div>
    <div class="choices">
      <button type="button" class="button primary play" onClick=${toggle}>${isPlaying ? "Pause" : "Play"}<span class="unseen"> the replay</span></button>
      <button type="button" class="button" aria-label="Previous solve" onClick=${() => jump(solves.findLast((time) => time < now) ?? 0)}>‹ ✓</button>
      <button type="button" class="button" aria-label="Next solve" onClick=${() => jump(solves.find((time) => time > now) ?? null)}>✓ ›</button>
      <div class="segments" role="group" aria-label="Speed">
        ${SPEEDS.map((each) => html`<button type="button" aria-pressed=${each === speed} onClick=${() => setSpeed(each)}>${each}×</button>`)}
      </div>
      <p class="position"><b>${clockTime(now / 1000)}</b> / ${clockTime(millis / 1000)}</p>
      <button type="button" class="button play" aria-pressed=${at === null} onClick=${() => jump(at === null ? now : null)}>${isLive ? "Live" : "The end"}</button>
    </div>
  </div>`;
}
