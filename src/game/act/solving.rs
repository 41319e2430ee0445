//! What follows a solve: the news, Legend and loot. Payment is derived from the ledger, so it
//! happens once however often it is looked for.

use std::sync::Arc;

use crate::content::format::Reward;
use crate::content::{Dungeon, Puzzle};
use crate::game::Change;
use crate::game::scene::{Scene, Seat};
use crate::game::state::{Fact, Items, PuzzleState, Solve, Way};
use crate::game::view::{Cue, Note, PuzzleEvent, Tone};
use crate::rules::Id;
use crate::rules::dice::Dice;
use crate::rules::tables::TABLES;
use crate::rules::text::{count, list};

/// Dice pay half only where there was a mechanism to think through.
pub fn went_round(dungeon: &Dungeon, solve: &Solve) -> bool {
    solve.way != Way::Mechanism
        && dungeon.puzzles.get(&solve.puzzle).is_some_and(|puzzle| puzzle.mechanism.is_some())
}

fn reward_of<'d>(dungeon: &'d Dungeon, id: &str) -> Option<&'d Reward> {
    let own = dungeon.puzzles.get(id).map(|puzzle| &puzzle.def.reward_id);
    dungeon
        .reward(own.or_else(|| dungeon.multi_parts.get(id).map(|whole| &whole.reward_id))?.as_ref())
}

fn legend_for(dungeon: &Dungeon, solve: &Solve) -> u32 {
    let full = reward_of(dungeon, &solve.puzzle)
        .and_then(|reward| reward.legend)
        .unwrap_or(TABLES.puzzle_legend);
    match solve.way {
        Way::Skipped => 0,
        _ if went_round(dungeon, solve) => full / 2,
        _ => full,
    }
}

#[derive(Default)]
struct Loot {
    items: Items,
    coins: u32,
}

impl Loot {
    fn roll(dungeon: &Dungeon, reward: Option<&Reward>, dice: &mut Dice) -> Self {
        let mut loot = Self::default();
        let Some(reward) = reward else { return loot };
        reward.items.iter().for_each(|stack| loot.items.add(&stack.id, stack.amount()));
        loot.coins = reward.currency.map_or(0, |coins| coins.roll(dice));
        let Some(table) = reward.loot_table_id.as_ref().and_then(|id| dungeon.loot_tables.get(id))
        else {
            return loot;
        };
        let weights: Vec<_> = table.entries.iter().map(|entry| entry.weight.unwrap_or(1)).collect();
        for _ in 0..table.rolls.unwrap_or(1).min(100) {
            let Some(entry) = dice.weighted(&weights).map(|index| &table.entries[index]) else {
                break;
            };
            if let Some(item) = &entry.item_id {
                loot.items.add(item, entry.quantity.map_or(1, |amount| amount.roll(dice)));
            }
            loot.coins =
                loot.coins.saturating_add(entry.currency.map_or(0, |coins| coins.roll(dice)));
        }
        loot
    }
}

