//! Interactions: that each can be set off, and has the fields that its kind takes.

use super::Checker;
use crate::content::format::{EffectType, Interaction, ObjectType, Occasion, On};
use crate::content::report::{Place, Section};
use crate::rules::text::first_word;

/// The server takes these before a room can, or what follows them is a player's own words.
pub const RESERVED_VERBS: &str = "\
    quit logout register carry password unregister host delve tutorial dungeons delves alias \
    aliases unalias brief afk help ? commands ban unban newpassword enrol enroll visit afresh \
    reload audit event invite join unpause mute unmute bench unbench readmit leader skip restore \
    announce follow powers daily unrank best settings reader repeat who tell whisper reply ignore \
    history party p shout emote me pose note again g north n south s east e west w northeast ne \
    northwest nw southeast se southwest sw up u down d weekly";
/// The server passes these on when a thing follows them.
pub const SHARED_VERBS: [&str; 4] = ["set", "kick", "calm", "pause"];
const TARGETS: &[Section] = &[Section::Object, Section::Puzzle, Section::Keeper, Section::Item];

impl Checker<'_> {
    pub(super) fn interactions(&mut self) {
        for interaction in self.dungeon.interactions.values() {
            let entry = Section::Interaction.at(&interaction.id);
            self.typeable(&entry.field("id"), &interaction.id);
            self.effects(&entry, "effects", &interaction.effects);
            if !self.report.is_faulty(&entry.field("on")) {
                self.occasion(&entry.field("on"), &interaction.on);
                self.outcome(&entry, interaction);
            }
        }
    }

    fn occasion(&mut self, place: &Place, on: &On) {
        for (field, room) in
            [("room", &on.room), ("enter", &on.enter), ("everyoneIn", &on.everyone_in)]
        {
            self.refer_if(place, field, room, &[Section::Room]);
        }
        self.refer_if(place, "item", &on.item, &[Section::Item]);
        let [occasion] = on.occasions().collect::<Vec<_>>()[..] else {
            let message = "give exactly one of `verb`, `enter`, `together`, `everyoneIn`, and `after` or `afterSeconds`";
            return self.report.error(place, message);
        };
        let is_typed = occasion == Occasion::Typed;
        let strays = [
            ("item", on.item.is_some() && !is_typed, "verb"),
            ("target", on.target.is_some() && !is_typed, "verb"),
            ("room", on.room.is_some() && !is_typed, "verb"),
            ("topic", on.is_topic() && !on.verb.has("ask"), "\"verb\": \"ask\""),
            ("phrase", on.is_password() && !on.verb.has("say"), "\"verb\": \"say\""),
            ("withinSeconds", on.within_seconds.is_some() && on.together.is_empty(), "together"),
        ];
        for (field, _, owner) in strays.into_iter().filter(|(_, is_stray, _)| *is_stray) {
            self.report
                .error(&place.field(field), format!("this goes only with `{owner}`; delete it"));
        }
        match occasion {
            Occasion::Typed => self.command(place, on),
            Occasion::Together(levers) => self.levers(place, levers),
            _ if on.after.as_ref().is_some_and(|after| after.ids().is_empty()) => {
                let message = "this names nothing; for the very start, write \"afterSeconds\": 0";
                self.report.error(&place.field("after"), message);
            }
            _ => {}
        }
    }

    fn command(&mut self, place: &Place, on: &On) {
        let needs = [
            ("ask", "topic", on.is_topic()),
            ("ask", "target", on.target.is_some()),
            ("say", "phrase", on.is_password()),
            ("give", "item", on.item.is_some()),
            ("give", "target", on.target.is_some()),
            ("use", "item", on.item.is_some() || on.target.is_some()),
        ];
        for (verb, field, _) in
            needs.into_iter().filter(|&(verb, _, has)| on.verb.has(verb) && !has)
        {
            self.report.error(place, format!("\"{verb}\" needs `{field}` beside it; add that"));
        }
        for (field, phrases) in [("verb", &on.verb), ("topic", &on.topic), ("phrase", &on.phrase)] {
            for phrase in &phrases.0 {
                self.typeable(&place.field(field), phrase);
                let has_words =
                    deunicode::deunicode(phrase).contains(|c: char| c.is_ascii_alphanumeric());
                if !phrase.trim().is_empty() && (!has_words || phrase.contains(['`', ';'])) {
                    let message =
                        format!("players cannot type \"{phrase}\"; use words, with no ` or ;");
                    self.report.error(&place.field(field), message);
                }
            }
        }
        for verb in on.verb.0.iter().map(|it| first_word(it.trim()).0.to_lowercase()) {
            let is_bare = on.target.is_none() && on.item.is_none();
            if RESERVED_VERBS.split(' ').any(|it| it == verb)
                || is_bare && SHARED_VERBS.contains(&&*verb)
            {
                let message =
                    format!("`{verb}` is a command that a pack cannot change; choose another word");
                self.report.error(&place.field("verb"), message);
            }
        }
        on.target.iter().for_each(|target| self.target(&place.field("target"), target, on));
    }

    fn target(&mut self, place: &Place, id: &String, on: &On) {
        let dungeon = self.dungeon;
        let rooms = match dungeon.puzzles.get(id).filter(|_| !dungeon.objects.contains_key(id)) {
            Some(puzzle) => puzzle.room.as_slice(),
            None => dungeon.homes(id),
        };
        let message = match &on.room {
            _ if self.dangling(id, TARGETS).is_some() && !dungeon.text_parts(id).is_empty() => {
                format!(
                    "\"{id}\" is only a detail, which can only be examined; move it to `objects`"
                )
            }
            _ if on.item.as_ref() == Some(id) && !dungeon.objects.contains_key(id) => {
                "this is also the `item`; delete it, or name another".to_owned()
            }
            Some(room) if !rooms.is_empty() && !rooms.contains(room) => {
                format!("\"{id}\" is not in room \"{room}\"; change `room`, or delete it")
            }
            _ => return self.refer(place, id, TARGETS),
        };
        self.report.error(place, message);
    }

    fn levers(&mut self, place: &Place, levers: &[String]) {
        self.refer_all(place, "together", levers, &[Section::Object]);
        self.no_repeats(place, "together", levers);
        if levers.len() < 2 {
            self.report.error(&place.field("together"), "list at least two levers or buttons");
        }
        for (nth, id) in levers.iter().enumerate() {
            let kind = self.dungeon.objects.get(id).map(|object| object.r#type);
            if let Some(kind) =
                kind.filter(|it| !matches!(it, ObjectType::Lever | ObjectType::Button))
            {
                let message =
                    format!("\"{id}\" is {kind}; give it \"type\": \"Lever\" or \"Button\"");
                self.report.error(&place.nth("together", nth), message);
            }
        }
    }

    fn outcome(&mut self, entry: &Place, interaction: &Interaction) {
        let is_nowhere = self.dungeon.sites(interaction).is_empty();
        for (nth, effect) in interaction.effects.iter().enumerate() {
            if is_nowhere && effect.r#type == EffectType::SpawnItem && effect.room_id.is_none() {
                let message = "this may happen anywhere; add `roomId`, or make it a GiveItem";
                self.report.error(&entry.nth("effects", nth), message);
            }
        }
        if interaction.is_secret() && interaction.text.trim().is_empty() {
            self.report.error(&entry.field("shownTo"), "there is nothing to show; add `text`");
        }
    }
}
