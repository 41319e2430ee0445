//! The commands that finish a dungeon.

use std::collections::HashMap;

use super::closure::{Assumption, Closure};
use super::graph::{Deed, Graph, Node, ProofStep};
use super::route::Itinerary;
use super::steps;
use super::ways::{self, ApproachJudge};
use crate::content::format::{Archetype, Object, ObjectType, Occasion, Room};
use crate::content::{Dungeon, Puzzle};
use crate::mechanisms::{Instruction, Mechanism};
use crate::rules::Id;
use crate::rules::character::Build;
use crate::rules::odds::percent;
use crate::rules::spelling::squash;
use crate::world::{ApproachId, Flag, InteractionId, Thing, World};

/// A command a line. A line that begins `# Repeat` says when to stop repeating the next; the game
/// ignores it. `None` if this build cannot count on finishing.
pub fn walkthrough(world: &World, build: Build) -> Option<Vec<String>> {
    Some(for_crew(world, build, 1)?.into_iter().map(|(_, line)| line).collect())
}

/// The same for players who all begin in the first room, each line with the index of who types it.
/// The first leads, and the others come along to take their shares.
pub fn for_crew(world: &World, build: Build, players: usize) -> Option<Vec<(usize, String)>> {
    let dungeon = &world.dungeon;
    let graph = steps::graph(&ApproachJudge::of(world))?;
    let possible = Closure::new(&graph, Assumption::BeforeTheEnd, &[]);
    let mut item_names = HashMap::new();
    for item in dungeon.items.values() {
        count_names(&mut item_names, &item.name, &item.id);
    }
    let mut script = Script {
        world,
        dungeon,
        build,
        item_names,
        room: &dungeon.rooms[graph.start],
        players,
        is_together: true,
        lines: Vec::new(),
        gained: HashMap::from([(graph.start, 0)]),
        typed: HashMap::new(),
    };
    for step in Itinerary::find(&possible, build)?.steps()? {
        script.step(&graph, step);
    }
    Some(script.lines)
}

/// The lines so far, and the room that they end in.
struct Script<'a> {
    world: &'a World,
    dungeon: &'a Dungeon,
    build: Build,
    /// How many items go by each name.
    item_names: HashMap<String, usize>,
    room: &'a Room,
    players: usize,
    /// False once the leader has slipped past something alone.
    is_together: bool,
    lines: Vec<(usize, String)>,
    /// How many lines it took to gain each flag.
    gained: HashMap<Node, usize>,
    /// How many lines came before each interaction's command, when it was last typed in its room.
    typed: HashMap<(String, Option<Node>), usize>,
}

/// A name as the game compares it, give or take.
fn gist(name: &str) -> String {
    let lower = name.to_lowercase();
    squash(["the ", "a ", "an "].iter().find_map(|the| lower.strip_prefix(the)).unwrap_or(&lower))
}

fn count_names(counts: &mut HashMap<String, usize>, name: &str, id: &str) {
    let (name, id) = (gist(name), gist(id));
    for key in (name != id).then_some(id).into_iter().chain([name]) {
        *counts.entry(key).or_default() += 1;
    }
}

impl<'a> Script<'a> {
    /// The name of something here if that can mean nothing else, or its id.
    fn handle(&self, name: &str, id: &str) -> String {
        let (dungeon, room) = (self.dungeon, self.room);
        let mut here = HashMap::new();
        dungeon
            .puzzles_in(room)
            .for_each(|puzzle| count_names(&mut here, &puzzle.def.name, &puzzle.def.id));
        for object in room.objects.iter().filter_map(|id| dungeon.objects.get(id)) {
            count_names(&mut here, &object.name, &object.id);
        }
        let bearers: usize =
            [&here, &self.item_names].iter().filter_map(|names| names.get(&gist(name))).sum();
        let name = name.to_lowercase();
        let plain = name.chars().all(|c| c.is_ascii_alphabetic() || " -'".contains(c))
            && !name
                .split(' ')
                .any(|word| ["on", "with", "from", "to", "and", "all", "it"].contains(&word));
        if plain && bearers == 1 { name } else { id.to_owned() }
    }

