// Pictures and sounds. Each has its place before anything is fetched, so nothing moves when it comes.
/** @import { MediaView } from "protocol" */
import { html } from "../html.js";
import { later, styled } from "../ui/later.js";

const PARTS = {
  image: later(async () => (await styled("css/media.css", import("./picture.js"))).Picture, true),
  sound: later(async () => (await styled("css/media.css", import("./sound.js"))).Sound, true),
};

/** @param {{ media?: MediaView[], only?: MediaView["kind"] }} props */
export const Media = ({ media = [], only }) =>
  media.map(
    (it) =>
      it.kind === (only ?? it.kind) &&
      html`<div key=${it.url} class="media ${it.kind}"><${PARTS[it.kind]} media=${it} /></div>`,
  );

/** @param {{ media?: MediaView[] }} view */
export const pictureOf = ({ media }) => media?.find(({ kind }) => kind === "image");

/** @param {{ media?: MediaView[] }} view */
export const inWords = ({ media = [] }) =>
  media.map(({ kind, alt }) => ` ${kind === "image" ? "Picture" : "Sound"}: ${alt}`).join("");
