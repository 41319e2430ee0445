// The client's own types. What the server sends is in protocol.d.ts, which is generated.
import type * as wire from "protocol";

export type Frame = wire.ServerFrame;

export type FrameOf<Type> = Extract<Frame, { type: Type }>;

/** What the log holds: frames, and the player's own commands. */
export type Logged = Frame | { type: "echo"; text: string };

export interface Entry {
  id: number;
  frame: Logged;
}

export type Panels = { [P in wire.Panel as P["name"]]?: P["state"] };

/** What fills the main panel. */
export type Stage =
  | { shows: "room" }
  | { shows: "puzzle"; id: string; approaches?: boolean }
  | { shows: "ladder"; ladder: wire.LadderView }
  | { shows: "ending"; ending: wire.EndingView };

/** The part of the page that a narrow screen shows. */
export type Tab = "stage" | "log" | "map" | "pack" | "journal";

export interface Preferences {
  theme: "auto" | "dark" | "light";
  sound: boolean;
}

export interface State {
  /** `resuming` lasts from sending a token until it is accepted or refused. */
  link: "connecting" | "resuming" | "open" | "ended";
  farewell: wire.Farewell | null;
  welcome: FrameOf<"welcome"> | null;
  player: { name: string; guest: boolean; commands: string[] } | null;
  prompt: wire.Prompt | null;
  /** Whether this connection has had a prompt; `prompt` may be from the one before. */
  asked: boolean;
  /** Commands sent and not yet answered by a prompt. */
  pending: number;
  /** What the server has said since the last command, for screens that have no log. */
  notices: wire.Line[];
  log: Entry[];
  panels: Panels;
  /** When the puzzles were last updated, for counting timers down. */
  puzzlesAt: number;
  stage: Stage;
  tab: Tab;

  bounce: { puzzle: string; cells: string[] } | null;
  preferences: Preferences;
}

/** What each mechanism's control is given. */
export interface BoardProps<View> {
  board: View;
  puzzle: wire.PuzzleView;
  /** Sends a move, aimed at this puzzle, and says whether it left. */
  move: (command: string) => boolean;
}
