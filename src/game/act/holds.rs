//! Things that one player holds for another, or wedges when alone.

use crate::content::format::{Object, ObjectType};
use crate::game::naming::Target;
use crate::game::scene::{Done, Scene, Seat, Stir, refuse};
use crate::game::view::Note;

const WEDGE_MINUTES: u32 = 10;
const WEDGE_NOISE: u32 = 7;

impl<'a> Scene<'a> {
    fn find_hold(&mut self, seat: Seat, text: &str) -> Done<&'a Object> {
        let holds = self.object_candidates(|object| object.r#type == ObjectType::Hold);
        match self.find(seat, &holds, text, "You see nothing like that which needs holding.")? {
            Target::Object(id) if !self.world().worked.contains(&id) => {
                Ok(&self.dungeon.objects[&id])
            }
            _ => refuse("It is wedged, and needs no holding."),
        }
    }

    pub fn hold(&mut self, seat: Seat, text: &str) -> Done {
        let object = self.find_hold(seat, text)?;
        self.take_hold(seat, object)
    }

    pub fn take_hold(&mut self, seat: Seat, object: &Object) -> Done {
        if self.is_on(object) {
            return refuse(format!(
                "It is {} already.",
                self.object_state(object).unwrap_or_default()
            ));
        }
        self.check_unlocked(object)?;
        self.let_go(seat);
        let before = self.closures();
        self.mind(seat).holding = Some(object.id.clone());
        self.touch(seat);
        self.stir(Stir::Everything);
        let then = Note::plain(object.use_message.clone().unwrap_or_default());
        self.narrate(seat, "take", &format!("hold of {}", self.dungeon.the(&object.name)), then);
        self.advise(seat, "It stays so until you `release` it or leave. To keep it so with nobody here, `wedge` it.");
        self.tell_of_openings(&before);
        Ok(())
    }

    pub fn release(&mut self, seat: Seat, _: &str) -> Done {
        if self.player(seat).mind.holding.is_none() {
            return refuse("You are holding nothing.");
        }
        self.let_go(seat);
        Ok(())
    }

    pub fn let_go(&mut self, seat: Seat) {
        if self.player(seat).mind.holding.is_none() {
            return;
        }
        let before = self.closures();
        let held = self.mind(seat).holding.take().and_then(|id| self.dungeon.objects.get(&id));
        self.touch(seat);
        self.stir(Stir::Everything);
        if let Some(object) = held.filter(|object| !self.is_on(object)) {
            self.narrate(
                seat,
                "let",
                &format!("go of {}", self.dungeon.the(&object.name)),
                Note::default(),
            );
            self.tell_of_openings(&before);
        }
    }

    pub fn wedge(&mut self, seat: Seat, text: &str) -> Done {
        let object = self.find_hold(seat, text)?;
        self.check_unlocked(object)?;
        self.spend_minutes(WEDGE_MINUTES);
        let name = self.dungeon.the(&object.name);
        let took = Note::plain(format!("It takes {WEDGE_MINUTES} minutes of hammering."));
        let took =
            self.make_noise(WEDGE_NOISE, false, format!("{} wedged {name}", self.name(seat)), took);
        self.set_going(seat, object, "wedge", &format!("{name} in place"), took);
        Ok(())
    }
}
