//! Coupled valves. They can be ranked so that each moves one gauge that no later valve touches,
//! which gives a player a method and makes the biome_text unique.

use super::shared::{BareMechanism, joined, of_kind, some_of};
use crate::content::format::PuzzleDef;
use crate::generator::ingredients::{ControlText, Tier};
use crate::mechanisms::Kind;
use crate::mechanisms::gauges::{GaugeStage, Gauges, Valve};
use crate::rules::dice::Dice;
use crate::rules::text::list;

const SCALE: i32 = 10;

pub fn gauges(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let things = some_of(dice, &control.things, tier.valves);
    let (ranked, own_gauges) = ranked_valves(dice, things.len());
    let (stages, turns): (Vec<_>, Vec<_>) = (0..tier.stages).map(|_| stage(dice, &ranked)).unzip();
    let moves = |turns: &Vec<i32>| {
        let each =
            ranked.iter().zip(turns).map(|(valve, by)| format!("`adjust {} {by:+}`", valve.name));
        list(&each.collect::<Vec<_>>(), "and")
    };
    let method = ranked.iter().zip(own_gauges);
    let method = method.map(|(valve, gauge)| format!("{} with {}", things[gauge], valve.name));
    let hints = vec![
        "One gauge is moved by only one valve. Settle that one first.".to_owned(),
        format!("Set each once and leave it: {}.", joined(method, ", then ")),
        format!(
            "From a stage's first readings: {}.",
            joined(turns.iter().map(moves), "; in the next stage, ")
        ),
    ];
    let mut valves = ranked;
    valves.sort_by(|one, other| one.name.cmp(&other.name));
    let mut gauges = Gauges { gauges: things.clone(), valves, stages, ..Gauges::default() };
    if tier.timer > 0 {
        (gauges.time_limit, gauges.timeout_noise) = (tier.timer, 7);
        gauges.timeout_damage = Some(tier.damage);
        gauges.timeout_message = Some(control.step.clone());
    }
    let data = PuzzleDef { gauges_data: Some(gauges), ..of_kind(Kind::Gauges) };
    BareMechanism { data, things, clues: Vec::new(), hints }
}

/// The valves in the order to set them, and the gauge that each is set by.
fn ranked_valves(dice: &mut Dice, count: usize) -> (Vec<Valve>, Vec<usize>) {
    let mut names: Vec<_> = ('a'..).take(count).collect();
    let mut gauges: Vec<_> = (0..count).collect();
    dice.shuffle(&mut names);
    dice.shuffle(&mut gauges);
    let valve = |(rank, name): (usize, char)| {
        let mut effects = vec![0; count];
        effects[gauges[rank]] = 1;
        for (later, &gauge) in gauges[rank + 1..].iter().enumerate() {
            effects[gauge] = [1, -1, 0, 0][dice.below(if later == 0 { 2 } else { 4 })];
        }
        Valve { name: name.to_string(), effects }
    };
    (names.into_iter().enumerate().map(valve).collect(), gauges)
}

/// A stage, and the turns of each valve that finish it without leaving the scale on the way.
fn stage(dice: &mut Dice, ranked: &[Valve]) -> (GaugeStage, Vec<i32>) {
    let target: Vec<_> = ranked.iter().map(|_| dice.between(4, 6)).collect();
    loop {
        let turns: Vec<_> = ranked.iter().map(|_| [-3, -2, -1, 1, 2, 3][dice.below(6)]).collect();
        let mut readings: Vec<_> = target.iter().map(|&reading| reading as i32).collect();
        let on_scale = ranked.iter().zip(&turns).rev().all(|(valve, by)| {
            readings
                .iter_mut()
                .zip(&valve.effects)
                .for_each(|(reading, step)| *reading -= by * step);
            readings.iter().all(|reading| (0..=SCALE).contains(reading))
        });
        if on_scale {
            let start = readings.into_iter().map(i32::unsigned_abs).collect();
            return (GaugeStage { start, target, message: None }, turns);
        }
    }
}
