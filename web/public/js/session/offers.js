// Choices that hold for longer than their note is news, and when they cease to.
/** @import { State } from "client" */
/** @import { CompanionView } from "protocol" */

/**
 * An offer to follow someone goes once they are back, from the story too.
 * @type {(state: State, party: CompanionView[]) => Partial<State>}
 */
export function withReturners({ offer, log, panels }, party) {
  /** @type {(list: CompanionView[] | undefined, name: string) => boolean | undefined} */
  const isIn = (list, name) => list?.some((member) => member.name === name && member.online);
  /** @param {import("protocol").Note} note */
  const isOver = ({ offer: about }) =>
    about?.kind === "follow" && isIn(party, about.leader) && !isIn(panels.party, about.leader);
  if (!log.some(({ frame }) => frame.type === "note" && isOver(frame))) return {};
  return {
    offer: offer && isOver(offer) ? null : offer,
    log: log.filter(({ frame }) => !(frame.type === "note" && isOver(frame))),
  };
}

/**
 * Any other has been declined once the player does something else.
 * @type {(state: State) => Partial<State>}
 */
export const passedOver = ({ offer }) => (offer?.offer?.kind === "follow" ? {} : { offer: null });
