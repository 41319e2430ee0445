// The general grid, with a mechanism that the page has never heard of. It exists only in the Rust
// tests, which record its frames; here they stand in for those of a real puzzle.
import { readFileSync } from "node:fs";
import { audit } from "./support/audit.js";
import { PHONE, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { cell, open } from "./support/moves.js";

const STAND_IN = { id: "chimes", name: "Chimes" };

const [examined, ...moves] = readFileSync(new URL("frames/sums.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Answers each move with the next recorded frames, and returns the list of those sent. */
async function replay(page, changes = {}) {
  const [sent, [puzzle]] = [[], examined.frames];
  await page.routeWebSocket(/\/ws$/, (client) => {
    const server = client.connectToServer();
    client.onMessage((message) => {
      const [, move] = JSON.parse(message).text?.match(`^(.*) on ${STAND_IN.id}$`) ?? [];
      if (!move) return server.send(message);
      for (const frame of moves[sent.push(move) - 1].frames)
        client.send(JSON.stringify({ ...frame, puzzle: STAND_IN.id }));
      // The server still owes the page a prompt.
      server.send(JSON.stringify({ type: "command", text: "wait" }));
    });
    server.onMessage((message) => {
      const isPuzzle = JSON.parse(message).type === "puzzle";
      client.send(
        isPuzzle
          ? JSON.stringify({ ...puzzle, ...STAND_IN, board: { ...puzzle.board, ...changes } })
          : message,
      );
    });
  });
  return sent;
}

test("a grid that the page does not know is drawn, and tapped with each tool", async ({ world }) => {
  await world.start();
  const ada = await world.visitor(PHONE);
  const sent = await replay(ada.page);
  await ada.page.goto("./");
  await ada.enter("Ada", "Scholar");
  await open(ada, STAND_IN.name);
  const use = async (tool, ...cells) => {
    await ada.press(ada.button(tool));
    for (const name of cells) await ada.press(cell(ada, name));
  };

  await expect(ada.stage).toContainText("Give each row and column its sum.");
  await expect(cell(ada, "a1")).toHaveAccessibleName(/^a1, \d, fixed$/);
  await expect(cell(ada, "a1")).toBeDisabled();
  await expect(ada.stage.getByRole("img", { name: /clue: sum \d/ })).toHaveCount(6);

  await use("Jot 1", "a2");
  await use("Jot 3", "a2");
  await expect(cell(ada, "a2")).toHaveAccessibleName("a2, empty, marked 1 3");
  await use("Chalk 1", "b1");
  await use("Swap", "c2", "c2", "b1");
  await expect(cell(ada, "b1")).toHaveAttribute("aria-pressed", "true");
  await ada.press(cell(ada, "a3"));
  await expect(cell(ada, "a3")).toHaveAccessibleName("a3, 1");
  await use("Chalk 3", "b1", "c1");
  await expect(cell(ada, "c1")).toHaveAccessibleName("c1, 3, breaks a rule");
  await expect(ada.stage.locator(".grid-notes")).toContainText("Row 1 misses its sum.");
  await audit(ada.page, "general grid");

  // A broken cell has a command of its own, which rubs it out.
  await ada.press(cell(ada, "c1"));
  await ada.press(ada.button("Clear"));
  for (const { command } of moves.slice(sent.length)) {
    const [, name, digit] = command.split(" ");
    await use(`Chalk ${digit}`, name);
  }
  expect(sent).toEqual(moves.map(({ command }) => command));
  await expect(ada.stage).toContainText("6 of 6 sums met");
});

test("a grid of nine by nine fits a small phone, and a half-made move outlasts a look elsewhere", async ({
  world,
}) => {
  await world.start();
  const ada = await world.visitor(SMALL_PHONE);
  const blank = examined.frames[0].board.faces.findIndex(({ tap }) => tap === "tool");
  await replay(ada.page, { width: 9, height: 9, cells: Array(81).fill(blank), clues: [] });
  await ada.page.goto("./");
  await ada.enter("Ada", "Scholar");
  await open(ada, STAND_IN.name);
  await ada.press(ada.button("Swap"));
  await ada.press(cell(ada, "i9"));
  await audit(ada.page, "large grid");
  await ada.press(ada.button(/^Back to/));
  await open(ada, STAND_IN.name);
  await expect(cell(ada, "i9")).toHaveAttribute("aria-pressed", "true");
});

test("a move in the game's text is an example, which a tap does not send", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  ada.skims = false;
  await ada.type("help twist");
  await expect(ada.page.getByText("twist 2 +3", { exact: true }).first()).toBeAttached();
  for (const example of await ada.page.locator("button", { hasText: "twist 2 +3" }).all())
    await example.dispatchEvent("click");
  await ada.answered();
  expect(ada.commands.at(-1)).toBe("help twist");
});
