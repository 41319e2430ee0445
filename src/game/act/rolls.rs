//! One roll of an approach, and how a try ends.

use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, ResultType};
use crate::game::Arrival;
use crate::game::naming::{handle, words};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::{Fact, Way};
use crate::game::view::{Note, PuzzleEvent, RollView, Tone, View};
use crate::rules::dice::Formula;
use crate::rules::odds::{RollResult, roll_pool, successes};
use crate::rules::text::count;

const SHOCK: Formula = Formula::new(2, 6);
/// What each blow of Destruction costs, unless the approach says.
const STRAIN: Formula = Formula::new(1, 3);
const VERY_LOUD: u32 = 9;

/// Destruction is very loud unless its author says otherwise.
pub fn noise_of(approach: &Approach) -> u32 {
    match approach.noise_level {
        0 if approach.archetype == Archetype::Destruction => VERY_LOUD,
        noise => noise.min(10),
    }
}

impl<'a> Scene<'a> {
    pub fn attempt(&mut self, seat: Seat, puzzle: &'a Puzzle, approach: &'a Approach) -> Done {
        let (id, way) = (&puzzle.def.id, &approach.solution_id);
        self.check_open(puzzle)?;
        if let Some(reason) = self.unavailable(seat, puzzle, approach) {
            return refuse(reason);
        }
        let mind = self.mind(seat);
        (mind.last_try, mind.focus) = (Some((id.clone(), way.clone())), Some(id.clone()));
        self.check_ready(seat)?;
        self.mind(seat).past_menu = true;
        self.break_cover(seat);
        let before = self.approach_state(id, way);
        let roll = self.roll(seat, puzzle, approach);
        let result = roll.result;
        self.tell(seat, View::Roll(Box::new(RollView { own: true, ..roll.clone() })));
        self.tell_others(seat, View::Roll(Box::new(roll)));
        self.tire(seat, 1);
        self.interrupt(None);

        let destruction = approach.archetype == Archetype::Destruction;
        let (solution, success) = (Some(way.clone()), result == RollResult::Success);
        let attempted = PuzzleEvent::PuzzleAttempted { puzzle: id.clone(), solution, success };
        let mut note = self.tell_result(seat, puzzle, approach, result).event(attempted);
        if before.tally.rolls == 0 {
            let cost = approach.damage.or(destruction.then_some(STRAIN));
            if before.shorted {
                note = note.line(Tone::Bad, "The shorted wiring bites.");
            }
            for damage in cost.into_iter().chain(before.shorted.then_some(SHOCK)) {
                let amount = damage.roll(self.dice);
                note = self.hurt(seat, amount, note);
            }
        }
        if result != RollResult::Continuing || destruction {
            note = self.end_try(seat, puzzle, approach, result, note);
        }
        self.tell_room(note);
        match result {
            RollResult::Success => self.succeed(seat, puzzle, approach),
            _ => self.offer_retry(seat, result),
        }
        Ok(())
    }

    fn roll(&mut self, seat: Seat, puzzle: &Puzzle, approach: &Approach) -> RollView {
        let (pool, dc, moment) =
            (self.pool(seat, approach), self.dc(puzzle, approach), self.moment());
        let faces = roll_pool(self.dice, pool);
        let (gained, destruction) =
            (successes(&faces), approach.archetype == Archetype::Destruction);
        let whole = self.puzzle_mut(&puzzle.def.id);
        (whole.begun, whole.fumbled) = (true, false);
        let state = self.approach_mut(&puzzle.def.id, &approach.solution_id);
        let (result, progress, target, rolls_left) = if destruction {
            let full = approach.full_hit_points();
            state.worn = state.worn.saturating_add(1 + gained).min(full);
            (
                if state.worn == full { RollResult::Success } else { RollResult::Continuing },
                state.worn,
                full,
                None,
            )
        } else {
            let reached = state.tally.successes + gained;
            let result = state.tally.add(&faces, dc);
            let going_on = result == RollResult::Continuing;
            let ends = approach
                .time_limit
                .map(|turns| moment.turn + u64::from(turns.max(1)) * moment.stretch);
            state.ends = state.ends.or(ends).filter(|_| going_on);
            let rolls_left = state.tally.rolls_left(dc).map(|left| if going_on { left } else { 0 });
            (result, reached.min(dc), dc, rolls_left)
        };
        RollView {
            roller: self.name(seat),
            own: false,
            puzzle: puzzle.def.id.clone(),
            puzzle_name: puzzle.def.name.clone(),
            approach: approach.name.clone(),
            attribute: approach.attribute(&self.player(seat).character),
            helpers: self.helpers(seat).into_iter().map(|helper| self.name(helper)).collect(),
            successes: gained,
            faces,
            progress,
            target,
            destruction,
            rolls_left,
            result,
        }
    }

    fn tell_result(
        &mut self,
        seat: Seat,
        puzzle: &Puzzle,
        approach: &Approach,
        result: RollResult,
    ) -> Note {
        let state = self.approach_state(&puzzle.def.id, &approach.solution_id);
        let note = Note::default();
        // Narratives address whoever rolled, so the others must be told who that is.
        let told = |text: &Option<String>| text.clone().unwrap_or_default();
        match result {
            RollResult::Fumble => self.fumble(seat, puzzle, approach),
            RollResult::Success => {
                self.tell_narrative(seat, Tone::Good, told(&approach.success_narrative));
                note
            }
            RollResult::Failure => {
                self.tell_narrative(seat, Tone::Plain, told(&approach.failure_narrative));
                note.line(
                    Tone::Bad,
                    format!(
                        "The try is over. The tally keeps {} for the next.",
                        state.tally.successes
                    ),
                )
            }
            RollResult::Continuing => match state.ends {
                Some(ends) => note.line(
                    Tone::Warning,
                    format!(
                        "Hurry: {} left.",
                        self.turns_phrase(ends.saturating_sub(self.now.turn))
                    ),
                ),
                None => note,
            },
        }
    }

