//! Forming a crew, being dealt in, and what happens when someone goes.

use super::*;
use crate::game::state::Task;
use crate::game::{Change, Leaving, Needs, Order};
use crate::mechanisms::Viewer;

pub const NAMES: [&str; 8] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

pub fn door(kind: &str, data: Value) -> Value {
    let field = format!("{}{}Data", kind[..1].to_lowercase(), &kind[1..]);
    json!({"puzzles": [{"id": "door", "name": "Door", "type": kind, field: data}]})
}

impl Party {
    /// So many stand in the hall, and have joined the crew of its door.
    pub(super) fn crew_of(size: usize, parts: Value) -> Self {
        let mut party = Self(Table::new(corridor(parts), 1));
        for name in &NAMES[..size] {
            party.join(name, Build::Warrior);
            party.types(name, "north; solve");
        }
        party
    }

    /// The next right move of the room's first crew, and someone who can make it.
    pub(super) fn next_move(&self, room: &str) -> Option<(String, String)> {
        let state = self.disk.room(room);
        let crew = state.crews.all.first()?;
        let (mechanism, board) = match &crew.task {
            Task::Trial(trial) => (trial.rung.mechanism(), trial.board.clone()),
            Task::Puzzle(id) => (
                self.world.dungeon.puzzles[id].mechanism.clone()?,
                state.puzzles.get(id)?.mechanism.clone()?,
            ),
        };
        let line = mechanism.solution(&board).into_iter().next()?;
        let workers =
            mechanism.workers(&board, &mechanism.read(&board, line.verb, &line.text).ok()?);
        let can = |held: Viewer| workers.is_none_or(|it| it.shares(6).any(|it| held.holds(it)));
        let worker =
            crew.holders().find(|hand| can(crew.viewer(hand.id))).expect("nobody can move");
        Some((worker.name.clone(), line.to_string()))
    }

    pub(super) fn play_stage(&mut self, room: &str) {
        while let Some((name, line)) = self.next_move(room) {
            self.settle();
            self.send(&name, &line);
            self.settle();
        }
    }
}

fn boiler(size: usize) -> Party {
    let mut party = Party::crew_of(size, door("CrewGauges", json!({"stages": 1})));
    party.ada("begin");
    party
}

#[test]
fn those_elsewhere_hear_of_a_crew_and_come_with_one_command() {
    let mut party = Party::at_start(corridor(door("Pilot", json!({}))));
    party.bo("crew ada").has("Ada is in no crew");
    party
        .ada("north; solve")
        .has("You join the crew of the Door")
        .has("alone and hold every share");
    party.saw("Bo").has("Ada is forming a crew for the Door, in Hall").has("crew Ada");
    party.bo("crew").has("You join the crew");
    party.ada("begin").has("You see the bats").has("The others").has("1. Shift").lacks("The moths");
    party.saw("Bo").has("You see the moths").lacks("The bats");
}

#[test]
fn alone_you_hold_two_and_past_six_people_pair_up() {
    boiler(1).ada("station").has("Steam reads").has("Brine reads").has("Every share is yours");
    let mut party = boiler(8);
    party.types("Gus", "station").has("Steam reads").lacks("Brine reads");
    party.types("Hal", "station").has("Brine reads").lacks("Steam reads");
    party.leave("Ada", Leaving::Quit);
    party.saw("Bo").lacks("takes over");
    party.types("Gus", "adjust a +1").has("You adjust valve A");
}

#[test]
fn a_move_is_made_only_by_whoever_holds_it() {
    let mut party = boiler(3);
    party.ada("adjust b +1").has("Only Bo can make that move");
    party.join("Di", Build::Tank);
    party.types("Di", "north; vent").has("not in that crew").has("solve door");
    party.types("Di", "solve; vent").has("no share of this stage").lacks(" reads ");
    party.ada("station").has("Attempts: 3/3").has("Di (joins the next stage)");
}

#[test]
fn a_newcomer_is_dealt_in_afresh_only_by_someone_who_is_playing() {
    let mut party = boiler(2);
    party.ada("begin afresh").has("in play already");
    party.join("Cy", Build::Tank);
    party.types("Cy", "north; begin; begin afresh").has("in play already").lacks(" reads ");
    party.ada("begin").has("begin afresh");
    party.ada("begin afresh").has("for Ada, Bo and Cy");
    party.saw("Cy").has("Oil reads");
}

#[test]
fn the_shares_of_someone_who_walks_off_or_is_benched_pass_at_once_and_come_back() {
    let mut party = boiler(3);
    party.bo("south").has("You leave your crew");
    party.saw("Ada").has("You take over Brine");
    party.bo("north; solve").has("still in play").has("You take back Brine").has("Brine reads");
    party.ada("station").lacks("Brine reads");

    let bench = |on| Order::Bench { who: Table::id("Cy"), name: "Cy".into(), on };
    Screen::of(&party.order("Ada", bench(true))).has("You take over Oil");
    party.types("Cy", "station").has("You (benched)").lacks("Oil reads");
    party.order("Ada", bench(false));
    party.types("Cy", "station").has("Oil reads");
    party.set_needs("Cy", Needs { away: true, ..Needs::default() });
    party.ada("station").has("Oil reads").has("Cy (away)");
}

#[test]
fn a_dropped_connection_keeps_its_share_for_two_turns() {
    let mut party = boiler(2);
    party.leave("Bo", Leaving::Dropped);
    party.wait(1).lacks("take over");
    party.wait(1).once("You take over Brine");
    party.leave("Ada", Leaving::Dropped);
    party.join("Ada", Build::Warrior);
    party.ada("station").has("Brine reads");
    party.join("Bo", Build::Warrior);
    party.saw("Bo").has("still in your crew").has("You take back Brine").has("Brine reads");
}

