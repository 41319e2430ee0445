//! An event, without a server.

use uuid::Uuid;

use super::entering::{self, Decision};
use super::views::{CellState, Phase};
use super::*;
use crate::game::{EventClock, Milestone, Ruling};
use crate::world::{World, gatehouse};

const MINUTE: u64 = 60_000;

struct Trial {
    contest: Contest,
    world: std::sync::Arc<World>,
    plays: Vec<Play>,
}

fn entrant(number: u128) -> Entrant {
    Entrant { id: Uuid::from_u128(number), name: format!("P{number}") }
}

impl Trial {
    fn new(team_size: usize) -> Self {
        let (code, board_key, dungeon) = ("CODE".into(), "KEY".into(), "Gatehouse".into());
        let setup = Setup { code, board_key, dungeon, minutes: 60, team_size, lobby: Uuid::nil() };
        Self {
            contest: Contest::new(setup, []),
            world: gatehouse(),
            plays: vec![Play::default(); 9],
        }
    }

    /// One player in each, and the clock starts at 0.
    fn started(teams: &[&str]) -> Self {
        let mut trial = Self::new(6);
        teams.iter().zip(1..).for_each(|(team, number)| trial.join(number, team).unwrap());
        trial.at(0, Step::Started);
        (0..teams.len()).for_each(|team| trial.at(0, Step::Housed { team, delve: Uuid::new_v4() }));
        trial
    }

    fn at(&mut self, minute: u64, step: Step) {
        self.contest.apply(Record { at: minute * MINUTE, host: Some("Odin".into()), step });
    }

    fn decide(
        &mut self,
        minute: u64,
        decide: impl FnOnce(&Scoresheet) -> Decision,
    ) -> Result<(), String> {
        decide(&self.sheet(minute))?.into_iter().for_each(|step| self.at(minute, step));
        Ok(())
    }

    fn join(&mut self, number: u128, team: &str) -> Result<(), String> {
        self.decide(0, |sheet| entering::join(sheet.contest, entrant(number), team, |_| true))
    }

    fn sheet(&self, minute: u64) -> Scoresheet<'_> {
        Scoresheet::new(&self.contest, &self.world, &self.plays, minute * MINUTE)
    }

    fn reach(&mut self, team: TeamId, minute: u64, milestone: Milestone) {
        self.plays[team].note(Moment { at: minute * MINUTE, deed: Deed::Reached(milestone) });
    }

    fn puzzle(&self, place: usize) -> String {
        self.world.dungeon.puzzles[place].def.id.clone()
    }

    /// The one whose code is 7142.
    fn lock(&self) -> (usize, String) {
        let is_lock = |it: &crate::content::Puzzle| it.def.combination_data.is_some();
        let place = self.world.dungeon.puzzles.values().position(is_lock).unwrap();
        (place, self.puzzle(place))
    }

    fn solve(&mut self, team: TeamId, minute: u64, place: usize) {
        self.reach(
            team,
            minute,
            Milestone::Solved { puzzle: self.puzzle(place), by: None, went_round: false },
        );
    }

    fn guess(&mut self, team: TeamId, minute: u64, guess: &str) {
        self.reach(
            team,
            minute,
            Milestone::Guessed { puzzle: self.lock().1, by: None, guess: guess.into() },
        );
    }

    fn order(&self, minute: u64) -> Vec<String> {
        self.sheet(minute).standings().iter().map(|it| format!("{} {}", it.rank, it.team)).collect()
    }

    fn sizes(&self) -> Vec<usize> {
        self.contest.teams().map(|(_, team)| team.members.len()).collect()
    }
}

#[test]
fn the_clock_leaves_out_pauses_and_downtime_and_can_be_extended_after_the_end() {
    let mut trial = Trial::started(&["Red"]);
    trial.at(10, Step::Paused);
    assert_eq!(trial.contest.clock.ruling(), EventClock::Halted { millis_left: 50 * MINUTE });
    trial.at(15, Step::Resumed);
    trial.at(100, Step::Interrupted { since: 20 * MINUTE });
    let clock = &trial.contest.clock;
    assert_eq!([12, 18, 50, 105].map(|it| clock.elapsed(it * MINUTE) / MINUTE), [10, 13, 15, 20]);
    assert_eq!(refereeing::ending(&trial.contest, 144 * MINUTE, |_| false), None);
    assert_eq!(refereeing::ending(&trial.contest, 145 * MINUTE, |_| false), Some(Ending::TimeUp));
    trial.at(146, Step::Ended(Ending::TimeUp));
    assert!(
        trial.contest.clock.counts(145 * MINUTE) && !trial.contest.clock.counts(145 * MINUTE + 1)
    );
    trial.decide(150, |sheet| refereeing::extend(sheet, "5 minutes")).unwrap();
    let last = trial.contest.teams[0].rulings.last();
    assert_eq!(last, Some(&Ruling::Clock(EventClock::Running { ends: 155 * MINUTE })));
}

