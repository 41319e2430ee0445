//! Approaches: ways at a puzzle that a character attempts with dice.

use indexmap::IndexMap;

use super::pack_struct;
use crate::rules::Id;
use crate::rules::character::{Attribute, Character, Specialisation};
use crate::rules::dice::Formula;
use crate::rules::odds::MIN_POOL;
use crate::rules::spelling::spelled_enum;

/// The key in `resourceCosts` that spends the toolkit. Any other key is an item.
pub const TOOLKIT_CHARGE: &str = "toolkit_charge";

pack_struct! {
    #[derive(Default)]
    Approach {
        solution_id: Id,
        archetype: Archetype,
        name: String,
        ..
        /// Successes needed, 1 to 11. Destruction needs none.
        #[schemars(range(min = 0, max = 11))]
        dc: u32,
        description: String,
        /// What `examine` observes about it.
        discovery_hint: String,
        /// Default: the archetype's own attribute.
        required_check: Option<Attribute>,
        /// Minutes on the delve clock for each try.
        #[schemars(range(min = 0, max = 240))]
        time_cost: u32,
        /// 0 silent, 1-3 quiet, 4-6 moderate, 7-8 loud, 9-10 very loud.
        #[schemars(range(min = 0, max = 10))]
        noise_level: u32,
        risk_warning: Option<String>,
        success_narrative: Option<String>,
        failure_narrative: Option<String>,
        /// Told on a fumble.
        fumble_consequence: Option<String>,
        /// Default: Catastrophic with a `riskWarning` or `fumbleConsequence`, None for Intellect, else Minor.
        fumble_severity: Option<Severity>,
        /// A hidden approach of the same puzzle that a fumble brings to light.
        fumble_reveals: Option<Id>,
        /// Used up on success or fumble, unless it is a tool or a key.
        required_item: Option<Id>,
        #[schemars(range(min = 1, max = 10_000))]
        required_item_quantity: Option<u32>,
        required_specialization: Option<Specialisation>,
        /// `toolkit_charge` or item ids, each with an amount.
        resource_costs: IndexMap<Id, u32>,
        /// Default: Specialist with a `requiredSpecialization`, else Always.
        visibility: Option<Visibility>,
        /// For a hidden approach: an object that brings it to light when examined. `search` finds
        /// those that nothing else reveals.
        revealed_by: Option<Id>,
        /// Default: RevealClue for Intellect beside a mechanism, else Solve.
        result_type: Option<ResultType>,
        /// Where RevealAlternate or BypassPuzzle leads. Default: where the gated exit does.
        leads_to: Option<Id>,
        /// What RevealClue tells. Default: the next hint.
        clue: Option<String>,
        /// The approach that ReduceDC makes easier. Default: the primary one.
        target_solution_id: Option<Id>,
        /// How much easier. Default: 1.
        #[schemars(range(min = 1, max = 10))]
        dc_bonus: Option<u32>,
        /// What Destruction must wear down. Default: 4 times the DC, and at least 12.
        #[schemars(range(min = 1, max = 1000))]
        hit_points: Option<u32>,
        /// Success ruins the puzzle's loot, keys excepted.
        spoils_loot: bool,
        /// Hurts whoever begins a try, as pushing through steam does.
        damage: Option<Formula>,
        /// A timed crossing: a try that has not succeeded within this many turns is lost.
        #[schemars(range(min = 1, max = 1000))]
        time_limit: Option<u32>,
        /// More words that pick it, as `vent` does in `squeeze vent`.
        keywords: Vec<String>,
    }
}

spelled_enum! {
    #[derive(Default)]
    Archetype, "an archetype" {
        #[default]
        Force = "Force",
        Finesse = "Finesse",
        Intellect = "Intellect",
        Endurance = "Endurance",
        Bypass = "Bypass",
        Destruction = "Destruction",
        JuryRig = "JuryRig",
    }
}

spelled_enum! {
    Severity, "a fumble severity" {
        None = "None",
        /// 1d4 damage.
        Minor = "Minor",
        /// 2d6 damage.
        Moderate = "Moderate",
        /// 3d8 damage, and the DC rises by 2.
        Severe = "Severe",
        /// The approach becomes much harder, in a way that depends on its archetype.
        Catastrophic = "Catastrophic",
    }
}

