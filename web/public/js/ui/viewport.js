/** Below this height a keyboard is up, and only what is being talked about stays on show. */
const CRAMPED = 440;

/** Keeps the page within what the on-screen keyboard leaves, where the browser does not do so itself. */
export function fitViewport() {
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () => {
    if (viewport.scale > 1.01) return;
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    document.documentElement.classList.toggle("cramped", viewport.height < CRAMPED);
    scrollTo(0, 0);
  });
}
