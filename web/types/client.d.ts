// The client's own types. What the server sends is in protocol.d.ts, which is generated.
import type * as wire from "protocol";

export type Frame = wire.ServerFrame;

export type FrameOf<Type> = Extract<Frame, { type: Type }>;

/** What the story and the chat hold: frames, and the commands that the player typed. */
export type Logged = Frame | { type: "echo"; text: string };

export interface Entry {
  id: number;
  frame: Logged;
  /** How the command that it answers was given; null for news. */
  answers: Means | null;
  unread: boolean;
  /** For talk that is told again: when it was said, by `Date.now()`. */
  when?: number;
}

/** The two running lists: the story, and the chat. */
export type FeedName = "log" | "talk";

/**
 * How a command was given, which decides where its reply shows. A `tap` may open a sheet; nothing
 * covers the board after a `move`; `typing` is answered in the story; the reply to a `cancel` is dropped.
 */
export type Means = "tap" | "move" | "typing" | "chat" | "cancel";

/** What lies over the play screen. */
export type Sheet =
  | { shows: "entries"; entries: Entry[] }
  | { shows: "frame"; frame: FrameOf<"postcard" | "listing" | "score" | "invitation" | "carry"> }
  | { shows: "form"; choice: wire.Choice; form: wire.Form }
  | { shows: "menu"; page: "main" | "account" }
  | { shows: "help" }
  | { shows: "picture"; media: wire.MediaView; over: Sheet | null }
  | { shows: "amount"; verb: "take" | "drop" | "give"; thing: wire.ThingView };

/** Something that stays on show for as long as it is so. */
export interface Notice {
  tone: "bad" | "warning" | "hint";
  icon: string;
  text: string;
  /** Someone's own words, which follow the text. */
  quote?: string | null;
  actions: wire.Choice[];
  /** When its time runs out, by `Date.now()`. */
  until?: number | null;
  /** Puts it away, if the player may. */
  dismiss?: () => void;
}

/** Whom the chat's field speaks to. `to` is for `tell`. */
export interface Audience {
  channel: "say" | "party" | "tell";
  to: string;
}

export type Panels = { [P in wire.Panel as P["name"]]?: P["state"] };

/** What fills the main panel. */
export type Stage =
  | { shows: "room" }
  | { shows: "puzzle"; id: string; approaches?: boolean }
  | { shows: "watch" }
  | { shows: "timeUp"; note: wire.Note }
  | { shows: "ladder"; ladder: wire.LadderView }
  | { shows: "ending"; ending: wire.EndingView };

/** The part of the page that a narrow screen shows. */
export type Tab = "stage" | SideTab | FeedName;

export type SideTab = "map" | "pack" | "journal";

/** A guest who belongs to this browser. */
export interface OwnGuest {
  name: string;
  token: string;
}

export interface Preferences {
  theme: "auto" | "dark" | "light";
  sound: boolean;
}

export interface State {
  /** `resuming` lasts from sending a token until it is accepted or refused. */
  link: "connecting" | "resuming" | "open" | "ended";
  /** Why the server ended the connection, if the page is not to come back by itself. */
  parting: FrameOf<"farewell"> | null;
  /** Why the socket will not open, once that is known. */
  trouble: string | null;
  welcome: FrameOf<"welcome"> | null;
  player: { name: string; guest: boolean; bound: boolean; commands: string[] } | null;
  /** The token is good, but waits for a server password that this browser has not given. */
  owesPassword: boolean;
  /** The id of the delve that the player is in. */
  delve: string | null;
  /** Commands that its theme has no use for. */
  unused: string[];
  /** Whether it is an event's lobby, or a team's delve. */
  inEvent: boolean;
  prompt: wire.Prompt | null;
  /** Whether this connection has had a prompt; `prompt` may be from the one before. */
  asked: boolean;
  /** Commands sent and not yet answered by a prompt. */
  pending: number;
  /** How those commands were given. */
  means: Means | null;
  /** The id of the first entry that came after the latest command. */
  replyFrom: number;
  /** The id of each feed's first entry that is not old news of another delve. */
  dockFrom: Record<FeedName, number>;
  /** What the server asks in the middle of play. It has `lapsed` once its connection is gone. */
  question: { prompt: wire.Prompt; lapsed: boolean } | null;
  /** What the server has said since the last command, for screens that have no log. */
  notices: wire.Line[];
  log: Entry[];
  talk: Entry[];
  /** The server's time of the latest talk that the page holds, or of logging in. */
  heard: number | null;
  /** Notes that are still to be kept in sight, oldest first. */
  lasting: (wire.Note & { carried?: boolean })[];
  /** How this delve stands in its table, once it is complete. */
  rank: wire.Note | null;
  audience: Audience;
  /** Commands typed, latest first. */
  history: string[];
  /** Unsent work, by what it is for. */
  drafts: Record<string, unknown>;
  panels: Panels;
  /** Each panel as the server last sent it, which is what its patches apply to. */
  served: Panels;
  /** When the puzzles were last updated, for counting timers down. */
  puzzlesAt: number;
  /** When the map's patrols were last updated. */
  patrolsAt?: number;
  /** When the time of `status.peril` runs out. */
  perilEnds: number | null;
  /** When each failed puzzle recovers, by its id. */
  recoveries: Record<string, number | null>;
  /** The trial just won, which the server has forgotten and the page still shows. */
  won: { stars: number | null; summary: string; next: wire.Choice[] } | null;
  stage: Stage;
  tab: Tab;
  /** What a wide screen shows beside the main panel. */
  side: SideTab;
  sheet: Sheet | null;
  bounce: { puzzle: string; cells: string[] } | null;
  /** The latest of a friend's puzzle. */
  watch: wire.WatchView | null;
  /** What the journal is being searched for. */
  sought: string;
  preferences: Preferences;
}

/** What each mechanism's control is given. */
export interface BoardProps<View> {
  board: View;
  puzzle: wire.PuzzleView;
  /** Sends a move, aimed at this puzzle, and says whether it left. */
  move: (command: string) => boolean;
}
