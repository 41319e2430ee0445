//! A puzzle's approaches, with one viewer's chances.

use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, ResultType};
use crate::game::present::phrases::handle;
use crate::game::present::reasons;
use crate::game::query::Here;
use crate::game::query::approaches::{self, Backfire, SHOCK};
use crate::game::view::{ApproachView, Choice};
use crate::rules::character::CharacterId;
use crate::rules::odds::percent;
use crate::rules::text::{capitalise, count};
use crate::world::{ApproachId, PuzzleId, Thing, World};

const FRIENDS_OFFERED: usize = 5;

pub fn views(here: Here, who: CharacterId, puzzle: PuzzleId) -> Vec<ApproachView> {
    let (menu, typed) = (approaches::visible(here, who, puzzle), handle(here, puzzle));
    let numbered = menu.iter().zip(1..).map(|(&id, number)| {
        let archetype = here.world[id].archetype;
        let command = match menu.iter().filter(|&&it| here.world[it].archetype == archetype).count()
        {
            1 => format!("{} {typed}", archetype.verbs()[0]),
            _ => format!("interact {typed} {number}"),
        };
        view(here, who, id, number, command)
    });
    numbered.collect()
}

fn view(
    here: Here,
    who: CharacterId,
    id: ApproachId,
    number: u32,
    command: String,
) -> ApproachView {
    let ((puzzle, approach), state) = (here.world.approach(id), here.approach_state(id));
    let (dice, dc) = (approaches::pool(here, who, id), approaches::dc(here, id));
    let (noise, is_blow) =
        (approaches::noise(approach), approach.archetype == Archetype::Destruction);
    let helpers = approaches::helpers_at(here, who, id).into_iter();
    let materials = approaches::materials(here, id);
    let need = |(item, amount)| format!("{} x{amount}", here.world.name(Thing::Item(item)));
    let mut needs: Vec<_> = materials.map(need).collect();
    needs.extend((approach.charges() > 0).then(|| count(approach.charges(), "toolkit charge")));
    ApproachView {
        number,
        name: approach.name.clone(),
        description: approach.description.clone(),
        observation: approach.discovery_hint.clone(),
        archetype: approach.archetype,
        attribute: approach.attribute(&here.player(who).character),
        dice,
        dc,
        base_dc: approach.dc,
        penalty: state.penalty,
        bonus: state.bonus,
        chance: if is_blow { 100 } else { percent(state.tally.chance(dice, dc)) },
        progress: if is_blow { state.worn } else { state.tally.successes },
        target: if is_blow { approach.full_hit_points() } else { dc },
        rolls_left: state.tally.rolls_left(dc).filter(|_| !is_blow),
        minutes: approach.time_cost,
        noise,
        loudness: loudness(noise).to_owned(),
        risk: risk(approach, state.shorted),
        needs,
        specialist: approach.required_specialization,
        result: result(here.world, puzzle, approach).map(str::to_owned),
        unavailable: approaches::hindrance(here, who, id).map(|it| reasons::hindrance(here, it)),
        command,
        helpers: helpers.map(|helper| here.player(helper).name().to_owned()).collect(),
        assists: assists(here, who),
        persisting: here.persisting().iter().any(|run| run.who == who && run.approach == id),
    }
}

fn assists(here: Here, who: CharacterId) -> Vec<Choice> {
    let helped = here.player(who).visit.assisting;
    let friends = here.players().filter(|it| it.id() != who && Some(it.id()) != helped);
    let friends = friends.filter(|it| !it.is_downed() && !it.is_departing()).take(FRIENDS_OFFERED);
    friends
        .map(|it| Choice::new(format!("Assist {}", it.name()), format!("assist {}", it.name())))
        .collect()
}

fn loudness(noise: u32) -> &'static str {
    match noise {
        0 => "silent",
        1..=3 => "quiet",
        4..=6 => "moderate",
        7..=8 => "loud",
        _ => "very loud",
    }
}

fn result(world: &World, puzzle: &Puzzle, approach: &Approach) -> Option<&'static str> {
    let leads_on = || approach.leads_to.is_some() || world.shuts_own_exit(puzzle);
    match puzzle.result_of(approach) {
        ResultType::RevealClue => Some("Reveals a clue"),
        ResultType::ReduceDc => Some("Makes another way easier"),
        ResultType::BypassPuzzle if leads_on() => {
            Some("Takes you through, to open it from the far side")
        }
        ResultType::RevealAlternate if approach.leads_to.is_some() => Some("Opens a side way"),
        _ => puzzle.mechanism.as_ref().map(|_| "Goes round it, for half the Legend"),
    }
}

fn risk(approach: &Approach, is_shorted: bool) -> Option<String> {
    let fumble = || match approaches::backfire(approach) {
        _ if approach.archetype == Archetype::Destruction => {
            Some("each blow costs a little HP".to_owned())
        }
        Backfire::Nothing => None,
        Backfire::Hurts(damage) => Some(format!("a fumble costs {damage} HP")),
        Backfire::HurtsAndHardens { damage, .. } => {
            Some(format!("a fumble costs {damage} HP and makes it harder"))
        }
        Backfire::Hardens { .. } => Some("a fumble makes it much harder".to_owned()),
        Backfire::Shorts => Some("a fumble shorts it".to_owned()),
        Backfire::BreaksToolkit => Some("a fumble breaks the toolkit".to_owned()),
    };
    let risks = [
        approach.risk_warning.clone().or_else(fumble),
        approach.damage.map(|damage| format!("each try costs {damage} HP")),
        is_shorted.then(|| format!("shorted: each try costs {SHOCK} HP")),
        approach.spoils_loot.then(|| "spoils the loot".to_owned()),
        approach.time_limit.map(|turns| format!("must be done within {}", count(turns, "turn"))),
    ];
    let risks: Vec<_> = risks.into_iter().flatten().collect();
    (!risks.is_empty()).then(|| capitalise(&risks.join("; ")))
}