impl Scene<'_> {
    pub fn conclude(&mut self, seat: Seat, puzzle: &Puzzle, way: Way) {
        let (def, name) = (&puzzle.def, self.name(seat));
        let before = self.closures();
        let solve = Solve {
            puzzle: def.id.clone(),
            solver: self.player(seat).id(),
            name: name.clone(),
            way: way.clone(),
            present: self.present(),
        };
        let round = went_round(self.dungeon, &solve);
        let solution = if let Way::Approach(id) = &way { Some(id.clone()) } else { None };
        let event = PuzzleEvent::PuzzleSolved {
            puzzle: def.id.clone(),
            solution,
            legend: legend_for(self.dungeon, &solve),
        };
        let answered = way == Way::Mechanism && def.riddle_id.is_some();
        self.record(Fact::Solved(Arc::new(solve)));
        let how = match way {
            Way::Skipped => "skipped",
            _ if round => "gone round",
            _ if answered => "answered",
            _ => "solved",
        };
        let credit = format!("{}, {how} by {name}.", def.name);
        let mut note = Note::default().cue(Cue::PuzzleSolved).event(event);
        if answered {
            note = note.tag(
                Tone::Good,
                "RIDDLE SOLVED",
                if puzzle.keeper.is_some() { &credit } else { "That is the answer." },
            );
        }
        if !answered || puzzle.keeper.is_none() {
            note = note.tag(Tone::Good, "PUZZLE SOLVED", &credit);
        }
        if way == Way::Mechanism {
            note = note.line(Tone::Plain, def.solved_message.clone().unwrap_or_default());
        }
        if way == Way::FarSide {
            self.tell_nearby(&puzzle.room, note.clone());
        }
        let note = self.describe_effects(&puzzle.effects(), note);
        self.tell_room(note);
        self.tell_elsewhere(Note::new(Tone::Good, format!("{}: {credit}", self.here.name)));
        if way != Way::Skipped {
            let record = &mut self.character_mut(seat).record;
            *(if round { &mut record.gone_round } else { &mut record.solved }) += 1;
            record.riddles_answered += u64::from(answered);
        }
        self.settle();
        self.tell_of_openings(&before);
    }

    pub fn settle(&mut self) {
        self.settle_room();
        for seat in self.seats() {
            self.settle_player(seat);
        }
    }

    /// Drops the loot of this room's solved puzzles, and lays out what effects have sent here.
    pub fn settle_room(&mut self) {
        let world = self.ledger().world.clone();
        for Puzzle { def, .. } in self.puzzles() {
            let Some(solve) = world.solve_of(&def.id).filter(|_| !self.puzzle_state(&def.id).paid)
            else {
                continue;
            };
            *self.puzzle_mut(&def.id) = PuzzleState {
                paid: true,
                mechanism: self.puzzle_state(&def.id).mechanism.clone(),
                ..Default::default()
            };
            let spoils =
                |id: &Id| def.solutions.iter().any(|a| a.solution_id == *id && a.spoils_loot);
            let spoiled = matches!(&solve.way, Way::Approach(id) if spoils(id));
            let solver = self.live.players.get_index_of(&solve.solver);
            self.drop_loot(&def.id, solver, spoiled);
        }
        let mut fresh = Items::default();
        for (name, (item, amount)) in world.spawns.get(&self.here.id).into_iter().flatten() {
            if !self.live.state.spawned.contains(name) {
                let state = self.state_mut();
                state.spawned.insert(name.clone());
                state.floor.add(item, *amount);
                fresh.add(item, *amount);
            }
        }
        self.tell_of_finds(&fresh);
    }

    fn tell_of_finds(&mut self, items: &Items) {
        let names: Vec<_> =
            items.iter().map(|(item, amount)| self.stack_name(item, amount)).collect();
        if !names.is_empty() {
            let note =
                Note::new(Tone::Good, format!("There for the taking: {}.", list(&names, "and")));
            self.tell_room(
                note.line(Tone::Hint, "`take all` picks it up.").choice("Take all", "take all"),
            );
        }
    }

    /// To the solver if they are here; else on the floor, the coins to whoever is first.
    fn drop_loot(&mut self, puzzle: &Id, solver: Option<Seat>, spoiled: bool) {
        let reward = reward_of(self.dungeon, puzzle);
        let loot = Loot::roll(self.dungeon, reward, self.dice);
        let (mut own, mut floor, mut note) = (Vec::new(), Items::default(), Note::default());
        for (item, amount) in loot.items.iter() {
            match solver {
                _ if self.world().keys.contains(item) => {
                    note = note.line(
                        Tone::Good,
                        format!(
                            "The party pack gains {}.",
                            self.dungeon.the(self.dungeon.item_name(item))
                        ),
                    );
                }
                _ if spoiled && !self.dungeon.is_key(item) => {}
                Some(seat) => {
                    self.receive(seat, item, amount);
                    own.push(self.stack_name(item, amount));
                }
                None => {
                    self.state_mut().floor.add(item, amount);
                    floor.add(item, amount);
                }
            }
        }
        let finder = solver.or_else(|| self.seats().next());
        if let Some(seat) = finder.filter(|_| loot.coins > 0 && !spoiled) {
            let member = self.member_mut(seat);
            member.coins = member.coins.saturating_add(loot.coins);
            own.push(count(loot.coins, "coin"));
        }
        if spoiled
            && (loot.coins > 0 || loot.items.iter().any(|(item, _)| !self.dungeon.is_key(item)))
        {
            note = note.line(Tone::Bad, "What it guarded lies ruined in the wreck.");
        }
        match finder.filter(|_| !own.is_empty()) {
            Some(seat) => self.narrate(seat, "receive", &list(&own, "and"), note),
            None => self.tell_room(note),
        }
        self.tell_of_finds(&floor);
    }

    /// Pays a player whatever the ledger says they are owed.
    pub fn settle_player(&mut self, seat: Seat) {
        let (world, me) = (self.ledger().world.clone(), self.player(seat).id());
        for (id, (_, solve)) in &world.solved {
            if solve.solver == me
                && self.dungeon.multi_parts.contains_key(id)
                && !self.member(seat).paid.contains(id)
            {
                self.member_mut(seat).paid.insert(id.clone());
                self.drop_loot(id, Some(seat), false);
            }
            if self.player(seat).awarded.contains(id) || solve.present.binary_search(&me).is_err() {
                continue;
            }
            let legend = legend_for(self.dungeon, solve);
            if legend > 0 {
                self.award(seat, id, legend);
            }
        }
    }

    fn award(&mut self, seat: Seat, puzzle: &Id, legend: u32) {
        self.live.players[seat].awarded.insert(puzzle.clone());
        self.out
            .changes
            .push(Change::Award { character: self.player(seat).id(), puzzle: puzzle.clone() });
        let character = self.character_mut(seat);
        let reached = character.milestones().0;
        character.legend += u64::from(legend);
        let milestone = character.milestones().0 > reached;
        let mut note = Note::default().tag(
            Tone::Good,
            format!("+{legend} Legend"),
            self.dungeon.puzzle_name(puzzle),
        );
        if milestone {
            note = note
                .line(Tone::Good, "A milestone! Type `raise ATTRIBUTE` to spend the point.")
                .choice("Raise an attribute", "score");
        }
        self.tell(seat, note);
    }
}
