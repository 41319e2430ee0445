//! Taking, dropping, giving and using what can be carried.

use crate::content::Puzzle;
use crate::content::format::Object;
use crate::game::naming::{Target, split_at_word};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Fact;
use crate::game::view::{Note, Tone, View};
use crate::rules::Id;
use crate::rules::text::{capitalise, list};

const IN_THE_PACK: &str = "Keys stay in the party pack, where anyone can use them from anywhere.";

/// Splits "2 wire", "all wire" or "all" into an amount and the rest.
fn split_amount(text: &str) -> (Option<u32>, &str) {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    match first.parse::<u32>() {
        Ok(amount) if !rest.is_empty() && amount > 0 => (Some(amount), rest.trim()),
        _ if first.eq_ignore_ascii_case("all") || first.eq_ignore_ascii_case("everything") => {
            (Some(u32::MAX), rest.trim())
        }
        _ => (None, text),
    }
}

impl Scene<'_> {
    /// "Copper Wire x2".
    pub fn stack_name(&self, item: &str, amount: u32) -> String {
        let name = self.dungeon.item_name(item);
        if amount == 1 { name.to_owned() } else { format!("{name} x{amount}") }
    }

    fn stack_phrase(&self, item: &str, amount: u32) -> String {
        if amount == 1 {
            self.dungeon.the(self.dungeon.item_name(item))
        } else {
            self.stack_name(item, amount)
        }
    }

    /// Puts items in a player's hands, or a key in the party pack.
    pub fn receive(&mut self, seat: Seat, item: &Id, amount: u32) {
        if !self.dungeon.is_key(item) {
            self.member_mut(seat).items.add(item, amount);
        } else if !self.world().keys.contains(item) {
            self.record(Fact::KeyFound { item: item.clone() });
        }
    }

    pub fn take(&mut self, seat: Seat, text: &str) -> Done {
        let text = split_at_word(text, "from").map_or(text, |(item, _)| item);
        let floor = self.floor_candidates();
        let (amount, name) = if self.matching(seat, &floor, text).is_empty() {
            split_amount(text)
        } else {
            (None, text)
        };
        let items: Vec<Id> = if amount.is_some() && name.is_empty() && !floor.is_empty() {
            self.live.state.floor.iter().map(|(item, _)| item.clone()).collect()
        } else {
            let fixed = !name.is_empty()
                && !self.matching(seat, &self.all_candidates(seat, name), name).is_empty();
            let held = !name.is_empty()
                && !self.matching(seat, &self.carried_candidates(seat), name).is_empty();
            let missing = match (held, fixed) {
                (true, _) => "You have that already.",
                (_, true) => "That cannot be carried, but you can `examine` it.",
                _ => "You see nothing like that to take.",
            };
            let Target::Item(item) = self.find(seat, &floor, name, missing)? else { return Ok(()) };
            vec![item]
        };
        let mut taken = Vec::new();
        for item in &items {
            let amount = self.state_mut().floor.remove(item, amount.unwrap_or(u32::MAX));
            self.receive(seat, item, amount);
            taken.push(self.stack_phrase(item, amount));
        }
        let mut then = Note::default();
        for key in items.iter().filter(|item| self.dungeon.is_key(item)) {
            let news = format!(
                "{} is in the party pack, for anyone to use.",
                capitalise(&self.stack_phrase(key, 1))
            );
            self.tell_elsewhere(Note::new(
                Tone::Good,
                format!("{} has found something. {news}", self.name(seat)),
            ));
            then = then.line(Tone::Good, news);
        }
        self.narrate(seat, "take", &list(&taken, "and"), then);
        Ok(())
    }

    /// What a player means to part with, and how many.
    fn part_with(&mut self, seat: Seat, text: &str, usual: u32) -> Done<Vec<(Id, u32)>> {
        let carried = self.carried_candidates(seat);
        let (amount, name) = if self.matching(seat, &carried, text).is_empty() {
            split_amount(text)
        } else {
            (None, text)
        };
        let own = &self.member(seat).items;
        if amount.is_some() && name.is_empty() && own.iter().next().is_some() {
            return Ok(own.iter().map(|(item, amount)| (item.clone(), amount)).collect());
        }
        let Target::Item(item) = self.find(
            seat,
            &carried,
            name,
            "You carry nothing like that. `inventory` shows what you have.",
        )?
        else {
            return Ok(Vec::new());
        };
        match self.member(seat).items.count(&item) {
            0 => refuse(IN_THE_PACK),
            held => Ok(vec![(item, held.min(amount.unwrap_or(usual)))]),
        }
    }

    pub fn drop_item(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty() {
            return refuse("Drop what? Type `drop ITEM`, `drop 1 ITEM` or `drop all`.");
        }
        let mut dropped = Vec::new();
        for (item, amount) in self.part_with(seat, text, u32::MAX)? {
            self.member_mut(seat).items.remove(&item, amount);
            self.state_mut().floor.add(&item, amount);
            dropped.push(self.stack_phrase(&item, amount));
        }
        self.narrate(seat, "drop", &list(&dropped, "and"), Note::default());
        Ok(())
    }

    /// `give wire to bob`, `give wire bob` and `give bob wire`.
    pub fn give(&mut self, seat: Seat, text: &str) -> Done {
        let is_person =
            |name: &str| !self.matching(seat, &self.people_candidates(seat, name), name).is_empty();
        let parts = split_at_word(text, "to")
            .or_else(|| text.rsplit_once(' ').filter(|(_, name)| is_person(name)))
            .or_else(|| text.split_once(' ').map(|(name, item)| (item, name)));
        let Some((item, name)) = parts else {
            return refuse("Give what to whom? Type `give ITEM to NAME`.");
        };
        if !is_person(name)
            && !self.matching(seat, &self.all_candidates(seat, name), name).is_empty()
        {
            return refuse("Only another player can take it from you, so you keep it.");
        }
        let friend = self.find_person(seat, name)?;
        let mut given = Vec::new();
        for (item, amount) in self.part_with(seat, item, u32::MAX)? {
            self.member_mut(seat).items.remove(&item, amount);
            self.member_mut(friend).items.add(&item, amount);
            given.push(self.stack_phrase(&item, amount));
        }
        self.narrate(
            seat,
            "give",
            &format!("{} to {}", list(&given, "and"), self.name(friend)),
            Note::default(),
        );
        Ok(())
    }

    pub fn find_person(&mut self, seat: Seat, name: &str) -> Done<Seat> {
        const MISSING: &str = "Nobody else of that name is here. `party` shows who is where.";
        let people = self.people_candidates(seat, name);
        match self.find(seat, &people, name, MISSING)? {
            Target::Person(who) => {
                self.live.players.get_index_of(&who).ok_or_else(|| Note::refusal(MISSING))
            }
            _ => refuse(MISSING),
        }
    }

    pub fn inventory(&mut self, seat: Seat, _: &str) -> Done {
        self.tell(seat, View::Inventory(self.inventory_view(seat)));
        Ok(())
    }

    /// Does with a thing what it is for.
    pub fn use_thing(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty() {
            return refuse("Use what? Type `use THING`.");
        }
        let name = split_at_word(text, "on")
            .or_else(|| split_at_word(text, "with"))
            .map_or(text, |(name, _)| name);
        let candidates = self.all_candidates(seat, name);
        match self.find(seat, &candidates, name, "You see nothing like that to use.")? {
            Target::Item(item) if self.stock(seat, &item) == 0 => {
                refuse("You must `take` it first.")
            }
            Target::Item(item) => self.use_item(seat, &item),
            Target::Part(..) | Target::Object(_) => self.operate(seat, name),
            Target::Puzzle(id) => self.interact(seat, &id),
            Target::FarGate(id) => self.open(seat, &id),
            Target::Way(_) => self.go(seat, name),
            other => self.examine_target(seat, &other),
        }
    }

    fn use_item(&mut self, seat: Seat, id: &Id) -> Done {
        let item = &self.dungeon.items[id];
        let fits = |object: &&Object| object.key.as_ref() == Some(id) && !self.is_on(object);
        if let Some(lock) = self.objects().into_iter().find(fits) {
            return self.work(seat, lock);
        }
        let needs_it = |puzzle: &&Puzzle| {
            self.approaches(seat, puzzle)
                .iter()
                .any(|approach| approach.materials().any(|(needed, _)| needed == id))
        };
        if let Some(puzzle) = self.unsolved().into_iter().find(needs_it) {
            return self.interact(seat, &puzzle.def.id);
        }
        match item.heals {
            Some(_) if self.member(seat).hp >= self.player(seat).character.max_hp() => {
                refuse("You are unhurt, so you keep it for later.")
            }
            Some(heals) => {
                self.member_mut(seat).items.remove(id, 1);
                let amount = heals.roll(self.dice);
                let news = self.heal(seat, amount);
                self.narrate(seat, "use", &self.dungeon.the(&item.name), news);
                Ok(())
            }
            None if item.text.is_some() => self.examine_target(seat, &Target::Item(id.clone())),
            None if item.insulates => self.insulate(seat, ""),
            None if item.repairs => self.repair(seat, ""),
            None => refuse(format!("Nothing here calls for {}.", self.dungeon.the(&item.name))),
        }
    }
}
