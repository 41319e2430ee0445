//! A player's own state, and their party's.

use crate::game::CROWD;
use crate::game::scene::{Scene, Seat};
use crate::game::state::Companion;
use crate::game::view::{
    Band, Choice, CompanionView, InventoryView, ScoreView, StatusView, ThingKind, ThingView,
};
use crate::rules::Id;
use crate::rules::character::Attribute;
use crate::rules::tables::TABLES;

use super::room::thing;

impl Scene<'_> {
    /// The weightiest first.
    pub fn conditions(&self, seat: Seat) -> Vec<String> {
        let player = self.player(seat);
        let held = player.mind.holding.as_ref().and_then(|id| self.dungeon.objects.get(id));
        let helped = player.mind.assisting.and_then(|friend| self.live.players.get(&friend));
        let flags = [
            (player.is_downed(), "downed"),
            (player.member.hidden, "hidden"),
            (self.trial_of(seat).is_some(), "in a trial"),
            (self.now.turn < player.member.cursed_until, "cursed"),
            (self.ledger().is_benched(player.id()), "benched"),
        ];
        let flags = flags.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
        flags
            .chain(held.map(|object| format!("holding {}", object.name)))
            .chain(helped.map(|friend| format!("assisting {}", friend.name())))
            .collect()
    }

    pub fn status_view(&self, seat: Seat) -> StatusView {
        let (character, member) = (&self.player(seat).character, self.member(seat));
        let alert = self.ledger().alert.level(self.now.turn);
        let threatened = !self.foes().is_empty();
        let actions = [
            ("Hide", "hide", threatened && !member.hidden),
            ("Attack", "attack", threatened),
            ("Search", "search", true),
            ("Rest", "rest", member.hp < character.max_hp() && !threatened),
            (
                "Regroup",
                "regroup",
                self.live
                    .shared
                    .online()
                    .any(|other| other.room != self.here.id && other.id != character.id),
            ),
            ("Trials", "ladder", self.dungeon.is_sanctuary(&self.here.id)),
            ("Raise an attribute", "score", character.points() > 0),
            ("Ending", "ending", self.live.shared.is_finished()),
        ];
        StatusView {
            name: character.name.clone(),
            build: character.build,
            hp: member.hp,
            max_hp: character.max_hp(),
            legend: character.legend,
            alert,
            band: Band::of(alert),
            clock: self.ledger().minutes,
            turn_seconds: self.tuning.turn_seconds.into(),
            paused: self.ledger().is_paused(),
            conditions: self.conditions(seat),
            actions: actions
                .into_iter()
                .filter(|(.., applies)| *applies)
                .map(|(label, command, _)| Choice::new(label, command))
                .collect(),
        }
    }

    pub fn score_view(&self, seat: Seat) -> ScoreView {
        let character = &self.player(seat).character;
        let record = &character.record;
        let record = [
            ("Puzzles solved", record.solved),
            ("Gone round", record.gone_round),
            ("Riddles answered", record.riddles_answered),
            ("Wrong answers", record.wrong_answers),
            ("Fumbles", record.fumbles),
        ];
        let raisable = Attribute::ALL
            .iter()
            .filter(|&&a| character.points() > 0 && character.attribute(a) < TABLES.max_attribute);
        let mut choices: Vec<_> = raisable
            .map(|a| {
                Choice::new(format!("Raise {a}"), format!("raise {}", a.name().to_lowercase()))
            })
            .collect();
        choices.extend(
            self.dungeon
                .is_sanctuary(&self.here.id)
                .then(|| Choice::new("Change specialisation", "specialise")),
        );
        ScoreView {
            status: self.status_view(seat),
            dungeon: self.dungeon.header.name.clone(),
            specialisation: character.specialisation,
            attributes: Attribute::ALL
                .iter()
                .map(|&attribute| (attribute, character.attribute(attribute)))
                .collect(),
            next_milestone: character.milestones().1,
            points: character.points(),
            stars: character.stars.values().sum(),
            record: record
                .into_iter()
                .map(|(label, value)| (label.to_owned(), value.to_string()))
                .collect(),
            choices,
        }
    }

    pub fn inventory_view(&self, seat: Seat) -> InventoryView {
        let member = self.member(seat);
        let carried = |(id, quantity): (&Id, u32)| {
            let usable = self
                .dungeon
                .items
                .get(id)
                .is_some_and(|item| item.heals.is_some() || item.repairs || item.insulates);
            let verbs: &[&str] =
                if usable { &["examine", "use", "drop"] } else { &["examine", "drop"] };
            ThingView { quantity, ..thing(ThingKind::Item, self.dungeon.item_name(id), id, verbs) }
        };
        InventoryView {
            carried: member.items.iter().map(carried).collect(),
            party_pack: self
                .world()
                .keys
                .iter()
                .map(|id| thing(ThingKind::Item, self.dungeon.item_name(id), id, &["examine"]))
                .collect(),
            coins: member.coins,
            charges: member.charges,
            max_charges: TABLES.toolkit_charges,
            toolkit_broken: member.toolkit_broken,
        }
    }

    /// The viewer first, then up to a crowd's worth of others.
    pub fn party_view(&self, seat: Seat) -> Vec<CompanionView> {
        let me = self.presence(seat);
        let view = |companion: &Companion| CompanionView {
            name: companion.name.clone(),
            build: companion.build,
            room: self.dungeon.room_name(&companion.room).to_owned(),
            hp: companion.hp,
            max_hp: companion.max_hp,
            online: companion.online,
            you: companion.id == me.id,
        };
        let others = self.live.shared.party.iter().filter(|other| other.id != me.id).take(CROWD);
        let mut party: Vec<_> = others.map(|other| view(other)).collect();
        party.sort_by(|a, b| a.name.cmp(&b.name));
        party.insert(0, view(&me));
        party
    }
}
