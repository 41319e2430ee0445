/** @import { FrameOf } from "client" */
import { Icon } from "../art/icons.js";
import { html, useState } from "../html.js";
import { isPlain } from "../look/look.js";
import { invitation } from "../session/address.js";
import { enterAsGuest, send } from "../session/session.js";
import { state } from "../session/state.js";
import { ownGuests } from "../session/storage.js";
import { VERBATIM, submitted } from "../ui/forms.js";

/** The ways in, by the command that each sends. */
const WAYS = {
  guest: { tab: "Guest", action: "Enter the hold" },
  connect: { tab: "Sign in", action: "Return to the hold" },
  create: { tab: "New account", action: "Create and enter" },
};

/** Any others come back by their names. */
const GUESTS_OFFERED = 3;

/** @param {{ welcome: FrameOf<"welcome"> }} props */
export function Login({ welcome }) {
  const offered = { guest: welcome.guests, connect: true, create: welcome.registration };
  const ways = /** @type {(keyof typeof WAYS)[]} */ (Object.keys(WAYS)).filter((each) => offered[each]);
  const [way, setWay] = useState(ways[0]);
  const enter = submitted(({ name, password, build = "" }) => {
    if (state.pending > 0) return;
    if (way === "guest") enterAsGuest(name.trim(), build);
    else send([way, name.trim(), password, build].filter(Boolean).join(" "));
  });

  return html`<form onSubmit=${enter}>
    ${invitation() && html`<p class="invited">You have an invitation. If it is still open, you will arrive among your friends.</p>`}
    ${
      welcome.guests &&
      ownGuests()
        .slice(0, GUESTS_OFFERED)
        .map(
          ({ name }) =>
            html`<button type="button" class="button" onClick=${() => enterAsGuest(name, "")}>Play as ${name}</button>`,
        )
    }
    <div class="segments" role="group" aria-label="How to come in">
      ${ways.map((each) => html`<button type="button" aria-pressed=${each === way} onClick=${() => setWay(each)}>${WAYS[each].tab}</button>`)}
    </div>
    <label class="field">Name
      <input name="name" required pattern="\\s*\\S+\\s*" title="2 to 20 letters or digits, with no spaces"
        placeholder="2 to 20 letters or digits" enterkeyhint="go" ...${VERBATIM} autocomplete="username" />
    </label>
    ${
      way !== "guest" &&
      html`<label class="field">Password
        <input name="password" type="password" required ...${way === "create" && { pattern: "\\S+", title: "With no spaces" }}
          autocomplete=${way === "create" ? "new-password" : "current-password"} />
      </label>`
    }
    ${way !== "connect" && !isPlain() && html`<${Builds} builds=${welcome.builds} />`}
    <button class="button primary">${isPlain() ? "Come in" : WAYS[way].action}</button>
  </form>`;
}

/** @param {{ builds: [string, string][] }} props */
function Builds({ builds }) {
  const [chosen, setChosen] = useState(0);
  return html`<fieldset class="builds">
    <legend>Build</legend>
    ${builds.map(
      ([name, summary], index) => html`<label>
        <input type="radio" name="build" value=${name} checked=${index === chosen} onChange=${() => setChosen(index)} />
        <${Icon} name=${name} />${name}<span class="unseen">, ${summary}</span>
      </label>`,
    )}
    <p aria-hidden="true"><b>${builds[chosen][0]}</b>, ${builds[chosen][1]}.</p>
  </fieldset>`;
}
