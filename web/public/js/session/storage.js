// What outlives a reload. Storage may be full or forbidden, and the game goes on without it.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} key Servers behind one host name keep apart by their paths. */
const scoped = (key) => `runehold:${new URL(".", location.href).pathname}:${key}`;

/** @type {(area: Area, key: string) => any} */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(scoped(key)) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(area: Area, key: string, value: unknown) => void} */
export function keep(area, key, value) {
  try {
    if (value === null) window[area].removeItem(scoped(key));
    else window[area].setItem(scoped(key), JSON.stringify(value));
  } catch {
    // Only the convenience is lost.
  }
}

/**
 * A tab's own token comes first, so that two tabs can play two characters.
 * @type {string | null}
 */
let token = recall("sessionStorage", "token") ?? recall("localStorage", "token");

export const savedToken = () => token;

/** @param {string | null} value */
export function saveToken(value) {
  const ours = recall("localStorage", "token") === token;
  if (value || ours) keep("localStorage", "token", value);
  keep("sessionStorage", "token", value);
  token = value;
}

/** @returns {import("client").OwnGuest[]} The token of each is the only way back to them. */
export const ownGuests = () => recall("localStorage", "guests") ?? [];

/** @param {import("client").OwnGuest} guest */
export const rememberGuest = (guest) =>
  keep("localStorage", "guests", [guest, ...ownGuests().filter(({ name }) => name !== guest.name)]);

/** Forgets the guest whom the saved token logs in, if there is one. */
export const forgetGuest = () =>
  keep(
    "localStorage",
    "guests",
    ownGuests().filter((guest) => guest.token !== token),
  );