    fn thing(&self, thing: Thing) -> String {
        self.handle(self.world.name(thing), self.world.written_thing(thing))
    }

    /// Whether `pull` or `press` would make a move in a sequence here.
    fn is_step(&self, object: &Object) -> bool {
        self.dungeon.puzzles_in(self.room).any(|puzzle| match &puzzle.mechanism {
            Some(Mechanism::Sequence(sequence)) => {
                sequence.step_object_ids.values().any(|id| *id == object.id)
            }
            _ => false,
        })
    }

    fn verb_for(&self, object: &Object) -> &'static str {
        match object.r#type {
            ObjectType::Lever if !self.is_step(object) => "pull",
            ObjectType::Button if !self.is_step(object) => "press",
            ObjectType::Hold => "wedge",
            _ => "open",
        }
    }

    fn working(&self, object: &Object) -> String {
        format!("{} {}", self.verb_for(object), self.handle(&object.name, &object.id))
    }

    fn repeat(&mut self, command: String, until: &str) {
        let advice =
            format!("# Repeat the next line, waiting whenever the game asks, until {until}.");
        self.lines.extend([(0, advice), (0, command)]);
    }

    fn lead(&mut self, line: String) {
        self.lines.push((0, line));
    }

    fn travel(&mut self, line: String) {
        let walkers = if self.is_together { self.players } else { 1 };
        self.lines.extend((0..walkers).map(|player| (player, line.clone())));
    }

    fn step(&mut self, graph: &Graph, step: &ProofStep) {
        match step.deed {
            Deed::Follows => {}
            Deed::Walk(direction) => self.travel(direction.to_string()),
            Deed::SideWay(_) => {
                let to = self.world.name(graph.flags[step.gives].subject());
                self.travel(format!("enter side way to {}", to.to_lowercase()));
            }
            Deed::Think(puzzle) if puzzle.is_for_a_crew() => self.crew(puzzle),
            Deed::Think(puzzle) => self.think(puzzle),
            Deed::Roll(approach) => self.roll(approach, "is solved"),
            Deed::Slip(approach) => {
                self.is_together = false;
                self.roll(approach, "is behind you")
            }
            Deed::Unbar(puzzle) => self.lead(format!("open {}", puzzle.def.id)),
            Deed::Work(object) => self.lead(self.working(object)),
            Deed::Search | Deed::Find(Object { search_dc: Some(0), .. }) => {
                self.lead("search".into())
            }
            Deed::Find(object) => {
                self.repeat("search".into(), &format!("you find {}", object.name))
            }
            Deed::Ask(id) => {
                let (puzzle, approach) = self.world.approach(id);
                let command = format!("hint {}", self.handle(&puzzle.def.name, &puzzle.def.id));
                self.repeat(command, &format!("you learn of {}", approach.name));
            }
            Deed::Take(item) => self.lead(format!("take {}", self.thing(Thing::Item(item)))),
            Deed::Interact(id) => self.interact(id, step),
            Deed::PullLast(id, _) if self.players > 1 => {
                self.pull_together(&self.world[id].on.together)
            }
            Deed::PullLast(id, lever) => {
                let dungeon = self.dungeon;
                let mut pulls = self.world[id]
                    .on
                    .together
                    .iter()
                    .filter_map(|it| Some((0, self.working(dungeon.objects.get(it)?))));
                if !pulls.any(|pull| self.lines.last() == Some(&pull)) {
                    self.lead(self.working(lever));
                }
            }
            Deed::Wait(id) => {
                let seconds = self.world[id].on.after_seconds.unwrap_or(0);
                let what = self.world.name(Thing::Interaction(id));
                self.repeat(
                    "wait".into(),
                    &format!("\"{what}\" happens (its timer runs for {seconds} seconds)"),
                );
            }
            Deed::Read(Thing::Room(_)) => self.lead("look".into()),
            Deed::Read(thing) => self.lead(format!("examine {}", self.thing(thing))),
        }
        self.gained.entry(step.gives).or_insert(self.lines.len());
        if let Flag::Visited(id) = graph.flags[step.gives] {
            self.room = self.world.get(id).unwrap_or(self.room);
        }
    }

    fn interact(&mut self, id: InteractionId, step: &ProofStep) {
        let (world, on) = (self.world, &self.world[id].on);
        let item = world.item_of(&world[id]).map(|item| self.thing(Thing::Item(item)));
        let target = world.target_of(&world[id]).map(|target| self.thing(target));
        match on.occasion() {
            Occasion::Typed => self.set_off(on.command(item.as_deref(), target.as_deref()), step),
            Occasion::Gathering(_) if !std::mem::replace(&mut self.is_together, true) => {
                self.lines.extend((1..self.players).map(|player| (player, "regroup".to_owned())));
            }
            _ => {}
        }
    }

    /// One command sets off all that are ready for it, so it is typed again only for one that was not.
    fn set_off(&mut self, command: String, step: &ProofStep) {
        let key = (command, step.room);
        let was_ready = |typed: &usize| {
            step.needs.iter().all(|need| self.gained.get(need).is_some_and(|at| at <= typed))
        };
        if !self.typed.get(&key).is_some_and(was_ready) {
            self.typed.insert(key.clone(), self.lines.len());
            self.lead(key.0);
        }
    }

    /// Each lever has been worked by now, which is enough only for a player alone.
    fn pull_together(&mut self, levers: &[Id]) {
        let (dungeon, here) = (self.dungeon, &self.room.id);
        let mut levers: Vec<_> = levers.iter().filter_map(|id| dungeon.objects.get(id)).collect();
        levers.sort_by_key(|lever| !dungeon.homes(&lever.id).contains(here));
        levers.truncate(self.players);
        let far = |lever: &Object| {
            Some(dungeon.homes(&lever.id)).filter(|it| !it.contains(here))?.first()
        };
        let away: Vec<_> =
            levers.iter().enumerate().filter_map(|(player, it)| Some((player, far(it)?))).collect();
        self.lines.extend(away.iter().map(|&(player, room)| (player, format!("go to {room}"))));
        for (player, lever) in levers.iter().enumerate() {
            self.lines.push((player, format!("{} {}", self.verb_for(lever), lever.id)));
        }
        self.lines.extend(away.iter().map(|&(player, _)| (player, format!("go to {here}"))));
    }

    fn aimed(&self, puzzle: &Puzzle, line: &Instruction) -> String {
        let others = self.dungeon.puzzles_in(self.room).filter(|it| it.def.id != puzzle.def.id);
        match others.filter_map(|it| it.mechanism.as_ref()).any(|it| it.takes(line.verb)) {
            true => format!("{line} on {}", puzzle.def.id),
            false => line.to_string(),
        }
    }

    fn think(&mut self, puzzle: &Puzzle) {
        let Some(mechanism) = &puzzle.mechanism else { return };
        for line in mechanism.solution(&mechanism.deal(puzzle.seed)) {
            self.lead(self.aimed(puzzle, &line));
        }
    }

    fn crew(&mut self, puzzle: &Puzzle) {
        let Some(mechanism) = &puzzle.mechanism else { return };
        let join = format!("solve {}", self.handle(&puzzle.def.name, &puzzle.def.id));
        self.travel(join);
        if !std::mem::replace(&mut self.is_together, true) {
            self.lines.extend((1..self.players).map(|player| (player, "crew".to_owned())));
        }
        for stage in mechanism.stage_solutions(puzzle.seed, self.players) {
            self.lead("begin".to_owned());
            for (share, line) in stage {
                self.lines.push((share % self.players, self.aimed(puzzle, &line)));
            }
        }
    }

    fn roll(&mut self, id: ApproachId, outcome: &str) {
        let (puzzle, approach) = self.world.approach(id);
        let odds = match approach.archetype {
            Archetype::Destruction => "each blow wears it down".to_owned(),
            _ => format!(
                "a {}'s chance is {}% a try, and a try may take several rolls",
                self.build,
                percent(ways::chance(approach, self.build))
            ),
        };
        let command =
            format!("{} {} {}", approach.archetype.verbs()[0], puzzle.def.id, approach.solution_id);
        self.repeat(command, &format!("{} {outcome} (a roll: {odds})", puzzle.def.name));
    }
}
