// An author's sound, beside its text. Only its button ever plays it.
/** @import { MediaView } from "protocol" */
import { Icon } from "../art/icons.js";
import { html, useRef, useState } from "../html.js";
import { withSpacing } from "../ui/spaced.js";
import { addressOf } from "./address.js";

/** @param {{ media: MediaView }} props */
export function Sound({ media }) {
  const audio = useRef(/** @type {HTMLAudioElement | null} */ (null));
  const [playing, setPlaying] = useState(false);
  const [failed, setFailed] = useState(false);

  function toggle() {
    const own = audio.current;
    for (const each of document.querySelectorAll("audio")) each.pause();
    if (playing || !own) return;
    setFailed(false);
    // From the start, and from the server again if it failed.
    own.load();
    // Stopping it before it has begun is no fault, and `onError` hears of any that is.
    own.play().catch(() => setPlaying(false));
  }

  return html`<button type="button" class="button" aria-label="${playing ? "Stop" : "Play"} the sound" onClick=${toggle}>
      <${Icon} name="noise" />${playing ? "Stop" : "Play"}
    </button>
    <p>${withSpacing(media.alt)} <small role="status">${failed && "It could not be played."}</small></p>
    <audio ref=${audio} src=${addressOf(media)} preload="none"
      onPlay=${() => setPlaying(true)} onPause=${() => setPlaying(false)} onError=${() => setFailed(true)} />`;
}
