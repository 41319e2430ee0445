//! What each puzzle of a ward guards, and how the ward's gate comes to need them all.

use super::deck::Deck;
use super::layout::{Errand, Ward, Way};
use super::library::Form;
use super::mason::{Mason, one};
use super::puzzle::{Made, Site};
use crate::content::format::{
    Direction, Effect, EffectType, Item, MultiPart, Object, ObjectType, Reward,
};
use crate::rules::Id;
use crate::rules::text::list;

/// Three wards hold twelve mechanisms or more: a whole deck.
const WARDS_TO_A_DECK: usize = 3;

/// What a ward's errands have left for its gate.
#[derive(Default)]
struct Needs {
    clue_room: Option<usize>,
    keyed: bool,
    power: Option<Made>,
    parts: Vec<Made>,
}

impl Mason {
    pub fn fill_wards(&mut self, wards: &[Ward]) {
        self.stock_sanctuaries();
        let mut gate_forms = Vec::new();
        for (index, ward) in wards.iter().enumerate() {
            if index % WARDS_TO_A_DECK == 0 {
                gate_forms = self.deal_gate_forms();
            }
            let last = index + 1 == wards.len();
            let needs = self.set_errands(ward, last);
            let form = gate_forms[index % WARDS_TO_A_DECK];
            self.set_gate(ward, form, needs, index % 2 == 0);
            self.furnish(ward);
        }
    }

    /// Gates draw first from a fresh deck, because they need mechanisms with clues.
    fn deal_gate_forms(&mut self) -> Vec<Form> {
        self.decks.forms = Deck::new(Form::MECHANISMS);
        let mut deal = || *self.decks.forms.fitting(&mut self.dice, |form| form.has_clues());
        (0..WARDS_TO_A_DECK).map(|_| deal()).collect()
    }

    fn set_errands(&mut self, ward: &Ward, last: bool) -> Needs {
        let mut needs = Needs::default();
        for (index, &errand) in ward.errands.iter().enumerate() {
            let room = match errand {
                Errand::Alcove(room) => room,
                Errand::Wing(way) | Errand::Deep(way) => {
                    let made = self.errand_puzzle(ward, Site::across(way));
                    self.exit(way).gate = Some(made.id);
                    way.to
                }
            };
            let more_to_come = index + 1 < ward.errands.len();
            match errand {
                Errand::Wing(_) if needs.clue_room.is_none() => needs.clue_room = Some(room),
                Errand::Wing(_) => {
                    let (key, _) = self.lock(ward.onward, room);
                    self.chest(room, vec![one(&key)]);
                    needs.keyed = true;
                }
                _ if last => {
                    let site = self.part_site(room, needs.parts.len());
                    needs.parts.push(self.errand_puzzle(ward, site));
                }
                _ if !needs.keyed && (more_to_come || self.dice.below(3) > 0) => {
                    self.guard_key(ward, room);
                    needs.keyed = true;
                }
                _ => needs.power = Some(self.guard_power(ward, room)),
            }
        }
        needs
    }

    /// Its clues are beside it, or in a room that is open from the ward's entrance.
    fn errand_puzzle(&mut self, ward: &Ward, mut site: Site) -> Made {
        let form = *self.decks.forms.draw(&mut self.dice);
        if self.dice.below(2) == 0 {
            site.clue_rooms = self.dice.pick(&ward.open).into_iter().copied().collect();
        }
        self.puzzle(form, site)
    }

    fn guard_key(&mut self, ward: &Ward, room: usize) {
        let (key, name) = self.lock(ward.onward, room);
        let mut site = Site::before(room, format!("a niche where the {name} hangs"));
        site.reward = Some(self.reward(Reward { items: vec![one(&key)], ..Reward::default() }));
        self.errand_puzzle(ward, site);
    }

    fn guard_power(&mut self, ward: &Ward, room: usize) -> Made {
        let fed = self.room_name(ward.onward.from);
        let mut site = Site::before(room, format!("the main switch for the {fed}"));
        site.effects = message(format!("You throw the switch. Something hums in the {fed}."));
        self.errand_puzzle(ward, site)
    }

