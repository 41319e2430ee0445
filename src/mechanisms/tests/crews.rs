//! The crew games, over many deals. Ways are counted here by playing or from the stored stage, so
//! that the dealer's own solver is checked and not trusted.

use std::collections::BTreeSet;

use super::*;
use crate::mechanisms::crew::{ATTEMPTS, FEWEST_SHARES, MOST_SHARES};
use crate::rules::dice::Dice;

const KINDS: [Kind; 4] = [Kind::Pilot, Kind::Manual, Kind::Oracles, Kind::CrewGauges];
const NOW: Moment = Moment { turn: 0, stretch: 1 };

#[derive(Clone)]
struct Deal {
    mechanism: Mechanism,
    state: MechanismState,
    shares: usize,
    name: String,
}

/// Every size and difficulty. Set `CREW_SEEDS` for a longer run.
fn deals(kind: Kind) -> impl Iterator<Item = Deal> {
    let seeds = std::env::var("CREW_SEEDS").map_or(8, |count| count.parse().unwrap());
    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].into_iter().flat_map(
        move |difficulty| {
            let sizes = FEWEST_SHARES..=MOST_SHARES;
            sizes.flat_map(move |size| {
                (0..seeds).map(move |seed| Deal::new(kind, difficulty, size, seed))
            })
        },
    )
}

impl Deal {
    fn new(kind: Kind, difficulty: Difficulty, shares: usize, seed: u64) -> Self {
        let mechanism = mechanism(kind, json!({"difficulty": difficulty, "stages": 1}));
        let mut state = mechanism.deal(seed);
        mechanism.begin(&mut state, shares);
        Self {
            mechanism,
            state,
            shares,
            name: format!("{kind} {difficulty}, {shares} shares, seed {seed}"),
        }
    }

    fn everyone(&self) -> Viewer {
        Viewer::holding(0..self.shares)
    }

    fn stage(&self) -> Value {
        serde_json::to_value(&self.state).unwrap()[self.mechanism.kind().name()]["stage"].take()
    }

    fn with(&self, change: impl FnOnce(&mut Value)) -> Self {
        let mut state = serde_json::to_value(&self.state).unwrap();
        change(&mut state[self.mechanism.kind().name()]["stage"]);
        Self { state: from_value(state).unwrap(), ..self.clone() }
    }

    fn play(&mut self, line: &str) -> Result<MoveOutcome<Detail>, Misread> {
        let (verb, text) = crate::rules::text::first_word(line);
        let verb = *self.mechanism.verbs().iter().find(|it| it.name == verb).unwrap();
        let made = self.mechanism.read(&self.state, verb, text)?;
        Ok(self.mechanism.apply(&mut self.state, &made, NOW))
    }

    fn told(&self, line: &str, viewer: Viewer) -> String {
        format!("{:?}", self.mechanism.word(&self.clone().play(line).unwrap(), viewer))
    }

    /// Ways to finish with no slip.
    fn clean_runs(&self, moves: &[String]) -> usize {
        let after = |line: &String| {
            let mut next = self.clone();
            match next.play(line).map(|outcome| outcome.verdict) {
                Ok(Verdict::Solved) => 1,
                Ok(Verdict::Progress) => next.clean_runs(moves),
                _ => 0,
            }
        };
        moves.iter().map(after).sum()
    }

    #[track_caller]
    fn needs_everyone(&self, ways: impl Fn(Option<usize>) -> usize) {
        assert_eq!(ways(None), 1, "{}", self.name);
        for share in 0..self.shares {
            assert!(ways(Some(share)) > ATTEMPTS as usize, "{}: share {share} is spare", self.name);
        }
    }
}

fn steerings() -> Vec<String> {
    ["north", "east", "south", "west", "wait"].map(|way| format!("steer {way}")).into()
}

fn numbers(list: &Value) -> Vec<i64> {
    from_value(list.clone()).unwrap()
}

#[test]
fn a_maze_has_one_way_and_needs_every_layer() {
    for deal in deals(Kind::Pilot) {
        deal.needs_everyone(|missing| {
            let blank = |stage: &mut Value| {
                missing.iter().for_each(|&it| stage["layers"][it]["cells"] = json!(0))
            };
            deal.with(blank).clean_runs(&steerings())
        });
    }
}