#[test]
fn standings_go_by_finish_then_solves_then_the_last_solve_with_penalties() {
    let mut trial = Trial::started(&["None", "Late", "Early", "Most", "Slow", "Quick", "Idle"]);
    for (team, minute, puzzle) in
        [(1, 9, 0), (2, 8, 0), (3, 30, 0), (3, 40, 1), (4, 5, 0), (5, 5, 0), (0, 61, 0)]
    {
        trial.solve(team, minute, puzzle);
    }
    trial.reach(4, 50, Milestone::Finished);
    trial.reach(5, 45, Milestone::Finished);
    assert_eq!(
        trial.order(62),
        ["1 Quick", "2 Slow", "3 Most", "4 Early", "5 Late", "6 None", "6 Idle"]
    );
    for line in ["quick 6", "#3 2 min"] {
        trial.decide(55, |sheet| refereeing::penalise(sheet.contest, line)).unwrap();
    }
    assert_eq!(trial.order(62)[..5], ["1 Slow", "2 Quick", "3 Most", "4 Late", "5 Early"]);
    assert_eq!(trial.sheet(62).standings()[1].finished, Some(51 * 60));
    assert!(refereeing::penalise(&trial.contest, "Quick -7").is_err());
}

#[test]
fn dealing_makes_few_and_even_teams() {
    for (size, waiting, sizes) in
        [(4, 9, vec![4, 4, 3]), (4, 2, vec![4]), (2, 3, vec![2, 2, 1]), (6, 17, vec![5, 5, 5, 4])]
    {
        let mut trial = Trial::new(size);
        (100..102).for_each(|number| trial.join(number, "ravens").unwrap());
        (1..=waiting).for_each(|number| trial.join(number, "").unwrap());
        trial
            .decide(0, |sheet| refereeing::start(sheet.contest, sheet.contest.waiting.clone()))
            .unwrap();
        assert_eq!((trial.sizes(), trial.contest.phase()), (sizes, Phase::Running));
        assert!(trial.contest.teams.iter().skip(1).all(|it| it.name != "Ravens"));
    }
}

#[test]
fn teams_fill_and_cannot_be_changed_after_the_start() {
    let mut trial = Trial::new(2);
    for (number, team) in
        [(1, "Night  Owls"), (2, "\"night owls\""), (3, "Solo"), (3, "Duo"), (4, "Trio")]
    {
        trial.join(number, team).unwrap();
    }
    assert!(trial.join(3, "NIGHT OWLS").unwrap_err().contains("is full"));
    let names: Vec<_> = trial.contest.teams().map(|(_, it)| &*it.name).collect();
    assert_eq!(names, ["Night Owls", "Trio", "Duo"]);
    for name in ["all", "#9", "`look`", "[SOLVED]", "a;quit", "!!!", &"x".repeat(25)] {
        assert!(trial.join(5, name).is_err() && !trial.contest.has(entrant(5).id), "{name}");
    }
    trial.at(0, Step::Started);
    assert!(trial.join(3, "Trio").unwrap_err().contains("only the host"));
    (5..=7).for_each(|number| trial.join(number, "").unwrap());
    assert_eq!(trial.sizes(), [2, 2, 2, 1]);
    trial.at(1, Step::Left { who: entrant(5).id, barred: true });
    assert!(trial.join(5, "").is_err());
    trial.decide(2, |sheet| entering::move_to(sheet.contest, entrant(5), "#1")).unwrap();
    assert_eq!(trial.sizes(), [3, 1, 2, 1]);
}

#[test]
fn the_longest_name_that_a_line_begins_with_is_the_team() {
    let trial = Trial::started(&["Red", "Red Team"]);
    for (line, found) in [
        ("red team look up", (1, "look up")),
        ("Red: team up", (0, "team up")),
        ("#1 team", (0, "team")),
    ] {
        assert_eq!(find_team(&trial.contest, line), Ok(found));
    }
    assert!(find_team(&trial.contest, "Rde x").unwrap_err().contains("`event teams`"));
}

