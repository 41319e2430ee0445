// How players get in.
/** @import { Invitation } from "events" */
import { html } from "../html.js";

/** @param {Invitation} invitation Where the server knows no address of its own, this page's will do. */
export const joinLink = ({ code, link }) =>
  link ?? new URL(`./?join=${encodeURIComponent(code)}`, location.href).href;

/** @param {string} key */
export const boardUrl = (key) => `event/board/${encodeURIComponent(key)}`;

/** @param {{ boardKey: string, invitation: Invitation }} props */
export const QrCode = ({ boardKey, invitation }) =>
  invitation.link &&
  html`<img class="qr" src="${boardUrl(boardKey)}/qr.svg" alt="QR code of the link to join" />`;
