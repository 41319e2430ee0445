/** For inputs that a phone must leave as typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: false,
  // As a property `autocorrect` is a boolean in some browsers and missing in others.
  ref: (/** @type {HTMLElement | null} */ input) => input?.setAttribute("autocorrect", "off"),
};

/**
 * A submit handler that is given the form's fields by name.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => void} handle
 * @returns {(event: SubmitEvent & { currentTarget: HTMLFormElement }) => void}
 */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
  handle(Object.fromEntries(fields), event.currentTarget);
};

/**
 * Gives a field the focus once the page has been drawn with it on show.
 * @type {(selector: string, prepare?: (input: HTMLInputElement) => void) => void}
 */
export function focusField(selector, prepare) {
  queueMicrotask(() => {
    const input = document.querySelector(selector);
    if (!(input instanceof HTMLInputElement)) return;
    input.focus();
    prepare?.(input);
  });
}
