// Generated from the Rust types. To rewrite it: UPDATE=1 cargo test --lib typescript

export type ApproachView = {
/**
 * What to type in the menu.
 */
number: number, name: string, description: string,
/**
 * What `examine` notices about it.
 */
observation: string, archetype: Archetype, attribute: Attribute, dice: number,
/**
 * The effective DC.
 */
dc: number, baseDc: number, penalty: number, bonus: number,
/**
 * The chance that this try succeeds from where it stands, as a whole percentage.
 */
chance: number,
/**
 * Successes banked, or hit points worn down.
 */
progress: number,
/**
 * What `progress` must reach.
 */
target: number, rollsLeft: number | null, minutes: number,
/**
 * 0 to 10.
 */
noise: number,
/**
 * "silent" to "very loud".
 */
loudness: string, risk: string | null,
/**
 * What it needs or uses up: "Copper Wire x1".
 */
needs: Array<string>, specialist: Specialisation | null,
/**
 * What success does, when that is not simply to solve it.
 */
result: string | null,
/**
 * Why the viewer cannot try it now.
 */
unavailable: string | null,
/**
 * Tries it without the menu: `force gate`.
 */
command: string,
/**
 * Those who are assisting the viewer.
 */
helpers: Array<string>,
/**
 * One for each friend here whom the viewer could assist instead.
 */
assists: Array<Choice>,
/**
 * The viewer is rolling it to its end, which `back` stops.
 */
persisting: boolean, };

export type Archetype = "Force" | "Finesse" | "Intellect" | "Endurance" | "Bypass" | "Destruction" | "JuryRig";

export type ArrowView = {
/**
 * One character a cell: `<`, `>`, `^`, `v`, or `.` once it is clear.
 */
rows: Array<string>,
/**
 * Arrows cleared, of `total`.
 */
done: number, total: number,
/**
 * Taps, bounces included.
 */
moves: number,
/**
 * Stretched behind the grid, and covered wherever an arrow remains.
 */
mural: Mural,
/**
 * The rows of the mural with nothing covered, for showing behind see-through tiles.
 */
picture: Array<string>,
/**
 * The same board, as the general grid shows it.
 */
grid: GridView, };

export type Asks = "serverPassword" | "name" | "password" | "choice" | "answer" | "command";

/**
 * Shown as `[Attempts: 2/3 remaining]`.
 */
export type Attempts = { left: number, most: number, };

export type Attribute = "MIGHT" | "FINESSE" | "WITS" | "WILL" | "STURDINESS";

export type Band = "calm" | "suspicious" | "alerted" | "alarmed";

export type Biome = "Roots" | "Muspelheim" | "Niflheim" | "Alfheim" | "Jötunheim";

/**
 * Any mechanism as players see it.
 */
export type Board = { "kind": "Sequence" } & SequenceView | { "kind": "Combination" } & CombinationView | { "kind": "Pattern" } & PatternView | { "kind": "Riddle" } & RiddleView | { "kind": "Logic" } & LogicView | { "kind": "Gauges" } & GaugesView | { "kind": "Arrow" } & ArrowView | { "kind": "Spiral" } & SpiralView | { "kind": "Jigsaw" } & JigsawView | { "kind": "Pilot" } & CrewView<PilotStation> | { "kind": "Manual" } & CrewView<ManualStation> | { "kind": "Oracles" } & CrewView<OraclesStation> | { "kind": "CrewGauges" } & CrewView<BoilerStation> | { "kind": "Grid" } & GridView;

export type BoardUpdate = {
/**
 * The `id` of its puzzle.
 */
puzzle: string, board: Board,
/**
 * Arrows that this move bounced, as cells such as `b3`.
 */
bounced: Array<string>, };

export type BoilerGauge = { name: string, reading: number,
/**
 * Absent while its mark is out of sight.
 */
target: number | null,
/**
 * Whether it reads below its mark.
 */
low: boolean,
/**
 * The latest turn of each valve that has moved it.
 */
seen: Array<BoilerTurn>, };

export type BoilerStation = { gauges: Array<BoilerGauge>,
/**
 * Every valve, since every turn is heard.
 */
valves: Array<BoilerValve>,
/**
 * A valve turns this far each way from 0.
 */
travel: number,
/**
 * A turn beyond these costs an attempt.
 */
turnsLeft: number, };

export type BoilerTurn = { valve: string, notches: number, change: number, };

export type BoilerValve = { name: string, setting: number, own: boolean, };

export type Build = "Warrior" | "Duelist" | "Scholar" | "Mystic" | "Ranger" | "Tank";

export type Category = "Mechanical" | "Environmental" | "Logic" | "Combination" | "Ritual" | "Hardware Malfunction" | "Security" | "Obstruction";