#[test]
fn a_device_has_one_way_and_needs_every_page() {
    for deal in deals(Kind::Manual) {
        deal.needs_everyone(|missing| {
            let (mut deal, mut ways) = (deal.clone(), 1);
            let known = missing.map_or(deal.everyone(), |it| deal.everyone().without(it));
            for right in deal.mechanism.solution(&deal.state) {
                let pins = deal.stage()["settings"][0]["pins"].as_array().unwrap().len();
                // Only the holder of a page is told why it guarded a pin.
                let is_open =
                    |pin: &usize| !deal.told(&format!("unpin {pin}"), known).contains(", since");
                ways *= (1..=pins).filter(is_open).count();
                deal.play(&right.to_string()).unwrap();
            }
            ways
        });
    }
}

#[test]
fn one_code_passes_every_oracle_and_none_is_spare() {
    for deal in deals(Kind::Oracles) {
        let length = numbers(&deal.stage()["code"]).len();
        let codes = (0..10_000).map(|code| code.to_string()).filter(|code| code.len() == length);
        let probes: Vec<_> =
            codes.filter_map(|code| deal.clone().play(&format!("probe {code}")).ok()).collect();
        deal.needs_everyone(|missing| {
            let known = missing.map_or(deal.everyone(), |it| deal.everyone().without(it));
            let is_no =
                |line: &Sentence| matches!(line, Sentence::Narration(it) if it.ends_with(" no."));
            probes
                .iter()
                .filter(|it| !deal.mechanism.word(it, known).lines.iter().any(is_no))
                .count()
        });
    }
}

#[test]
fn one_setting_balances_every_gauge_and_none_is_spare() {
    /// A gauge is judged once the last valve that moves it is set.
    fn balances(gauges: &[&Vec<i64>], balance: &[i64], offsets: &mut Vec<i64>) -> usize {
        let is_off = |effects: &&Vec<i64>| {
            effects[offsets.len()..].iter().all(|&it| it == 0)
                && effects.iter().zip(&*offsets).map(|(a, b)| a * b).sum::<i64>() != 0
        };
        match balance.get(offsets.len()) {
            _ if gauges.iter().any(is_off) => 0,
            None => 1,
            Some(right) => (-4..=4).fold(0, |ways, setting| {
                offsets.push(setting - right);
                let more = balances(gauges, balance, offsets);
                offsets.pop();
                ways + more
            }),
        }
    }
    for deal in deals(Kind::CrewGauges) {
        let pipes = deal.stage()["pipes"].take();
        let effects: Vec<Vec<i64>> = from_value(pipes["effects"].clone()).unwrap();
        deal.needs_everyone(|missing| {
            let read = effects
                .iter()
                .enumerate()
                .filter(|(gauge, _)| Some(gauge % deal.shares) != missing);
            balances(
                &read.map(|(_, it)| it).collect::<Vec<_>>(),
                &numbers(&pipes["balance"]),
                &mut Vec::new(),
            )
        });
    }
}

#[test]
fn above_easy_the_needles_do_not_all_start_on_one_side() {
    for deal in deals(Kind::CrewGauges).filter(|it| !it.name.contains("easy")) {
        let pipes = deal.stage()["pipes"].take();
        let balance = numbers(&pipes["balance"]);
        let is_low = |effects: &Value| {
            numbers(effects).iter().zip(&balance).map(|(a, b)| a * b).sum::<i64>() > 0
        };
        let sides: Vec<_> = pipes["effects"].as_array().unwrap().iter().map(is_low).collect();
        assert!(sides.contains(&true) && sides.contains(&false), "{}", deal.name);
    }
}

fn any_move(kind: Kind, dice: &mut Dice) -> String {
    let code: String = (0..3 + dice.below(2)).map(|_| dice.between(1, 5).to_string()).collect();
    match (kind, dice.below(6)) {
        (Kind::Pilot, _) => steerings().swap_remove(dice.below(5)),
        (Kind::Manual, _) => format!("unpin {}", dice.below(9)),
        (Kind::Oracles, 0) => format!("declare {code}"),
        (Kind::Oracles, _) => format!("probe {code}"),
        (_, 0) => "vent".to_owned(),
        _ => {
            format!("adjust {} {:+}", ["a", "b", "c", "f"][dice.below(4)], dice.below(7) as i32 - 3)
        }
    }
}