#[test]
fn the_crew_takes_over_from_someone_idle_until_they_stir() {
    let mut party = boiler(2);
    party.wait(9);
    party.ada("relieve bo").has("you can take over in");
    party.wait(1);
    party.ada("relieve bo; adjust b +1").has("You take over Brine").has("You adjust valve B");
    party.bo("say sorry").has("You take back Brine");
    party.ada("adjust b -1").has("Only Bo");
}

#[test]
fn whoever_asks_to_take_over_is_the_one_who_does() {
    let mut party = boiler(3);
    party.wait(10);
    party.types("Cy", "relieve bo").once("You take over Brine");
}

#[test]
fn a_bare_direction_neither_steers_nor_walks_a_pilot_away() {
    let mut party = Party::crew_of(2, door("Pilot", json!({})));
    party.ada("begin; s").has("steer south").has("go south");
    assert_eq!(party.room_of("Ada"), "hall");
    party.ada("go south").has("Porch");
}

#[test]
fn the_games_take_the_words_that_their_rules_use() {
    Party::crew_of(1, door("Manual", json!({}))).ada("begin; pull pin 1").has("You pull pin 1");
    boiler(1).ada("turn a +1").has("You adjust valve A by +1");
    let mut party = Party::crew_of(2, door("Oracles", json!({})));
    party
        .ada("begin; try 123; try 124")
        .once("You probe")
        .has("Only Bo")
        .has("for whoever hears the Crow");
}

#[test]
fn a_valve_need_not_be_named_by_someone_who_has_one_and_a_bare_turn_is_asked_about() {
    let mut party = boiler(4);
    party.ada("adjust -2").has("You adjust valve A by -2").has("No change in Steam.");
    party.ada("A +1").has("adjust A +1").lacks("You adjust");
    party.ada("yes").has("You adjust valve A by +1");
    party.ada("B +1").lacks("adjust B");
    boiler(1).ada("adjust -2").has("Name a valve");
}

#[test]
fn a_harder_boiler_shows_a_mark_only_once_its_needle_has_been_near() {
    let mut party = Party::crew_of(1, door("CrewGauges", json!({"difficulty": "hard"})));
    party.ada("begin").has("its mark is out of sight").lacks(", on target").lacks(" too ");
    while let Some((name, line)) = party.next_move("hall").filter(|(_, line)| line != "vent") {
        party.types(&name, &line);
    }
    party.ada("station").lacks("out of sight");
}

#[test]
fn a_lost_stage_is_heard_and_another_is_dealt() {
    let mut party = boiler(2);
    party.ada("vent; vent; vent").has("Off target: Steam").has("[Stage lost]").has("Alert");
    party.bo("begin").has("Attempts: 3/3");
    party.play_stage("hall");
    assert!(party.is_solved("door"));
}

#[test]
fn a_crew_earns_a_quarter_more_and_then_breaks_up() {
    let legend = |party: &Party, name| party.disk.character(Table::id(name)).legend;
    let (mut alone, mut party) = (boiler(1), boiler(2));
    party.join("Cy", Build::Tank);
    alone.play_stage("hall");
    party.play_stage("hall");
    party.saw("Ada").has("solved by Ada and Bo");
    let usual = legend(&alone, "Ada");
    let earned = ["Ada", "Bo", "Cy"].map(|name| legend(&party, name));
    assert_eq!(earned, [usual + usual.div_ceil(4), usual + usual.div_ceil(4), usual]);
    party.ada("station; look").has("not in").lacks("in a crew)");
}

#[test]
fn restoring_the_puzzle_ends_the_stage_and_keeps_the_crew() {
    let mut party = boiler(2);
    party.order("Ada", Order::Restore("door".into()));
    party.bo("station").lacks(" reads ").has("When everyone is in");
    party.bo("begin").has("Brine reads");
}

#[test]
fn a_crew_climbs_its_own_track_apart_from_the_ladder() {
    let mut party = Party::at_start(corridor(json!({})));
    party.ada("trial manual").has("Manual 1");
    party.saw("Bo").has("Ada is forming a crew for Manual 1 (easy)");
    party.bo("trial manual; trial oracles hard").has("Oracles 1");
    party.saw("Ada").has("Bo takes the crew to Oracles 1 (hard)").has("Find the one code");
    party.ada("begin");
    party.restart();
    party.play_stage("porch");
    party.saw("Bo").has("[TRIAL WON] Oracles 1 (hard), by Ada and Bo: 0 slips");
    party.bo("ladder").has("ladder: 3 stars").lacks("★").has("(level 2, 3 stars)");
    let is_of_two =
        |it: &&Change| matches!(it, Change::FirstSolve { result, .. } if result.size == 2);
    assert_eq!(party.disk.trials.iter().filter(is_of_two).count(), 2);
    party.bo("begin").has("Oracles 2");
    party.bo("trial 1").has("Trial 1");
    party.saw("Ada").has("You take over the Crow");
}

#[test]
fn a_trial_that_everyone_left_is_taken_up_where_it_stood() {
    let mut party = Party::at_start(corridor(json!({})));
    party.ada("trial gauges; begin; adjust a +2; vent on trial; north; south");
    party.ada("trial gauges").has("A at 2").has("Attempts: 2/3");
}

#[test]
fn a_hint_at_a_crews_door_says_how_to_join() {
    Party::in_hall(door("Pilot", json!({}))).ada("hint").has("joins its crew");
}