export type Channel = "say" | "emote" | "party" | "tell" | "announce";

export type Chat = { channel: Channel, speaker: string,
/**
 * Whether the viewer is the speaker.
 */
own: boolean,
/**
 * Who a `tell` is for.
 */
to: string | null, words: string,
/**
 * When it was said, in Unix milliseconds by the server's clock.
 */
at: number,
/**
 * How many seconds ago that was, if it is being told again. The viewer may have seen it.
 */
ago?: number, };

export type Choice = { label: string,
/**
 * Sent as it stands; one that ends in a space wants more typed.
 */
command: string,
/**
 * To be shown first. Its fields are added to the command, in order.
 */
form?: Form, };

/**
 * What a client sends. A text frame that is no JSON object counts as typed lines.
 */
export type ClientFrame = { "type": "command", text: string, } | { "type": "hello",
/**
 * Send standing state as `panel` frames from now on.
 */
panels?: boolean,
/**
 * Once a panel has been sent whole, send its changes as `patch` frames.
 */
patches?: boolean,
/**
 * Write `text` for a screen reader, unless the player has set otherwise.
 */
reader?: boolean, } | { "type": "resume", token: string,
/**
 * The `at` of the latest `chat` that the client holds. Later talk is sent again.
 */
heard?: number, } | { "type": "guest", name: string, build: string, } | { "type": "invited", code: string, } | { "type": "ping" };

export type Clue = {
/**
 * What it was written on.
 */
source: string,
/**
 * Empty for what was told everywhere at once.
 */
room: string, words: string,
/**
 * It bears on something unsolved, or was read lately.
 */
current: boolean,
/**
 * It is a part of the story that its author has named.
 */
scene: boolean,
/**
 * `show HANDLE to NAME` passes it on. Empty for what was told and not read.
 */
handle: string,
/**
 * Its picture and its sound.
 */
media?: Array<MediaView>, };

export type CombinationView = {
/**
 * How many dials.
 */
length: number,
/**
 * What each dial offers.
 */
symbols: Array<string>, caseSensitive: boolean,
/**
 * Whether wrong codes get feedback.
 */
feedback: boolean, separator: string | null, };

export type CompanionView = { name: string, build: Build, room: string, hp: number, maxHp: number,
/**
 * False while their seat is held.
 */
online: boolean, you: boolean, downed: boolean,
/**
 * They have said that they are not at the keyboard.
 */
afk: boolean,
/**
 * What the viewer can do for them.
 */
actions: Array<Choice>, };

/**
 * Frames about the connection itself.
 */
export type Control = { "type": "prompt" } & Prompt | { "type": "farewell", reason: Farewell, cause: Parting,
/**
 * The cause as a sentence, which the note before also has.
 */
words: string, } | { "type": "pong" } | { "type": "error" };

/**
 * A dungeon's time limit, as of when this was sent.
 */
export type Countdown = {
/**
 * Below 0 in overtime.
 */
secondsLeft: number,
/**
 * False before it starts, while the delve is paused, and after the end.
 */
running: boolean, };

export type Credit = { puzzle: string, by: string,
/**
 * "solved", "gone round", "skipped".
 */
how: string, };

export type CrewHead = {
/**
 * The stage in play or to come, from 1.
 */
stage: number, stages: number,
/**
 * It changes with each deal, so that a client can drop the player's jottings.
 */
deal: number, goal: string,
/**
 * What the viewer has and the others lack. Absent for someone with no share.
 */
brief: string | null,
/**
 * What to do, in a stage that teaches.
 */
lesson: Array<string>, };

export type CrewMember = { name: string, you: boolean,
/**
 * What everyone may know of the shares that they hold.
 */
shares: Array<string>,
/**
 * Why they are not playing: "away", "joins the next stage".
 */
state: string | null,
/**
 * Taking over from them.
 */
actions: Array<Choice>, };

export type CrewView<Station> = { head: CrewHead,
/**
 * The viewer's own shares, and what everyone sees. Absent between stages.
 */
station: Station | null, };

/**
 * A sound to play.
 */
export type Cue = "puzzleSolved" | "puzzleFumbled" | "solutionRevealed" | "blocked" | "alert" | "hurt";

export type Difficulty = "easy" | "normal" | "hard" | "expert";

export type Direction = "north" | "south" | "east" | "west" | "northeast" | "northwest" | "southeast" | "southwest" | "up" | "down";

export type EdgeClue = { side: Side,
/**
 * Its column or row, from 0.
 */
line: number, face: Face, };

/**
 * Opens with `[DUNGEON COMPLETE]`.
 */