    /// Puts a locked door across `way`. Returns its key's id and name.
    fn lock(&mut self, way: Way, kept_in: usize) -> (Id, String) {
        let stuff = self.decks.key_stuffs.draw(&mut self.dice);
        let (key, name) = self.christen(&format!("{stuff} Key"));
        let stuff = stuff.to_lowercase();
        let (door_room, key_room) = (self.room_name(way.from), self.room_name(kept_in));
        let item = Item {
            id: key.clone(),
            name: name.clone(),
            description: format!(
                "A heavy key with a bow of {stuff}. Its tag says \"{door_room}\"."
            ),
            key: true,
            ..Item::default()
        };
        let door = Object {
            name: name.replace("Key", "Door"),
            r#type: ObjectType::Door,
            description: format!(
                "It stands across {}, and its keyhole is ringed with {stuff}. \
                 Stencilled underneath: \"Key held in the {key_room}\".",
                passage(way)
            ),
            key: Some(key.clone()),
            ..Object::default()
        };
        self.pack.items.push(item);
        self.exit(way).door = Some(self.install(way.from, door));
        (key, name)
    }

    fn part_site(&self, room: usize, index: usize) -> Site {
        let (part, finale) = (&self.quest.parts[index], &self.quest.finale);
        let mut site = Site::before(room, format!("the housing of {part}"));
        site.aside = format!(" This is one of the fastenings of the {finale}.");
        site.effects = message(format!("You release {part}, and the {finale} shudders."));
        site
    }

    /// Half of its clues are beside it and half in the wing; `split` makes that half a job for two.
    fn set_gate(&mut self, ward: &Ward, form: Form, mut needs: Needs, split: bool) {
        let (way, is_finale) = (ward.onward, !needs.parts.is_empty());
        let mut site = Site::across(way);
        if is_finale {
            self.plots[way.from].claim(&self.quest.finale);
            site = self.part_site(way.from, needs.parts.len());
        }
        site.clue_rooms = vec![way.from, needs.clue_room.unwrap_or(ward.open[0])];
        site.split = split;
        site.power = needs.power;
        let made = self.puzzle(form, site);
        let gate = if is_finale {
            needs.parts.push(made);
            self.finale(way, &needs.parts)
        } else {
            made.id
        };
        self.exit(way).gate = Some(gate);
    }

    fn finale(&mut self, way: Way, parts: &[Made]) -> Id {
        let quest = self.quest;
        let (id, name) = self.christen(&quest.finale);
        let whereabouts =
            |(part, made): (&String, &Made)| format!("{part} in the {}", self.room_name(made.room));
        let held: Vec<_> = quest.parts.iter().zip(parts).map(whereabouts).collect();
        let description = format!("{} It is held by {}.", quest.finale_text, list(&held, "and"));
        self.pack.rooms[way.from].description += &format!(" The {name} closes {}.", passage(way));
        let legend = Some(25 + 25 * self.stars);
        let whole = MultiPart {
            id: id.clone(),
            name,
            description,
            component_puzzle_ids: parts.iter().map(|made| made.id.clone()).collect(),
            reward_id: Some(self.reward(Reward { legend, ..Reward::default() })),
            solved_message: Some(quest.opens.clone()),
            ..MultiPart::default()
        };
        self.pack.multi_part_puzzles.push(whole);
        id
    }

    pub fn reward(&mut self, reward: Reward) -> Id {
        let id = format!("reward-{}", self.pack.rewards.len() + 1);
        self.pack.rewards.push(Reward { id: id.clone(), ..reward });
        id
    }
}

pub fn passage(way: Way) -> String {
    match way.direction {
        Direction::Down => "the stair down".to_owned(),
        direction => format!("the {direction} doorway"),
    }
}

pub fn effect(r#type: EffectType, target_id: Id, description: String) -> Vec<Effect> {
    vec![Effect { r#type, target_id, description, room_id: None, quantity: None }]
}

fn message(text: String) -> Vec<Effect> {
    effect(EffectType::Message, Id::new(), text)
}