#[test]
fn an_accepted_answer_counts_from_when_a_team_gave_it() {
    let mut trial = Trial::started(&["Red", "Blue"]);
    let (place, lock) = trial.lock();
    trial.guess(0, 3, "1-1-1-1");
    trial.guess(1, 4, "2222");
    for (answer, why) in [("7142", "already"), ("12", "No player could"), ("", "Add the answer")] {
        let refusal = refereeing::accept(&trial.sheet(9), &format!("{lock} {answer}")).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
    trial.decide(9, |sheet| refereeing::accept(sheet, &format!("{lock} 1 1 1 1"))).unwrap();
    let sheet = trial.sheet(9);
    let cell = &sheet.scores[0].cells[place];
    assert_eq!((cell.state, cell.solved, cell.wrong), (CellState::Solved, Some(180), 0));
    let (accept, open) = (
        Ruling::Accept { puzzle: lock.clone(), guess: "1-1-1-1".into() },
        Ruling::Open { puzzle: lock },
    );
    assert_eq!(trial.contest.teams[0].rulings[1..], [accept.clone(), open]);
    assert_eq!(trial.contest.teams[1].rulings[1..], *std::slice::from_ref(&accept));
    trial.at(10, Step::Housed { team: 2, delve: Uuid::new_v4() });
    assert_eq!(trial.contest.teams[2].rulings[0], accept);
}

#[test]
fn an_author_gets_the_median_time_and_the_commonest_wrong_answers() {
    let mut trial = Trial::started(&["A", "B", "C", "D"]);
    let (place, lock) = trial.lock();
    let room = trial.world.dungeon.puzzles[place].room.clone().unwrap();
    for (team, (seen, solved)) in [(1, 3), (2, 12), (3, 7), (4, 50)].into_iter().enumerate() {
        trial.reach(team, seen, Milestone::Discovered { room: room.clone() });
        trial.guess(team, seen, if team == 0 { "0451" } else { "2417" });
        trial.solve(team, solved, place);
    }
    trial.reach(1, 5, Milestone::Hinted { puzzle: lock.clone() });
    trial.at(50, Step::Opened { team: 3, puzzle: lock });
    let view = console(&trial.sheet(55), None, &|_| true);
    let ids: Vec<_> = view.puzzles.iter().map(|it| &*it.id).collect();
    assert_eq!(ids[..3], ["bell-frame", "tally-lock", "tollkeeper"]);
    let row = &view.puzzles[1];
    assert_eq!((row.median, row.hints, row.solved_by), (Some(4 * 60), 1, 4));
    let wrong: Vec<_> = row.wrong.iter().map(|it| (&*it.guess, it.teams.len())).collect();
    assert_eq!(wrong, [("2417", 3), ("0451", 1)]);
    assert_eq!(view.teams[0].stuck, Some(52 * 60));
    let public = serde_json::to_string(&view.board).unwrap();
    assert!(!public.contains("2417") && !public.contains(&row.name));
}

#[test]
fn names_and_guesses_stay_text_in_a_spreadsheet() {
    for kept in ["Ravens", "7142", "0", "a=b", "Ægir, \"Jr\""] {
        assert_eq!(export::text(kept), kept);
    }
    for guarded in
        ["=1+1", "+1", "-2", "@SUM(A1)", " =A1", "0451", "1/2", "1e5", "1234567890123456", "'x"]
    {
        assert_eq!(export::text(guarded), format!("'{guarded}"));
    }
    let mut trial = Trial::started(&["=cmd|' /c calc'!A1"]);
    trial.guess(0, 2, "=HYPERLINK(\"a\",\"b\")");
    let file = export::file(&trial.sheet(3), "guesses.csv").unwrap();
    let row = csv::Reader::from_reader(&file[..]).records().next().unwrap().unwrap();
    assert_eq!(
        (&row[0], &row[1], &row[5]),
        ("120", "'=cmd|' /c calc'!A1", "'=HYPERLINK(\"a\",\"b\")")
    );
}

#[test]
fn the_exported_log_has_an_action_and_its_words_in_columns_of_their_own() {
    let mut trial = Trial::started(&["Red"]);
    trial.at(1, Step::Nudged { team: Some(0), text: "Try this:".into() });
    let file = String::from_utf8(export::file(&trial.sheet(2), "actions.csv").unwrap()).unwrap();
    assert_eq!(file.lines().last(), Some("60,Odin,nudged Red,Try this:"));
}
