//! Items, fixed objects, traps and hazards.

use super::{Condition, Direction, Effect, Media, Passage, Stack, pack_struct};
use crate::rules::Id;
use crate::rules::character::Attribute;
use crate::rules::dice::Formula;
use crate::rules::spelling::spelled_enum;

pack_struct! {
    /// Something that can be carried.
    #[derive(Default)]
    Item {
        id: Id,
        name: String,
        ..
        description: String,
        keywords: Vec<String>,
        /// Writing on it, which goes into the journal when read.
        text: Option<String>,
        /// Goes into the party pack, and is never used up. An item that unlocks an object or is
        /// a puzzle's clue is a key without saying so.
        key: bool,
        /// Approaches that need it do not use it up.
        tool: bool,
        /// `repair` can spend it. So it can any material that an approach uses up.
        repairs: bool,
        /// `insulate` can spend it.
        insulates: bool,
        /// `use` spends it for this much HP.
        heals: Option<Formula>,
        /// Once found, it lights every dark room that has no `litBy`.
        light: bool,
        /// Passages that replace the description. The last that applies is used.
        changes: Vec<Passage>,
        image: Option<Media>,
        sound: Option<Media>,
    }
}

pack_struct! {
    /// Something fixed in a room. A door may be listed in both of the rooms that it joins.
    #[derive(Default)]
    Object {
        id: Id,
        name: String,
        ..
        r#type: ObjectType,
        description: String,
        keywords: Vec<String>,
        /// Writing on it, which goes into the journal when read.
        text: Option<String>,
        /// A split clue for this puzzle: those beside it follow the moves made at the controls, and
        /// its text stays out of the journal unless someone takes ten minutes to `copy` it.
        split_clue_for: Option<Id>,
        /// Unseen until an effect or a `search` reveals it.
        hidden: bool,
        /// The WITS check with which `search` finds it; 0 always does. Absent: only an effect can.
        #[serde(rename = "searchDC")]
        #[schemars(range(min = 0, max = 30))]
        search_dc: Option<u32>,
        /// The item that unlocks it.
        key: Option<Id>,
        /// With no `key`: only an effect opens it.
        locked: bool,
        /// What a container holds.
        contents: Vec<Stack>,
        /// What happens the first time it is pulled, pressed, opened or wedged.
        effects: Vec<Effect>,
        /// Told to the room when it is worked.
        use_message: Option<String>,
        /// It can be found by touch in a dark room.
        in_the_dark: bool,
        /// What a Person says to `talk`.
        greeting_message: Option<String>,
        /// What a Person says about a topic that they have nothing on.
        otherwise: Option<String>,
        /// Passages that replace a Person's `greetingMessage`. The last that applies is used.
        greetings: Vec<Passage>,
        /// A Person's greetings and `otherwise` are told as written, and not as words that they say.
        narrated: bool,
        /// A Person is gone once this holds. It is an error if anything may still need them.
        until: Condition,
        /// Passages that replace the description. The last that applies is used.
        changes: Vec<Passage>,
        image: Option<Media>,
        sound: Option<Media>,
    }
}

spelled_enum! {
    #[derive(Default)]
    ObjectType, "an object type" {
        #[default]
        Scenery = "Scenery",
        Readable = "Readable",
        /// Once pulled, it stays on.
        Lever = "Lever",
        /// Can be pressed again, though its effects happen once.
        Button = "Button",
        /// Once opened, it stays open.
        Door = "Door",
        Container = "Container",
        /// On while someone holds it. A player alone can `wedge` it, slowly and loudly, for good.
        Hold = "Hold",
        /// Can be talked to, asked and given things.
        Person = "Person",
    }
}

impl ObjectType {
    /// Whether it cannot be opened, pulled, pressed or held.
    pub fn is_inert(self) -> bool {
        matches!(self, Self::Scenery | Self::Readable | Self::Person)
    }
}

pack_struct! {
    /// Springs once, and never takes the last hit point.
    #[derive(Default)]
    Trap {
        id: Id,
        name: String,
        ..
        description: String,
        keywords: Vec<String>,
        /// Springs on leaving this way. With neither this nor `objectId`: any way but the way in.
        direction: Option<Direction>,
        /// Springs on working this object.
        object_id: Option<Id>,
        /// Default: true.
        hidden: Option<bool>,
        /// The WITS check with which `search` finds it. Default: 8.
        #[serde(rename = "searchDC")]
        #[schemars(range(min = 0, max = 30))]
        search_dc: Option<u32>,
        /// The FINESSE check for `disarm`. Missing it by 4 springs the trap. Default: 8.
        #[serde(rename = "disarmDC")]
        #[schemars(range(min = 0, max = 30))]
        disarm_dc: Option<u32>,
        /// Default: FINESSE.
        save_attribute: Option<Attribute>,
        /// A trap that has been found is 4 easier to dodge. Default: 9.
        #[serde(rename = "saveDC")]
        #[schemars(range(min = 0, max = 30))]
        save_dc: Option<u32>,
        /// Default: 2d6.
        damage: Option<Formula>,
        trigger_message: Option<String>,
    }
}

pack_struct! {
    /// Hurts those who linger in its room.
    #[derive(Default)]
    Hazard {
        id: Id,
        name: String,
        ..
        description: String,
        keywords: Vec<String>,
        /// Default: 3.
        #[schemars(range(min = 1, max = 1000))]
        every_turns: Option<u32>,
        /// Default: STURDINESS.
        save_attribute: Option<Attribute>,
        /// Default: 9.
        #[serde(rename = "saveDC")]
        #[schemars(range(min = 0, max = 30))]
        save_dc: Option<u32>,
        /// Default: 1d6.
        damage: Option<Formula>,
        trigger_message: Option<String>,
    }
}
