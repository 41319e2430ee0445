// Puts the plain theme and an author's accent on the whole page, for as long as this is drawn.
import { useLayoutEffect } from "../html.js";
import { readable } from "./contrast.js";

/** @param {{ plain: boolean, colour?: string | null }} props */
export function Dress({ plain, colour }) {
  useLayoutEffect(() => {
    wear(plain, colour);
    return () => wear(false);
  }, [plain, colour]);
  return null;
}

/** @type {(plain: boolean, colour?: string | null) => void} */
function wear(plain, colour) {
  const root = document.documentElement;
  root.toggleAttribute("data-plain", plain);
  root.style.setProperty("--brass", (colour && readable(colour)) ?? "");
  document.querySelector("link[rel=icon]")?.setAttribute("href", plain ? "icon-plain.svg" : "icon.svg");
}
