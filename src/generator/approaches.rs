//! A puzzle's approaches: chosen from the templates, given the tier's DCs, and worded for it.

use super::draft::Draft;
use super::ingredients::{INGREDIENTS, Template, Trait};
use super::text::fill;
use crate::content::format::{Approach, Archetype, Category, ResultType, TOOLKIT_CHARGE};
use crate::rules::dice::Dice;

const LOUD: u32 = 7;

pub struct ApproachTarget<'a> {
    pub category: Category,
    pub traits: &'a [Trait],
    pub name: &'a str,
}

pub fn make(draft: &mut Draft, subject: &ApproachTarget) -> Vec<Approach> {
    let Draft { dice, tier, tally, .. } = draft;
    let beside_mechanism = !subject.traits.contains(&Trait::Obstacle);
    let chosen = choose(dice, subject, beside_mechanism);
    let it = format!("the {}", subject.name.to_lowercase());
    let cast = |(index, template): (usize, &'static Template)| {
        let hints = template.other_hints.iter().chain([&template.approach.discovery_hint]);
        let discovery_hint = tally.least_used(dice, hints).to_owned();
        let mut approach = worded(Approach { discovery_hint, ..template.approach.clone() }, &it);
        let range = match approach.archetype {
            _ if index == 0 => tier.primary,
            Archetype::Bypass => tier.bypass,
            _ => tier.alternative,
        };
        let [low, high] = template.dc.map(|dc| dc.clamp(range[0], range[1]));
        approach.dc = dice.between(low, high);
        if beside_mechanism && is_a_free_ride(&approach) {
            approach.resource_costs.insert(TOOLKIT_CHARGE.to_owned(), 1);
        }
        approach
    };
    chosen.into_iter().enumerate().map(cast).collect()
}

/// One template for each of the category's archetypes, then more until anyone has three ways.
fn choose(
    dice: &mut Dice,
    subject: &ApproachTarget,
    beside_mechanism: bool,
) -> Vec<&'static Template> {
    let has = |wanted: &Trait| subject.traits.contains(wanted);
    let mut add = |chosen: &mut Vec<&'static Template>, archetype: Archetype| {
        let fits = |template: &&Template| {
            template.approach.archetype == archetype
                && template.fits.iter().any(has)
                && template.only.iter().all(has)
        };
        if chosen.iter().all(|template| template.approach.archetype != archetype) {
            let fitting: Vec<_> = INGREDIENTS.templates.iter().filter(fits).collect();
            chosen.extend(dice.pick(&fitting).copied());
        }
    };
    let mut chosen = Vec::new();
    for &archetype in &INGREDIENTS.balance.approaches[&subject.category] {
        add(&mut chosen, archetype);
    }
    for archetype in [Archetype::Force, Archetype::Endurance, Archetype::Destruction] {
        let open = chosen.iter().filter(|t| is_open_to_all(&t.approach, beside_mechanism)).count();
        // With no mechanism, destruction is the way that bad luck cannot close.
        let needed_to_be_sure = !beside_mechanism && archetype == Archetype::Destruction;
        if open + usize::from(beside_mechanism) < 3 || needed_to_be_sure {
            add(&mut chosen, archetype);
        }
    }
    // Finding a weakness helps the primary approach, and a specialist's is not for everyone.
    chosen.sort_by_key(|template| match template.approach.archetype {
        Archetype::Bypass | Archetype::Destruction => 2,
        _ => u8::from(template.approach.result_type == Some(ResultType::ReduceDc)),
    });
    let hidden = |template: &&Template| {
        let id = Some(&template.approach.solution_id);
        chosen.iter().any(|other| other.approach.fumble_reveals.as_ref() == id)
    };
    let revealed: Vec<_> = INGREDIENTS.templates.iter().filter(hidden).collect();
    [chosen, revealed].concat()
}

/// Whether it counts as a way for any build, with empty pockets.
fn is_open_to_all(approach: &Approach, beside_mechanism: bool) -> bool {
    approach.required_specialization.is_none()
        && approach.materials().next().is_none()
        && approach.result_type != Some(ResultType::ReduceDc)
        && !(beside_mechanism && is_a_free_ride(approach))
}

/// Whether it would go round a mechanism quietly and at no cost, and so beat thinking.
fn is_a_free_ride(approach: &Approach) -> bool {
    let is_spent = |id: &String| INGREDIENTS.props.supplies.iter().any(|i| i.id == *id && !i.tool);
    approach.result(true) != ResultType::RevealClue
        && approach.noise_level < LOUD
        && approach.charges() == 0
        && !approach.materials().any(|(id, _)| is_spent(id))
}

fn worded(mut approach: Approach, it: &str) -> Approach {
    let told = [
        &mut approach.success_narrative,
        &mut approach.failure_narrative,
        &mut approach.fumble_consequence,
    ];
    for text in told.into_iter().flatten().chain([&mut approach.discovery_hint]) {
        *text = fill(text, &[("it", it)]);
    }
    approach
}
