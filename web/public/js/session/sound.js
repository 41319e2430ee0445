// A few soft sounds, made on the spot.
/** @import { Cue } from "protocol" */

/** @type {Partial<Record<Cue, { wave: OscillatorType, pitches: number[], gap: number, ring: number }>>} */
const TUNES = {
  blocked: { wave: "triangle", pitches: [147, 110], gap: 0.06, ring: 0.14 },
  puzzleSolved: { wave: "sine", pitches: [294, 440, 587, 880], gap: 0.11, ring: 0.9 },
  solutionRevealed: { wave: "sine", pitches: [587, 784], gap: 0.1, ring: 0.5 },
  puzzleFumbled: { wave: "triangle", pitches: [196, 165, 123], gap: 0.1, ring: 0.3 },
  alert: { wave: "triangle", pitches: [220, 233, 220, 233], gap: 0.16, ring: 0.3 },
  hurt: { wave: "triangle", pitches: [98], gap: 0, ring: 0.25 },
};
const VOLUME = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {Cue} cue */
export function play(cue) {
  const tune = TUNES[cue];
  // Browsers refuse sound until the page has been touched.
  if (!tune || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of tune.pitches.entries()) {
    const start = audio.currentTime + index * tune.gap;
    const voice = new OscillatorNode(audio, { type: tune.wave, frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.012);
    level.gain.exponentialRampToValueAtTime(0.0001, start + tune.ring);
    voice.connect(level).connect(audio.destination);
    voice.start(start);
    voice.stop(start + tune.ring);
  }
}