spelled_enum! {
    Visibility, "a visibility" {
        Always = "Always" | "AlwaysVisible",
        /// Shown to those who have what it needs.
        Conditional = "Conditional" | "ConditionallyVisible",
        Specialist = "Specialist" | "SpecialistOnly",
        Hidden = "Hidden",
    }
}

spelled_enum! {
    ResultType, "a result type" {
        Solve = "Solve" | "SolvePuzzle",
        /// Opens a side way for the party.
        RevealAlternate = "RevealAlternate",
        /// Takes one character through, who can open it from the far side.
        BypassPuzzle = "BypassPuzzle",
        RevealClue = "RevealClue",
        ReduceDc = "ReduceDC",
    }
}

impl Archetype {
    /// Its own attribute, and the one that can stand in for it at one die fewer.
    fn attributes(self) -> (Attribute, Option<Attribute>) {
        match self {
            Self::Force => (Attribute::Might, Some(Attribute::Sturdiness)),
            Self::Finesse => (Attribute::Finesse, Some(Attribute::Wits)),
            Self::Intellect => (Attribute::Wits, Some(Attribute::Will)),
            Self::Endurance => (Attribute::Sturdiness, Some(Attribute::Might)),
            Self::Destruction => (Attribute::Might, None),
            Self::Bypass | Self::JuryRig => (Attribute::Wits, None),
        }
    }

    /// The commands that try it; the first is the usual one.
    pub const fn verbs(self) -> &'static [&'static str] {
        match self {
            Self::Force => &["force", "push", "break", "pry", "smash", "heave"],
            Self::Finesse => &["manipulate", "pick", "squeeze", "thread", "balance"],
            Self::Intellect => {
                &["analyze", "analyse", "deduce", "hack", "study", "decode", "identify"]
            }
            Self::Endurance => &["endure"],
            Self::Bypass => &["bypass"],
            Self::Destruction => &["destroy"],
            Self::JuryRig => &["rig", "juryrig", "jury-rig"],
        }
    }
}

impl Approach {
    /// The attribute that its check names.
    pub fn attribute(&self, character: &Character) -> Attribute {
        match self.archetype {
            Archetype::Bypass => match (self.required_specialization, self.required_check) {
                (Some(specialisation), _) => specialisation.attribute(),
                (None, check) => check.unwrap_or(character.specialisation.attribute()),
            },
            archetype => self.required_check.unwrap_or(archetype.attributes().0),
        }
    }

    /// The dice that `character` rolls, given `extra` more (or fewer) from allies and curses.
    pub fn pool(&self, character: &Character, extra: i32) -> u32 {
        let named = character.attribute(self.attribute(character));
        let stand_in = self.archetype.attributes().1;
        let stand_in = stand_in.map_or(0, |other| character.attribute(other).saturating_sub(1));
        named.max(stand_in).saturating_add_signed(extra).max(MIN_POOL)
    }

    pub fn severity(&self) -> Severity {
        let warned = self.risk_warning.is_some() || self.fumble_consequence.is_some();
        self.fumble_severity.unwrap_or(match self.archetype {
            _ if warned => Severity::Catastrophic,
            Archetype::Intellect => Severity::None,
            _ => Severity::Minor,
        })
    }

    pub fn visibility(&self) -> Visibility {
        self.visibility.unwrap_or(match self.required_specialization {
            Some(_) => Visibility::Specialist,
            None => Visibility::Always,
        })
    }

    /// What success does, on a puzzle that has a mechanism or has none.
    pub fn result(&self, beside_mechanism: bool) -> ResultType {
        let thinking = beside_mechanism && self.archetype == Archetype::Intellect;
        match self.result_type {
            None | Some(ResultType::Solve) if thinking => ResultType::RevealClue,
            written => written.unwrap_or(ResultType::Solve),
        }
    }

    /// The items it needs, with amounts.
    pub fn materials(&self) -> impl Iterator<Item = (&Id, u32)> {
        let required = self.required_item.iter();
        let required = required.map(|id| (id, self.required_item_quantity.unwrap_or(1)));
        let costs = self.resource_costs.iter().filter(|(id, _)| *id != TOOLKIT_CHARGE);
        required.chain(costs.map(|(id, &amount)| (id, amount)))
    }

    pub fn charges(&self) -> u32 {
        self.resource_costs.get(TOOLKIT_CHARGE).copied().unwrap_or(0)
    }

    pub fn full_hit_points(&self) -> u32 {
        self.hit_points.unwrap_or(self.dc.saturating_mul(4).max(12)).max(1)
    }
}
