// Works a station of a crew game by tap.
import { expect } from "@playwright/test";

export const controls = (player) => player.stage.getByRole("group", { name: "Controls" });

export async function toStation(player) {
  const lesson = player.button("To my station");
  await expect(controls(player).or(lesson)).toBeVisible();
  if (await lesson.isVisible()) await player.press(lesson);
  await expect(controls(player)).toBeVisible();
}

/** Makes a move that the walkthrough gives as a command. */
export async function crewMove(player, verb, [first, second]) {
  const press = (name) => player.press(player.stage.getByRole("button", { name }));
  if (verb === "steer") return press(new RegExp(`^Steer ${first}`));
  if (verb === "vent") return press("Vent");
  if (verb === "unpin") {
    await press(new RegExp(`^Pin ${first},`));
    return press(`Pull pin ${first}`);
  }
  if (verb === "declare") {
    for (const [at, digit] of [...first].entries())
      await player.pick(player.stage.getByRole("combobox").nth(at), digit);
    return press("Declare");
  }
  for (let notch = 0; notch < Math.abs(second); notch++)
    await press(`Valve ${first}: one notch ${second > 0 ? "up" : "down"}`);
  return press(`Turn ${first} ${second}`);
}