export type EndingView = { dungeon: string, story: string | null,
/**
 * Who reached the goal.
 */
finisher: string,
/**
 * Real time played.
 */
seconds: number,
/**
 * The delve clock, in minutes.
 */
clock: number, peakAlert: number, hintsUsed: number, solved: number, goneRound: number, credits: Array<Credit>,
/**
 * What to do next; each label reads as a sentence.
 */
offers: Array<Choice>,
/**
 * The name of this ending, if the dungeon has several.
 */
title?: string,
/**
 * The time had run out.
 */
overtime?: boolean,
/**
 * Its picture and its sound.
 */
media?: Array<MediaView>,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

export type ExitView = { direction: Direction,
/**
 * The room beyond, once the party has seen it.
 */
leadsTo: string | null,
/**
 * That room's `number`.
 */
number: number,
/**
 * The name of what shuts it.
 */
shutBy: string | null,
/**
 * Whether that is an unsolved puzzle.
 */
puzzle: boolean,
/**
 * A warden stands in the room beyond.
 */
warden: boolean, };

/**
 * What a cell or a clue shows.
 */
export type Face = { text: string,
/**
 * In place of `text`, where there is only ASCII.
 */
ascii: string,
/**
 * In place of `text`, on the page: an SVG path to stroke, in a box of 24 by 24.
 */
path: string | null,
/**
 * How far clockwise the page turns the path.
 */
degrees: number,
/**
 * A word or two, read after the cell's name: "left".
 */
spoken: string,
/**
 * In place of `spoken`, when this cell alone is asked about: "an arrow pointing left".
 */
described: string | null, state: FaceState,
/**
 * Tells like from like at a glance, and never carries a meaning alone.
 */
tint: number | null,
/**
 * Pencil marks.
 */
marks: Array<string>, tap: Tap,
/**
 * The hint in hand says to look here.
 */
pointedAt: boolean,
/**
 * Who wrote it, on a board that several have written on.
 */
by: string | null, };

/**
 * Each is shown by shape and said in words, as well as coloured.
 */
export type FaceState = "plain" | "empty" | "fixed" | "lit" | "broken" | "current";

/**
 * What a client should do about a [`Parting`].
 */
export type Farewell = "quit" | "replaced" | "refused" | "stopping" | "lost";

/**
 * With no fields, it only asks whether the player is sure.
 */
export type Form = { about: string, fields: Array<FormField>, };

/**
 * One that is left empty adds nothing to the command.
 */
export type FormField = { label: string,
/**
 * The word that goes before its value, if any.
 */
word: string, optional: boolean,
/**
 * What it holds at first.
 */
value: string,
/**
 * If there are any, its value is the `command` of one of these.
 */
options: Array<Choice>,
/**
 * The least and the most, for a number.
 */
range: [number, number] | null, };

/**
 * A letter for each column or row, left to right and top to bottom.
 */
export type FrameView = { top: string, right: string, bottom: string, left: string, };

export type GaugeBand = "optimal" | "borderline" | "critical";

export type GaugeView = { name: string, reading: number,
/**
 * The green band, ends included.
 */
low: number, high: number, band: GaugeBand, };

export type GaugesView = { gauges: Array<GaugeView>,
/**
 * `adjust NAME +1` adds a valve's effects; it is refused if a gauge would leave the scale.
 */
valves: Array<Valve>,
/**
 * Gauges read from 0 to this.
 */
scale: number,
/**
 * From 1.
 */
stage: number, stages: number, moves: number,
/**
 * Turns allowed for a stage.
 */
timeLimit: number | null,
/**
 * While the timer runs.
 */
turnsLeft: number | null, };

export type GridButton = { label: string, command: string, };

/**
 * Cells in rows and columns, with `a1` at top left.
 */
export type GridView = { mechanism: Kind,
/**
 * What the cells hold, to begin a sentence: "Arrows, and the way each points".
 */
caption: string,
/**
 * How it is played, for someone who taps and so needs no commands.
 */
rules: string, width: number, height: number,
/**
 * Each different thing that a cell shows.
 */
faces: Array<Face>,
/**
 * An index into `faces` for each cell, row by row.
 */
cells: Array<number>, clues: Array<EdgeClue>,
/**
 * What choosing cells does. With several, the player picks one first.
 */
tools: Array<Tool>,
/**
 * Moves that name no cell.
 */
buttons: Array<GridButton>,
/**
 * Sentences on how it stands, such as which rule is broken. They follow every move.
 */
notes: Array<string>, tally: Tally,
/**
 * What is still to do, for `remaining`. It may be empty.
 */
remaining: string,
/**
 * The steps so far of the hint in hand.
 */
hint: Array<string>, solved: boolean, };

export type InventoryView = { carried: Array<ThingView>,
/**
 * Keys, which anyone in the party can use from anywhere.
 */
partyPack: Array<ThingView>, coins: number, charges: number, maxCharges: number, toolkitBroken: boolean,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

export type JigsawView = { width: number, height: number,
/**
 * As they lie, row by row.
 */
tiles: Array<TileView>, frame: FrameView,
/**
 * Tiles locked, of `total`.
 */
done: number, total: number, moves: number,
/**
 * The picture as it stands: each tile's piece lies where the tile does.
 */
mural: Mural, };

export type JournalPuzzle = { name: string, room: string, hints: Array<string>,
/**
 * Players' own words.
 */
guesses: Array<string>, };

export type JournalView = {
/**
 * Puzzles seen and not yet solved.
 */
open: Array<JournalPuzzle>, wholes: Array<MultiPartView>, clues: Array<Clue>,
/**
 * Why the alert rose, a sentence each, latest last.
 */
alerts: Array<string>,
/**
 * "Bell Frame, by Ada".
 */
solved: Array<string>, notes: Array<NoteView>,
/**
 * Its text leaves out the solves, and clues that are not `current`.
 */
short: boolean,
/**
 * The player's own words, if it has only what holds them.
 */
sought: string | null,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

/**
 * A puzzle's `type`.
 */
export type Kind = "Sequence" | "Combination" | "Pattern" | "Riddle" | "Logic" | "Gauges" | "Arrow" | "Spiral" | "Jigsaw" | "Pilot" | "Manual" | "Oracles" | "CrewGauges" | "Circuit" | "Minefield" | "Towers" | "Lamps";

/**
 * A stretch of the ladder around the viewer's highest level.
 */
export type LadderView = {
/**
 * On the levels and the tracks together.
 */
stars: number, levels: Array<LevelView>, tracks: Array<TrackView>,
/**
 * How to start one.
 */
usage: string, };

/**
 * Why a note should stay in sight for longer than it is news.
 */
export type Lasting = { "kind": "diverted" } | { "kind": "readmitted", from: string, } | { "kind": "follow", leader: string, } | { "kind": "invitation", from: string | null, } | { "kind": "withdrawn", from: string, } | { "kind": "crew" } | { "kind": "freshTutorial" } | { "kind": "continue" } | { "kind": "rank" } | { "kind": "overtime" } | { "kind": "secret" } | { "kind": "awaited" };

export type LevelView = { level: number, name: string, kind: Kind,
/**
 * 0 to 3.
 */
stars: number,
/**
 * What the viewer may play; empty while the level is locked.
 */
open: Array<Difficulty>,
/**
 * The boards of this level that the viewer has left half done.
 */
halfDone: Array<Difficulty>,
/**
 * Its mural, once the level has a star.
 */
mural: Mural | null, };

/**
 * Reads as `[tag] text "quote"`.
 */
export type Line = { tone: Tone,
/**
 * Without its brackets. Never split by wrapping.
 */
tag: string | null, text: string,
/**
 * A player's own words.
 */
quote: string | null,
/**
 * It only says how to type what a client with controls offers anyway.
 */
typed?: boolean,
/**
 * Stands in for `text` in a client with controls.
 */
tapText?: string, };

/**
 * A table: `who`, `help`, best results.
 */
export type Listing = { title: string,
/**
 * Empty for a table with no heading row.
 */
columns: Array<string>, rows: Array<Array<string>>, footer: string | null, choices: Array<Choice>,
/**
 * Empty, or what can be done with each row. It may repeat some of `choices`.
 */
actions: Array<Array<Choice>>,
/**
 * The footer only says how to type what the choices and actions offer.
 */
typed: boolean,
/**
 * A column that only says what to type for each row.
 */
typedColumn: number | null, };

export type LogicView = { "form": "series", terms: Array<string>, } | { "form": "cipher", ciphertext: string,
/**
 * Cipher characters and the letters they stand for.
 */
key: Array<[string, string]>, } | { "form": "matching", symbols: Array<string>, partners: Array<string>,
/**
 * What each symbol is paired with so far.
 */
paired: Array<string | null>, } | { "form": "arrangement",
/**
 * As they stand now.
 */
items: Array<string>, rules: Array<string>, };

/**
 * How the dungeon where newcomers begin is dressed.
 */
export type Look = { name: string, plain: boolean,
/**
 * To be shown with its spacing kept.
 */
banner: string | null,
/**
 * The author's accent, as `#2a6f97`.
 */
colour: string | null, };

export type ManualStation = {
/**
 * Only for whoever has the device.
 */
pins: Array<PinView> | null, pinCount: number,
/**
 * Right pulls so far, and needed.
 */
pulled: number, pulls: number,
/**
 * It falls with each pull, right or wrong.
 */
setting: number, pages: Array<PageView>, };

export type MapExit = { direction: Direction,
/**
 * The id of the room beyond, once seen.
 */
to: string | null, shut: boolean, };

export type MapRoom = { id: string, name: string,
/**
 * Grid cells: east, south and up are positive. No two rooms share one, so an exit's two
 * ends need not be neighbours.
 */
x: number, y: number, z: number, biome: Biome, here: boolean, sanctuary: boolean,
/**
 * Names of its unsolved puzzles.
 */
unsolved: Array<string>, people: Array<string>, warden: boolean, exits: Array<MapExit>, };

/**
 * The seen rooms nearest the viewer, at most 150.
 */
export type MapView = { dungeon: string, rooms: Array<MapRoom>,
/**
 * Those whose routes pass through these rooms.
 */
patrols: Array<PatrolView>,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

export type MediaKind = "image" | "sound";

export type MediaView = { kind: MediaKind,
/**
 * Where the page fetches it. Only someone who has been shown it is given this.
 */
url: string,
/**
 * What stands in its place for a terminal or a screen reader.
 */
alt: string, };

export type MultiPartView = { name: string, description: string, ordered: boolean, parts: Array<PartView>, };

export type Mural = {
/**
 * 30 rows of 48 square cells. A digit is an index into `palette`; `.` is still covered.
 */
rows: Array<string>,
/**
 * Colours as `#rrggbb`.
 */
palette: Array<string>,
/**
 * One sentence. Empty until the picture is whole.
 */
description: string, };

/**
 * Something that happened, or a reply.
 */
export type Note = { lines: Array<Line>,
/**
 * What a client may play or flash.
 */
cue: Cue | null,
/**
 * What the lines tell, for scripts.
 */
events?: Array<PuzzleEvent>,
/**
 * Buttons for what the lines offer. Text clients lose nothing without them.
 */
choices: Array<Choice>, lasting?: Lasting,
/**
 * Part of the story, which a client should show whole.
 */
scene?: boolean,
/**
 * To be shown after the lines.
 */
media?: Array<MediaView>, };

export type NoteView = {
/**
 * What its writer gives to `erase`.
 */
number: number, by: string,
/**
 * A player's own words.
 */
words: string, };

export type OracleRule = { text: string,
/**
 * Rules on one subject have the same number.
 */
subject: number,
/**
 * Only a stage that teaches works this out for the player.
 */
ruledOut: boolean, };

export type OracleView = { name: string,
/**
 * What it said to each of `tried`.
 */
answers: Array<boolean>,
/**
 * It keeps exactly one of these.
 */
rules: Array<OracleRule>, };

export type OraclesStation = {
/**
 * A code has this many digits, called A, B, C and D, each from 1 to `top`.
 */
length: number, top: number, probesLeft: number,
/**
 * Whether the next is the viewer's to choose.
 */
mayProbe: boolean,
/**
 * The share whose turn it is, as the roster names it: "the Owl".
 */
prober: string, tried: Array<string>, oracles: Array<OracleView>, };

export type PageView = { beast: string,
/**
 * What it knows of a sooty pin.
 */
counts: string | null,
/**
 * Where its beast sits.
 */
seat: string,
/**
 * What it guards.
 */
guard: string, };

export type Panel = { "name": "room", "state": RoomView } | { "name": "puzzles", "state": Array<PuzzleView> } | { "name": "status", "state": StatusView } | { "name": "party", "state": Array<CompanionView> } | { "name": "map", "state": MapView } | { "name": "inventory", "state": InventoryView } | { "name": "journal", "state": JournalView };

/**
 * In the order that they are sent.
 */
export type PanelName = "room" | "puzzles" | "status" | "party" | "inventory" | "map" | "journal";

export type PartView = { name: string,
/**
 * Absent until the party has seen the room.
 */
room: string | null, solved: boolean, };

export type Parting = "quit" | "left" | "deleted" | "replaced" | "kicked" | "banned" | "passwordReset" | "tooManyTries" | "tooSlow" | "wrongPort" | "serverFull" | "addressFull" | "stopping" | "notReading" | "fault" | "gone";

export type Patch = { panel: PanelName, ops: Array<PatchStep>, };

export type PatchStep = { "op": "add", path: string, value: unknown, } | { "op": "replace", path: string, value: unknown, } | { "op": "remove", path: string, };

/**
 * Its rooms are ids, and null where the party has not been.
 */
export type PatrolView = {
/**
 * It is walked there and back, unless it ends where it began.
 */
route: Array<string | null>,
/**
 * Also null while it is driven off.
 */
at: string | null, next: string | null,
/**
 * Until it moves, as of when this was sent.
 */
turnsLeft: number, secondsLeft: number,
/**
 * Its route, as a sentence.
 */
round: string,
/**
 * Where it is and where it goes next, as a sentence that "in 3 turns" would end.
 */
news: string, };

export type PatternView = { width: number, height: number, elements: Array<string>,
/**
 * The cells to copy, row by row, only while they are on show.
 */
target: Array<string> | null,
/**
 * Whether the target fades, and `solve` shows it again.
 */
timed: boolean,
/**
 * Turns until it fades.
 */
turnsLeft: number | null,
/**
 * The cells as they were last set, row by row.
 */
entered: Array<string> | null, rotations: boolean, reflections: boolean, };

/**
 * A danger that lasts, for a notice that stands for as long as it does.
 */
export type Peril = { kind: PerilKind, text: string, actions: Array<Choice>,
/**
 * Until it ends by itself, as of when this was sent.
 */
secondsLeft: number | null, };

export type PerilKind = "downed" | "threatened" | "hazard";

export type PilotLayer = {
/**
 * "bats". The grid shows each by its first letter.
 */
name: string, cells: Array<string>,
/**
 * Which way they shift with the next move, and with those after it that can be foreseen.
 */
shifts: Array<string>,
/**
 * In a stage that teaches: which of `moves` they will close, by cell.
 */
closes: Array<string> | null, };

export type PilotMove = {
/**
 * What follows `steer`.
 */
heading: string, to: string,
/**
 * Whether the viewer can make it.
 */
own: boolean, };

export type PilotStation = {
/**
 * The lantern, the gate and the viewer's own dangers, as they stand.
 */
grid: GridView, lantern: string, gate: string,
/**
 * The number of the next move, from 1, so that a crew can talk of later ones.
 */
nextMove: number, movesLeft: number,
/**
 * The moves that stay on the field and leave oil enough, safe or not.
 */
moves: Array<PilotMove>, layers: Array<PilotLayer>, };

/**
 * One that cannot be read is a "sooty" "pin".
 */
export type PinView = { colour: string, sign: string, };

export type Postcard = {
/**
 * The name of the dungeon whose ending it goes with.
 */
dungeon: string,
/**
 * The lines above the marks.
 */
head: Array<string>,
/**
 * In the dungeon's own order, so that two parties' rows can be compared.
 */
marks: Array<PuzzleMark>,
/**
 * The lines below them.
 */
foot: Array<string>,
/**
 * The player asked for it. Otherwise it follows an ending.
 */
asked: boolean, };

export type Prompt = { asks: Asks,
/**
 * "Name: ", or "> " in play.
 */
label: string, secret: boolean,
/**
 * Answers that can be tapped.
 */
choices: Array<Choice>, };

/**
 * A change in a puzzle's life. `puzzle` and `solution` are ids; no `solution` means the mechanism.
 */
export type PuzzleEvent = { "event": "puzzleDiscovered", puzzle: string, room: string, } | { "event": "puzzleAttempted", puzzle: string, solution: string | null, success: boolean, } | { "event": "puzzleSolved", puzzle: string, solution: string | null, legend: number, } | { "event": "puzzleFumbled", puzzle: string, solution: string, } | { "event": "solutionPenalized", puzzle: string, solution: string, dc: number, } | { "event": "solutionRevealed", puzzle: string, solution: string, } | { "event": "watchBegun", friend: string, } | { "event": "trialWon", level: number, difficulty: Difficulty, moves: number, seconds: number, stars: number | null, summary: string, };

/**
 * How a puzzle with a mechanism went.
 */
export type PuzzleMark = "unaided" | "hinted" | "goneRound" | "skipped" | "unsolved";

export type PuzzleView = {
/**
 * `trial` for a trial. `MOVE on ID` aims a move at it, and `interact ID NUMBER` an approach.
 */
id: string, name: string, description: string, keeper: boolean, category: Category | null, biome: Biome, status: Status,
/**
 * Why it is locked, when it recovers, or who solved it.
 */
statusNote: string | null,
/**
 * While its mechanism has failed, how it stands, without the time left.
 */
failure: string | null,
/**
 * Seconds until it recovers by itself, as of when this was sent.
 */
recoversIn: number | null,
/**
 * 1 to 5.
 */
difficulty: number, attempts: Attempts | null,
/**
 * Absent for an obstacle, while locked, and while a keeper is away.
 */
board: Board | null,
/**
 * Present while it takes a crew.
 */
crew: Roster | null,
/**
 * How to type a move.
 */
usage: string | null,
/**
 * Wrong guesses so far, with their feedback. Players' own words.
 */
guesses: Array<string>,
/**
 * Those revealed so far.
 */
hints: Array<string>, hintsLeft: number, approaches: Array<ApproachView>,
/**
 * The multi-part puzzles that it belongs to.
 */
wholes: Array<MultiPartView>,
/**
 * Further commands that apply now: `hint`, `reset`, `interact`.
 */
actions: Array<Choice>,
/**
 * Its picture and its sound.
 */
media?: Array<MediaView>,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

export type RiddleView = { question: string, };

/**
 * A ring lines up when its `outer` marks equal the `inner` marks of the ring around it.
 */
export type RingView = {
/**
 * A letter, or `.` for none, at each notch. Empty for ring 1.
 */
outer: string,
/**
 * Empty for the innermost ring.
 */
inner: string,
/**
 * Whether it has fused with the ring around it, and turns with it.
 */
fused: boolean,
/**
 * Whether it is ring 1 or joined to it.
 */
fixed: boolean,
/**
 * Of its outer edge, in mural cells. Ring 1 takes in the corners.
 */
radius: number, };

export type RollResult = "continuing" | "success" | "failure" | "fumble";

/**
 * One roll. A note with what came of it follows.
 */
export type RollView = { roller: string,
/**
 * Whether the viewer rolled.
 */
own: boolean,
/**
 * The `id` of its puzzle.
 */
puzzle: string, puzzleName: string, approach: string, attribute: Attribute, helpers: Array<string>,
/**
 * Ten-sided dice; 8 and over is a success.
 */
faces: Array<number>, successes: number,
/**
 * The tally, or the hit points worn down, with this roll counted.
 */
progress: number,
/**
 * The DC, or the hit points in all.
 */
target: number, destruction: boolean, rollsLeft: number | null, result: RollResult, };

export type RoomView = { id: string,
/**
 * Its place in the pack, from 1: stable for a delve.
 */
number: number, name: string, dungeon: string, description: string,
/**
 * The viewer has asked not to be told the description again.
 */
brief?: boolean, biome: Biome, sanctuary: boolean, exits: Array<ExitView>, things: Array<ThingView>,
/**
 * Others who stand here, up to a dozen.
 */
people: Array<ThingView>,
/**
 * How many more stand here.
 */
crowd: number,
/**
 * What to type next.
 */
tip: string | null,
/**
 * The same for someone who taps, if that differs.
 */
tapTip: string | null,
/**
 * Its picture and its sound.
 */
media?: Array<MediaView>,
/**
 * There is no light to see by.
 */
dark?: boolean,
/**
 * The dungeon has the plain theme.
 */
plain?: boolean, };

export type Roster = {
/**
 * In the order they joined.
 */
members: Array<CrewMember>,
/**
 * What the viewer can do next, unless that is to play their share.
 */
advice: string | null,
/**
 * The likeliest first: joining, beginning, leaving.
 */
actions: Array<Choice>, };

export type ScoreView = { status: StatusView, dungeon: string, specialisation: Specialisation, attributes: Array<[Attribute, number]>, nextMilestone: number,
/**
 * Attribute points waiting for `raise`.
 */
points: number, stars: number,
/**
 * The character's record, as labels and values.
 */
record: Array<[string, string]>, choices: Array<Choice>, };

export type SequenceView = {
/**
 * What `activate` takes, in an order that says nothing.
 */
parts: Array<string>,
/**
 * The right steps so far.
 */
done: Array<string>, total: number,
/**
 * Whether a wrong step undoes the run.
 */
resets: boolean,
/**
 * Whether other puzzle actions break the run.
 */
consecutive: boolean,
/**
 * Turns allowed between steps.
 */
timeLimit: number | null,
/**
 * Turns left for the next step, while the timer runs.
 */
turnsLeft: number | null, };

/**
 * What the server sends: one object a frame.
 */
export type ServerFrame = {
/**
 * Plain text, when there is something to read.
 */
text?: string, } & (View | Signal | Control);

export type Side = "top" | "right" | "bottom" | "left";

export type Signal = { "type": "welcome", server: string, guests: boolean, registration: boolean, builds: Array<[string, string]>, moves: Array<string>, address: WebAddress | null, look?: Look, } | { "type": "loggedIn", name: string, guest: boolean, bound: boolean, token: string | null, commands: Array<string>, at: number, } | { "type": "resumeFailed" } | { "type": "resumeNeedsPassword" } | { "type": "delve", id: string,
/**
 * Commands that its theme has no use for.
 */
unused?: Array<string>,
/**
 * It is an event's lobby, or a team's delve.
 */
event?: boolean, } | { "type": "invitation", code: string, } | { "type": "carry", key: string, };

export type Specialisation = "Hólmgangr" | "Scrap-Tinker" | "Rune-Singer" | "Ruin-Stalker" | "Void-Touched";

export type SpiralView = {
/**
 * Notch 1 is at the top and they run clockwise, the way that `twist 2 +1` turns.
 */
notches: number,
/**
 * Ring 1, the fixed outermost one, comes first.
 */
rings: Array<RingView>,
/**
 * Seams fused, of `total`.
 */
done: number, total: number, moves: number,
/**
 * The picture as it stands, each ring turned about its centre.
 */
mural: Mural, };

export type Status = "locked" | "undiscovered" | "discovered" | "inProgress" | "failed" | "penalized" | "solved";

export type StatusView = { name: string, build: Build, hp: number, maxHp: number, legend: number,
/**
 * 0 to 10.
 */
alert: number, band: Band,
/**
 * The delve clock, in minutes.
 */
clock: number,
/**
 * The length of a turn, for counting timers down.
 */
turnSeconds: number, paused: boolean,
/**
 * "downed", "hidden", "assisting Ada".
 */
conditions: Array<string>,
/**
 * Commands that apply now and belong to no thing: `search`, `rest`, `trial`.
 */
actions: Array<Choice>, peril: Peril | null,
/**
 * The friend whose puzzle the viewer is being sent.
 */
watching: string | null,
/**
 * The dungeon has the plain theme, so its build, HP, Legend, alert and clock mean nothing.
 */
plain?: boolean,
/**
 * The author's accent, as `#2a6f97`.
 */
colour?: string,
/**
 * Present if the dungeon has a time limit.
 */
countdown?: Countdown, };

/**
 * Reads as "3 of 20 arrows cleared, 4 taps". With a `total` of 0 it is not shown.
 */
export type Tally = { done: number, total: number,
/**
 * "arrows cleared".
 */
what: string, moves: number,
/**
 * "tap".
 */
moveNoun: string, };

/**
 * What choosing a cell does.
 */
export type Tap = "tool" | "nothing" | { "send": string };

export type ThingKind = "puzzle" | "keeper" | "object" | "detail" | "item" | "danger" | "way" | "person";

export type ThingView = { name: string, kind: ThingKind, quantity: number,
/**
 * A word or two: "unsolved", "open", "downed".
 */
state: string | null,
/**
 * An unsolved puzzle or keeper, to be marked.
 */
unsolved: boolean,
/**
 * What can be done with it, the likeliest first.
 */
actions: Array<Choice>, };

/**
 * In its place, each edge's letter matches the tile or frame that it touches.
 */
export type TileView = { top: string, right: string, bottom: string, left: string, locked: boolean, };

export type Tone = "plain" | "heading" | "good" | "bad" | "warning" | "hint" | "speech" | "refusal";

/**
 * Sends its verb, then the chosen cells, then its value: `swap a1 b2`, or `chalk a1 3`.
 */
export type Tool = { label: string, verb: string,
/**
 * How many cells make a move.
 */
cells: number, value: string | null,
/**
 * Whether quick taps on one cell are each meant, as in turning a tile.
 */
repeats: boolean, };

export type TrackView = {
/**
 * What follows `trial`.
 */
track: string, name: string, summary: string,
/**
 * Whether it is dealt to a crew.
 */
crew: boolean,
/**
 * The viewer's next level, and their stars on all of them.
 */
level: number, stars: number, actions: Array<Choice>, };

export type Valve = {
/**
 * What players type after `adjust`, such as "a".
 */
name: string,
/**
 * What one notch up does to each gauge, in the order of `gauges`.
 */
effects: Array<number>, };

export type View = { "type": "note" } & Note | { "type": "chat" } & Chat | { "type": "room" } & RoomView | { "type": "puzzle" } & PuzzleView | { "type": "menu" } & PuzzleView | { "type": "station" } & PuzzleView | { "type": "board" } & BoardUpdate | { "type": "roll" } & RollView | { "type": "watch" } & WatchView | { "type": "map" } & MapView | { "type": "journal" } & JournalView | { "type": "inventory" } & InventoryView | { "type": "score" } & ScoreView | { "type": "ladder" } & LadderView | { "type": "ending" } & EndingView | { "type": "postcard" } & Postcard | { "type": "listing" } & Listing | { "type": "panel", panel: Panel, } | { "type": "patch" } & Patch;

export type WatchNews = "begun" | "moved" | "quiet";

/**
 * A friend's puzzle, from another room.
 */
export type WatchView = { friend: string, room: string,
/**
 * Absent where there is none. It has no approaches and no actions.
 */
puzzle: PuzzleView | null, news: WatchNews, };

/**
 * Where other people's browsers reach the page.
 */
export type WebAddress = { url: string,
/**
 * The host has not said, so it is only this machine's own address.
 */
guessed: boolean, };
