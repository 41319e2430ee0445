//! Which approaches a player can see and try, with how many dice, and what a fumble would do.

use super::{Here, puzzles};
use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, Category, ResultType, Severity, Visibility};
use crate::game::event::Hindrance;
use crate::game::state::Player;
use crate::rules::character::{CharacterId, Specialisation};
use crate::rules::dice::Formula;
use crate::rules::odds::effective_dc;
use crate::rules::runes::{LUCKY_DICE, Rune};
use crate::world::{ApproachId, ItemId, PuzzleId, Sight};

pub const MOST_HELPERS: usize = 3;
/// What each try of a shorted jury-rig costs.
pub const SHOCK: Formula = Formula::new(2, 6);
const VERY_LOUD: u32 = 9;

/// What a fumble of an approach does, beyond losing the tally.
#[derive(Clone, Copy)]
pub enum Backfire {
    Nothing,
    Hurts(Formula),
    HurtsAndHardens {
        damage: Formula,
        by: u32,
    },
    /// With `eases_force`, the puzzle's Force approaches become 1 easier.
    Hardens {
        by: u32,
        eases_force: bool,
    },
    Shorts,
    BreaksToolkit,
}

pub fn backfire(approach: &Approach) -> Backfire {
    match (approach.severity(), approach.archetype) {
        (Severity::None, _) => Backfire::Nothing,
        (Severity::Minor, _) => Backfire::Hurts(Formula::new(1, 4)),
        (Severity::Moderate, _) => Backfire::Hurts(Formula::new(2, 6)),
        (Severity::Severe, _) => Backfire::HurtsAndHardens { damage: Formula::new(3, 8), by: 2 },
        (Severity::Catastrophic, Archetype::JuryRig) => Backfire::Shorts,
        (Severity::Catastrophic, Archetype::Bypass) => Backfire::BreaksToolkit,
        (Severity::Catastrophic, Archetype::Force) => {
            Backfire::Hardens { by: 4, eases_force: false }
        }
        (Severity::Catastrophic, archetype) => {
            Backfire::Hardens { by: 3, eases_force: archetype == Archetype::Finesse }
        }
    }
}

/// Destruction is very loud unless its author says otherwise.
pub fn noise(approach: &Approach) -> u32 {
    match approach.noise_level {
        0 if approach.archetype == Archetype::Destruction => VERY_LOUD,
        noise => noise.min(10),
    }
}

pub fn is_concealed(here: Here, approach: ApproachId) -> bool {
    !here.shows(None, Sight::Approach(approach))
}

/// Hidden ones come last, so that revealing one renumbers none.
pub fn visible(here: Here, who: CharacterId, puzzle: PuzzleId) -> Vec<ApproachId> {
    let is_visible = |&id: &ApproachId| match here.world[id].visibility() {
        Visibility::Always => true,
        Visibility::Conditional => lack(here, who, id).is_none(),
        Visibility::Specialist => untrained(here.player(who), &here.world[id]).is_none(),
        Visibility::Hidden => !is_concealed(here, id),
    };
    let mut visible: Vec<_> = here.world.approach_ids(puzzle).filter(is_visible).collect();
    visible.sort_by_key(|&id| here.world[id].visibility() == Visibility::Hidden);
    visible
}

fn untrained(player: &Player, approach: &Approach) -> Option<Specialisation> {
    approach.required_specialization.filter(|&needed| needed != player.character.specialisation)
}

/// The items that it needs, with amounts. One that the pack only mentions can never be had.
pub fn materials(here: Here<'_>, approach: ApproachId) -> impl Iterator<Item = (ItemId, u32)> {
    let materials = here.world[approach].materials();
    materials.filter_map(|(item, amount)| Some((here.world.mentioned(item)?, amount)))
}

