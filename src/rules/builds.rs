//! What characters are made from: attributes, builds and specialisations.

use super::spelling::spelled_enum;

spelled_enum! {
    Attribute, "an attribute" {
        Might = "MIGHT" | "Strength",
        Finesse = "FINESSE" | "Dexterity" | "Agility",
        Wits = "WITS" | "Intelligence",
        Will = "WILL" | "Wisdom",
        Sturdiness = "STURDINESS" | "Fortitude" | "Constitution",
    }
}

spelled_enum! {
    Build, "a build" {
        Warrior = "Warrior",
        Duelist = "Duelist" | "Duellist",
        Scholar = "Scholar",
        Mystic = "Mystic",
        Ranger = "Ranger",
        Tank = "Tank",
    }
}

spelled_enum! {
    Specialisation, "a specialisation" {
        Holmgangr = "Hólmgangr",
        ScrapTinker = "Scrap-Tinker" | "Tinker",
        RuneSinger = "Rune-Singer" | "Singer",
        RuinStalker = "Ruin-Stalker" | "Stalker",
        VoidTouched = "Void-Touched" | "Void",
    }
}

impl Specialisation {
    /// What its Bypass approaches roll.
    pub fn attribute(self) -> Attribute {
        match self {
            Self::Holmgangr => Attribute::Might,
            Self::ScrapTinker => Attribute::Wits,
            Self::RuneSinger | Self::VoidTouched => Attribute::Will,
            Self::RuinStalker => Attribute::Finesse,
        }
    }
}
