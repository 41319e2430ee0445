// Carries out a walkthrough with the page's controls, never with its command line.
/** @import { Player } from "./player.js" */
import { expect } from "@playwright/test";
import { crewMove, toStation } from "./crew.js";

const DIRECTION = /^(north|south|east|west|(north|south)(east|west)|up|down)$/;
const MOST_REPEATS = 60;

/** @type {(player: Player, name: string) => import("@playwright/test").Locator} */
export const cell = (player, name) => player.stage.locator(`[data-cell="${name}"]`);

const deducing = (verb) => (player, text) => deduce(player, [verb, [text.split(" ")]]);

/**
 * For each verb, the boards that take it and how its control is worked.
 * @type {Record<string, [string[], (player: Player, text: string, board: any) => Promise<void>]>}
 */
const MOVES = {
  activate: [["Sequence"], (player, part) => player.press(player.button(part))],
  input: [["Combination"], dial],
  pattern: [["Pattern"], paint],
  answer: [["Riddle", "Logic"], answer],
  match: [["Logic"], match],
  arrange: [["Logic"], arrange],
  adjust: [["Gauges"], adjust],
  tap: [["Arrow"], (player, name) => player.press(cell(player, name))],
  twist: [["Spiral"], twist],
  swap: [["Jigsaw"], swap],
  spin: [["Grid"], deducing("spin")],
  stride: [["Grid"], deducing("stride")],
  tower: [["Grid"], deducing("tower")],
  lamp: [["Grid"], deducing("lamp")],
};

export async function dial(player, code) {
  for (const [index, symbol] of [...code].entries()) {
    await player.pick(player.stage.getByRole("combobox", { name: `Dial ${index + 1}`, exact: true }), symbol);
  }
  await player.press(player.button("Try this code"));
}

async function paint(player, text, { width, elements }) {
  const wanted = elements.every((element) => [...element].length === 1)
    ? [...text.replaceAll(" ", "")]
    : text.split(" ");
  for (const [index, element] of wanted.entries()) {
    const button = cell(player, "abcdefghijkl"[index % width] + (Math.floor(index / width) + 1));
    const steps = elements.indexOf(element) - elements.indexOf(await button.textContent());
    for (let left = (steps + elements.length) % elements.length; left > 0; left--) await player.press(button);
  }
  await player.press(player.button("Try this pattern"));
}

async function answer(player, text) {
  await player.write(player.stage.getByRole("textbox"), text);
  await player.press(player.button("Answer"));
}

async function match(player, text) {
  const [symbol, partner] = text.split(" = ");
  await player.pick(player.stage.getByLabel(`Partner of ${symbol}`, { exact: true }), partner);
  await player.press(player.button(/these pairs$/));
}

async function arrange(player, text) {
  for (const [place, item] of text.split(", ").entries()) {
    const from = (await player.stage.locator(".arrangement b").allTextContents()).indexOf(item);
    for (let at = from; at > place; at--) await player.press(player.button(`Move ${item} earlier`));
  }
  await player.press(player.button("Try this order"));
}

/** Splits `main valve -2` into its name and its number. */
const turning = (text) => [text.slice(0, text.lastIndexOf(" ")), Number(text.split(" ").at(-1))];

async function adjust(player, text) {
  const [valve, notches] = turning(text);
  const wheel = player.button(`Valve ${valve} ${notches > 0 ? "up" : "down"}`);
  for (let left = Math.abs(notches); left > 0; left--) await player.press(wheel);
}

async function twist(player, text) {
  const [ring, notches] = turning(text);
  await player.press(player.button(`Ring ${ring}`));
  const step = player.button(`A notch ${notches > 0 ? "clockwise" : "anticlockwise"}`);
  for (let left = Math.abs(notches); left > 0; left--) await player.press(step);
  await player.press(player.button(/^Twist/));
}

async function swap(player, text) {
  for (const name of text.split(" ")) await player.press(cell(player, name));
}

const TOOLS = { lamp: "Lamp", stride: "Step" };

/** Makes a move on a deduction board. Each order is a cell and its words. */
export async function deduce(player, [verb, orders]) {
  for (const [name, ...words] of orders) {
    if (verb === "spin") {
      await player.press(player.button("Turn"));
      const facing = new RegExp(`^${name}, ${words.join("-")}( |,|$)`);
      while (
        (await cell(player, name).count()) &&
        !facing.test(await cell(player, name).getAttribute("aria-label"))
      )
        await player.press(cell(player, name));
    } else if (
      await cell(player, name)
        .isEnabled({ timeout: 500 })
        .catch(() => false)
    ) {
      await player.press(
        player.stage.getByRole("button", {
          name: TOOLS[verb] ?? words[0] ?? /^(Mark |No lamp)/,
          exact: true,
        }),
      );
      await player.press(cell(player, name));
    }
  }
}

/** @param {Player} player */
async function backToRoom(player) {
  const back = player.button(/^Back to/);
  // A panel that is still being fetched has no way back yet.
  await expect(player.stage.getByText("Fetching…")).toHaveCount(0);
  while (await back.isVisible()) await player.press(back);
}

/** @type {(player: Player, name: string) => import("@playwright/test").Locator} */
export const thing = (player, name) =>
  player.stage.locator(".thing:not(.gone)").filter({ has: player.page.locator("b", { hasText: name }) });

/** @type {(player: Player, name: string) => Promise<void>} */
export async function open(player, name) {
  if ((await player.title.textContent()) === name) return;
  await backToRoom(player);
  await player.press(thing(player, name).getByRole("button").first());
  await expect(player.title).toHaveText(name);
  await expect(player.stage.getByText("Fetching the board")).toHaveCount(0);
}