fn lack(here: Here, who: CharacterId, id: ApproachId) -> Option<Hindrance> {
    let (player, approach) = (here.player(who), &here.world[id]);
    let charges = approach.charges();
    let uses_toolkit = approach.archetype == Archetype::Bypass || charges > 0;
    let short = || materials(here, id).find(|&(item, amount)| here.stock(who, item) < amount);
    (untrained(player, approach).map(Hindrance::NotTrained))
        .or_else(|| short().map(|(item, amount)| Hindrance::Lacks(item, amount)))
        .or((player.member.toolkit_broken && uses_toolkit).then_some(Hindrance::ToolkitBroken))
        .or((player.member.charges < charges).then_some(Hindrance::LacksCharges(charges)))
}

pub fn hindrance(here: Here, who: CharacterId, id: ApproachId) -> Option<Hindrance> {
    let ((puzzle, approach), spent) = (here.world.approach(id), here.approach_state(id).spent);
    let nothing_left = match puzzle.result_of(approach) {
        ResultType::RevealClue => {
            (spent || approach.clue.is_none()) && puzzles::hints_left(here, id.puzzle) == 0
        }
        ResultType::ReduceDc => spent,
        ResultType::Solve | ResultType::RevealAlternate | ResultType::BypassPuzzle => false,
    };
    if nothing_left { Some(Hindrance::NothingToLearn) } else { lack(here, who, id) }
}

pub fn dc(here: Here, approach: ApproachId) -> u32 {
    let state = here.approach_state(approach);
    effective_dc(here.world[approach].dc, state.penalty, state.bonus)
}

pub fn helpers(here: Here, who: CharacterId) -> Vec<CharacterId> {
    let helps =
        |it: &&Player| it.visit.assisting == Some(who) && !it.is_downed() && !it.is_departing();
    here.players().filter(helps).take(MOST_HELPERS).map(Player::id).collect()
}

/// Whether success would get past a mechanism without solving it.
pub fn goes_round(here: Here, id: ApproachId) -> bool {
    let (puzzle, approach) = here.world.approach(id);
    puzzle.mechanism.is_some() && puzzle.result_of(approach) != ResultType::RevealClue
}

/// The helpers whose dice count. There is room for only one on a way round, or a full party would
/// never need to think.
pub fn helpers_at(here: Here, who: CharacterId, id: ApproachId) -> Vec<CharacterId> {
    let mut helpers = helpers(here, who);
    helpers.truncate(if goes_round(here, id) { 1 } else { MOST_HELPERS });
    helpers
}

pub fn is_lucky(here: Here, who: CharacterId, id: ApproachId) -> bool {
    here.player(who).has_rune(Rune::Luck) && !goes_round(here, id)
}

pub fn is_cursed(here: Here, who: CharacterId) -> bool {
    here.now.turn < here.player(who).member.cursed_until
}

pub fn pool(here: Here, who: CharacterId, approach: ApproachId) -> u32 {
    let luck = if is_lucky(here, who, approach) { LUCKY_DICE as i32 } else { 0 };
    let extra =
        helpers_at(here, who, approach).len() as i32 + luck - i32::from(is_cursed(here, who));
    here.world[approach].pool(&here.player(who).character, extra)
}

pub fn penalised(here: Here, puzzle: PuzzleId) -> Vec<ApproachId> {
    here.world.approach_ids(puzzle).filter(|&id| here.approach_state(id).penalty > 0).collect()
}

pub fn is_shorted(here: Here, puzzle: PuzzleId) -> bool {
    here.puzzle_state(puzzle).approaches.values().any(|state| state.shorted)
}

/// Those who can clear a puzzle's penalties: whoever its approaches name, or else the trade that
/// its category calls for.
pub fn specialists(Puzzle { def, .. }: &Puzzle) -> Vec<Specialisation> {
    let mut named: Vec<_> =
        def.solutions.iter().filter_map(|it| it.required_specialization).collect();
    named.sort_unstable();
    named.dedup();
    if named.is_empty() {
        named.push(match def.category {
            Some(Category::Obstruction) => Specialisation::Holmgangr,
            Some(Category::Ritual | Category::Logic) => Specialisation::RuneSinger,
            Some(Category::Security | Category::Combination) => Specialisation::RuinStalker,
            Some(Category::Environmental) => Specialisation::VoidTouched,
            Some(Category::Mechanical | Category::HardwareMalfunction) | None => {
                Specialisation::ScrapTinker
            }
        });
    }
    named
}