#[test]
fn after_any_moves_it_survives_json_and_can_be_won() {
    for (kind, mut deal, seed) in KINDS
        .into_iter()
        .flat_map(|kind| deals(kind).zip(0..).map(move |(it, seed)| (kind, it, seed)))
    {
        let (dice, mut is_won) = (&mut Dice::new(seed), false);
        for _ in 0..dice.below(24) {
            is_won |=
                deal.play(&any_move(kind, dice)).is_ok_and(|it| it.verdict == Verdict::Solved);
        }
        assert_eq!(deal.with(|_| {}).state, deal.state, "{}", deal.name);
        // The way back from a wrong turning may cost the stage, and then the next is played.
        for _ in 0..2 {
            if !is_won && deal.stage().is_null() {
                deal.mechanism.begin(&mut deal.state, deal.shares);
            }
            for line in deal.mechanism.solution(&deal.state) {
                is_won |=
                    deal.play(&line.to_string()).is_ok_and(|it| it.verdict == Verdict::Solved);
            }
        }
        assert!(is_won, "{}", deal.name);
    }
}

#[test]
fn a_station_is_the_same_whatever_the_other_shares_hold() {
    for kind in KINDS {
        for deal in deals(kind).filter(|deal| deal.shares >= 4) {
            let other = Deal::new(kind, Difficulty::Hard, deal.shares, u64::MAX).stage();
            let secrets = |share: usize| match kind {
                Kind::Pilot => {
                    vec![format!("/layers/{share}/cells"), format!("/layers/{share}/shifts")]
                }
                Kind::Manual if share == 0 => {
                    vec!["/settings/0/pins".into(), "/settings/0/pages/0".into()]
                }
                Kind::Manual => vec![format!("/settings/0/pages/{share}")],
                Kind::Oracles => vec![format!("/oracles/{share}"), "/code".into()],
                _ => vec![format!("/pipes/effects/{share}"), format!("/targets/{share}")],
            };
            for share in 0..deal.shares {
                let swapped = deal.with(|stage| {
                    for path in secrets(share) {
                        *stage.pointer_mut(&path).unwrap() = other.pointer(&path).unwrap().clone();
                    }
                });
                let view = |deal: &Deal, viewer| deal.mechanism.view(&deal.state, viewer, 0);
                for viewer in [deal.everyone().without(share), Viewer::ANYONE] {
                    assert_eq!(view(&swapped, viewer), view(&deal, viewer), "{}", deal.name);
                }
            }
        }
    }
}

#[test]
fn each_stage_is_new_and_the_same_on_every_server() {
    for kind in KINDS {
        let mut deal = Deal::new(kind, Difficulty::Normal, 3, 7);
        assert_eq!(deal.state, Deal::new(kind, Difficulty::Normal, 3, 7).state);
        let mut seen = BTreeSet::new();
        for _ in 0..20 {
            assert!(seen.insert(deal.stage().to_string()), "{kind} dealt one stage twice");
            deal.mechanism.begin(&mut deal.state, 3);
        }
    }
}

#[test]
fn three_slips_lose_a_stage_and_nothing_else() {
    let mut deal = Deal::new(Kind::CrewGauges, Difficulty::Easy, 2, 1);
    for tag in ["Attempts: 2/3 remaining", "Attempts: 1/3 remaining", "Stage lost"] {
        let outcome = deal.play("vent").unwrap();
        assert_eq!(deal.mechanism.word(&outcome, Viewer::ANYONE).tags, [tag]);
    }
    assert!(deal.play("vent").unwrap_err().message.contains("`begin`"));
    deal.mechanism.begin(&mut deal.state, 2);
    let standing = deal.mechanism.standing(&deal.state);
    assert_eq!((standing.attempts_left, standing.slips), (ATTEMPTS, 3));
}