const words = (text) => text.toLowerCase().split(/[^\p{L}\d]+/u);

/**
 * Finds the button, in the room or the pack, for an author's verb or for one thing used on another.
 * @returns {Promise<boolean>} whether there was one
 */
async function useThings(player, line) {
  const [verb, ...nouns] = words(line);
  const fits = (text) => words(text)[0] === verb && nouns.every((noun) => words(text).includes(noun));
  const places = { Here: player.panel("room").things, Pack: player.panel("inventory").partyPack };
  for (const [tab, things] of Object.entries(places)) {
    for (const { name, actions } of things) {
      for (const [index, { command, form }] of actions.entries()) {
        const option = form?.fields[0].options.find((it) =>
          fits(`${command} ${it.command} ${it.label} ${name}`),
        );
        if (!option && !fits(`${command} ${name}`)) continue;
        await player.tab(tab);
        const row = player.page
          .locator(".thing:visible")
          .filter({ has: player.page.getByText(name, { exact: true }) });
        await player.press(row.getByRole("button").nth(index));
        if (option) await player.press(player.button(option.label, player.sheet));
        await player.tab("Here");
        return true;
      }
    }
  }
  return false;
}

/** @type {(player: Player, text: string) => Promise<void>} */
export async function sayAloud(player, text) {
  await player.press(player.button("Say aloud"));
  await player.write(player.sheet.getByLabel("Words"), text);
  await player.press(player.button("Go ahead", player.sheet));
}

/** Talks to someone, and taps a topic. */
async function ask(player, line) {
  const [, person, topic] = line.match(/^ask (.+) about (.+)$/);
  const { skims, sheet } = player;
  player.skims = false;
  await player.press(thing(player, person).getByRole("button").first());
  await player.press(sheet.getByRole("group", { name: "Ask about" }).getByRole("button", { name: topic }));
  await player.press(player.button("Close", sheet));
  player.skims = skims;
}

/** Finds the button of the room that does what a command would. */
async function useRoom(player, line) {
  await backToRoom(player);
  const offered = player.panel("status").actions.find(({ command }) => command === line);
  if (offered) return player.press(player.button(offered.label));
  const [verb, ...target] = words(line);
  if (verb === "ask") return ask(player, line);
  if (verb === "say") return sayAloud(player, target.join(" "));
  for (const { name, kind, actions } of player.panel("room").things) {
    const index = actions.findIndex(({ command }) => words(command)[0].replace("read", "examine") === verb);
    const known = index < 0 ? [] : words(`${name} ${actions[index].command}`);
    if (index < 0 || !target.every((word) => known.includes(word))) continue;
    return player.press(
      kind === "detail" ? player.button(name) : thing(player, name).getByRole("button").nth(index),
    );
  }
  if (await useThings(player, line)) return undefined;
  throw new Error(`Nothing to tap for "${line}" in ${JSON.stringify(player.panel("room").things)}`);
}

/** Rolls an approach until its puzzle gives way. */
async function rollThrough(player, line) {
  const [verb, id] = line.split(" ");
  const current = () => player.panel("puzzles").find((puzzle) => puzzle.id === id);
  await open(player, current().name);
  if (current().board) await player.press(player.button("Other ways"));
  for (let rolls = 0; current().status !== "solved"; rolls++) {
    expect(rolls).toBeLessThan(MOST_REPEATS);
    const { name } = current().approaches.find(({ command }) => command.startsWith(verb));
    await player.press(player.stage.locator(".approach", { hasText: name }).locator("footer > .primary"));
  }
}

/** Musters a crew of one, and returns the puzzle's id. */
async function muster(player, target, onOpen) {
  const isMeant = ({ name }) => words(target).every((word) => words(name).includes(word));
  const { id, name } = player.panel("puzzles").find(isMeant);
  await open(player, name);
  await player.press(player.button("Join the crew"));
  await onOpen?.(name);
  return id;
}

async function playCrew(player, verb, text) {
  if (verb !== "begin") return crewMove(player, verb, text.split(" "));
  await player.press(player.button(/^Begin/));
  return toStation(player);
}

/**
 * @param {Player} player
 * @param {string[]} lines from `runehold walkthrough`
 * @param {(name: string) => Promise<void>} [onOpen] called as each mechanism is first shown
 */
export async function playThrough(player, lines, onOpen) {
  const seen = new Set();
  let crew;
  const isAtCrew = () => player.panel("puzzles").some(({ id, status }) => id === crew && status !== "solved");
  for (const [index, line] of lines.entries()) {
    const [, verb, text, aim] = line.match(/^(\S+) ?(.*?)(?: on ([\w-]+))?$/);
    if (verb === "#") continue;
    if (lines[index - 1]?.startsWith("# Repeat")) await rollThrough(player, line);
    else if (DIRECTION.test(line)) await go(player, line);
    else if (verb === "solve" && lines[index + 1] === "begin") crew = await muster(player, text, onOpen);
    else if (isAtCrew()) await playCrew(player, verb, text);
    else if (verb in MOVES) {
      const [kinds, work] = MOVES[verb];
      const fits = ({ id, status, board }) =>
        aim ? id === aim : status !== "solved" && kinds.includes(board?.kind);
      const { name, board } = player.panel("puzzles").find(fits);
      await open(player, name);
      if (!seen.has(name)) await onOpen?.(name);
      seen.add(name);
      await work(player, text, board);
    } else await useRoom(player, line);
  }
}

/** @type {(player: Player, direction: string) => Promise<void>} */
export async function go(player, direction) {
  const exit = player.stage
    .locator(".exits")
    .getByRole("button", { name: new RegExp(`^${direction} `, "i") });
  if (!(await exit.isVisible())) await backToRoom(player);
  await player.press(exit);
}