    /// Authored text that says "you" goes to the roller alone.
    pub fn tell_narrative(&mut self, seat: Seat, tone: Tone, text: String) {
        let personal = words(&text).iter().any(|word| word.starts_with("you") && word != "young");
        if personal {
            self.tell(seat, Note::new(tone, text))
        } else {
            self.tell_room(Note::new(tone, text))
        }
    }

    /// A try costs its time and makes its noise once, as it ends.
    fn end_try(
        &mut self,
        seat: Seat,
        puzzle: &Puzzle,
        approach: &Approach,
        result: RollResult,
        mut note: Note,
    ) -> Note {
        self.dismiss_helpers(seat);
        self.spend_minutes(approach.time_cost);
        if matches!(result, RollResult::Success | RollResult::Fumble) {
            note = self.use_up(seat, approach, note);
        }
        match result {
            RollResult::Failure | RollResult::Fumble => {
                self.tire(seat, approach.time_cost.saturating_mul(3))
            }
            RollResult::Continuing => self.tire(seat, approach.time_cost),
            RollResult::Success => {}
        }
        let fumbled = result == RollResult::Fumble;
        let did = if fumbled { "fumbled" } else { "tried" };
        let cause = format!(
            "{} {did} {} on {}",
            self.name(seat),
            approach.name,
            self.dungeon.the(&puzzle.def.name)
        );
        self.make_noise(noise_of(approach), fumbled, cause, note)
    }

    fn use_up(&mut self, seat: Seat, approach: &Approach, note: Note) -> Note {
        let lasts = |item: &str| {
            self.dungeon.is_key(item) || self.dungeon.items.get(item).is_some_and(|item| item.tool)
        };
        let spent: Vec<_> =
            approach.materials().filter(|(item, amount)| *amount > 0 && !lasts(item)).collect();
        let mut names = Vec::new();
        for (item, amount) in spent {
            self.member_mut(seat).items.remove(item, amount);
            names.push(self.stack_name(item, amount));
        }
        if approach.charges() > 0 {
            let member = self.member_mut(seat);
            member.charges = member.charges.saturating_sub(approach.charges());
            names.push(count(approach.charges(), "toolkit charge"));
        }
        if names.is_empty() {
            note
        } else {
            note.line(Tone::Plain, format!("Used up: {}.", names.join(", ")))
        }
    }

    fn offer_retry(&mut self, seat: Seat, result: RollResult) {
        if self.player(seat).is_downed() {
            return;
        }
        let wait = self
            .wait_until(self.member(seat).next_roll)
            .filter(|_| result != RollResult::Continuing);
        let when = wait.map(|wait| format!(" in {wait}")).unwrap_or_default();
        let note = Note::new(
            Tone::Hint,
            format!("Type `retry` to roll again{when}, or `back` for the other ways."),
        );
        self.tell(seat, note.choice("Roll again", "retry").choice("Other ways", "back"));
    }

    fn succeed(&mut self, seat: Seat, puzzle: &'a Puzzle, approach: &'a Approach) {
        let (def, way) = (&puzzle.def, &approach.solution_id);
        let far_side = self.dungeon.far_side(puzzle, approach);
        match (puzzle.result_of(approach), far_side) {
            (ResultType::RevealClue, _) => {
                let fresh = !std::mem::replace(&mut self.approach_mut(&def.id, way).spent, true);
                let note = match approach.clue.as_ref().filter(|_| fresh) {
                    Some(clue) => self.share_clue(puzzle, clue, Note::default()),
                    None => self.reveal_hint(puzzle, Note::default()),
                };
                self.tell_room(note);
            }
            (ResultType::ReduceDc, _) => {
                self.approach_mut(&def.id, way).spent = true;
                let primary = || def.solutions.iter().find(|other| other.solution_id != *way);
                let target = approach
                    .target_solution_id
                    .as_ref()
                    .and_then(|id| puzzle.approach(id))
                    .or_else(primary);
                if let Some(target) = target {
                    let note = self.reveal_approach(puzzle, &target.solution_id, Note::default());
                    let note = self.ease(puzzle, target, approach.dc_bonus.unwrap_or(1), note);
                    self.tell_room(note);
                }
            }
            (ResultType::BypassPuzzle, Some(room)) => {
                self.record(Fact::Bypassed { puzzle: def.id.clone(), room: room.clone() });
                self.narrate(
                    seat,
                    "get",
                    &format!("past {}", self.dungeon.the(&def.name)),
                    Note::default(),
                );
                self.advise(
                    seat,
                    format!(
                        "From the far side, `open {}` lets everyone through.",
                        handle(&def.name, &def.id)
                    ),
                );
                self.go_to(seat, room, Arrival::Slipped);
            }
            (result, _) => {
                self.conclude(seat, puzzle, Way::Approach(way.clone()));
                if let Some(room) =
                    approach.leads_to.as_ref().filter(|_| result == ResultType::RevealAlternate)
                {
                    let news = format!(
                        "A side way leads to {}. Anyone can `enter way`.",
                        self.dungeon.room_name(room)
                    );
                    self.tell_room(
                        Note::new(Tone::Good, news).choice("Take the side way", "enter way"),
                    );
                }
            }
        }
    }
}
