//! One input being worked out in one room. The state is private, and each way to change it marks
//! it for writing, so nothing can be told that is not also stored.

use crate::game::event::{Event, Topic};
use crate::game::query::{Here, company};
use crate::game::state::{
    ApproachState, Attention, ByCharacter, Change, Changed, Companion, Crew, CrewId, Entry, Fact,
    Journey, LiveRoom, Member, Needs, Now, Onward, Persistence, Player, PuzzleState, RoomState,
    Shared, SharedTrials, Tuning, Visit, encode,
};
use crate::mechanisms::MechanismState;
use crate::rules::character::{Character, CharacterId};
use crate::rules::dice::Dice;
use crate::rules::{Id, Turn};
use crate::world::{ApproachId, InteractionId, ObjectId, PuzzleId, World};

pub struct Transaction<'a> {
    pub world: &'a World,
    pub tuning: &'a Tuning,
    pub now: Now,
    pub dice: &'a mut Dice,
    /// Whose doing this input is.
    pub doer: Option<CharacterId>,
    live: &'a mut LiveRoom,
    done: Committed,
    /// What was handed out to be changed, as it stood. What ends as it began is not written.
    state_before: Option<RoomState>,
    players_before: ByCharacter<Before>,
    has_news: bool,
    set_off: SetOff,
}

/// What this room's own facts have newly brought about.
#[derive(Default)]
pub struct SetOff {
    /// Interactions whose `after` holds.
    pub scenes: Vec<InteractionId>,
    pub completes_a_multi_part: bool,
}

#[derive(Default)]
struct Before {
    /// `Some(None)` for a newcomer, who has no stored member yet.
    member: Option<Option<Member>>,
    character: Option<Character>,
}

/// All that an input came to.
#[derive(Default)]
pub struct Committed {
    pub rows: Vec<Change>,
    pub events: Vec<Event>,
    pub changed: Changed,
    /// For the coordinator.
    pub facts: Vec<Entry>,
    pub presences: Vec<Companion>,
}

impl<'a> Transaction<'a> {
    pub fn begin(
        world: &'a World,
        tuning: &'a Tuning,
        live: &'a mut LiveRoom,
        now: Now,
        dice: &'a mut Dice,
    ) -> Self {
        let (doer, done, state_before, players_before, has_news, set_off) = Default::default();
        Self {
            world,
            tuning,
            now,
            dice,
            doer,
            live,
            done,
            state_before,
            players_before,
            has_news,
            set_off,
        }
    }

    pub fn here(&self) -> Here<'_> {
        Here::new(self.world, self.tuning, self.live, self.now)
    }

    pub fn player(&self, who: CharacterId) -> &Player {
        self.here().player(who)
    }

    /// Those here, in the order they came.
    pub fn players(&self) -> Vec<CharacterId> {
        self.live.players.keys().copied().collect()
    }

    pub fn emit(&mut self, event: impl Into<Event>) {
        self.done.events.push(event.into());
    }

    pub fn events(&self) -> &[Event] {
        &self.done.events
    }

    /// Has these events told after all the others so far.
    pub fn postpone(&mut self, is_later: impl Fn(&Event) -> bool) {
        self.done.events.sort_by_key(is_later);
    }

    pub fn show(&mut self, who: CharacterId, at: Topic) {
        self.emit(Event::Looked { who, at });
    }

    /// Adds a row that is no part of the room's own state.
    pub fn write(&mut self, row: Change) {
        self.done.rows.push(row);
    }

    /// Records a fact. This room sees it at once; the rest, once it is committed.
    pub fn record(&mut self, fact: Fact) {
        let source = self.world.written(self.live.id);
        let (ledger, mut now) = (&mut self.live.shared.ledger, self.now);
        if fact.depends_on_order() {
            now.millis = ledger.after_orders(now.millis);
        }
        let (world, completed) = (self.world, ledger.progress.completed.len());
        let unattended = world.interactions.unattended.iter().copied();
        let waiting: Vec<_> = unattended.filter(|&id| !ledger.has_set_off(world, id)).collect();
        let (entry, row) = ledger.record(world, source, now, fact);
        self.set_off.scenes.extend(waiting.into_iter().filter(|&id| ledger.has_set_off(world, id)));
        self.set_off.completes_a_multi_part |= ledger.progress.completed.len() > completed;
        self.write(row);
        self.live.unheard.push(entry.clone());
        self.done.facts.push(entry);
        self.done.changed.in_delve();
        self.has_news = true;
    }

    /// Takes the coordinator's latest, keeping this room's own facts that it has yet to hear.
    pub fn adopt(&mut self, mut shared: Shared) {
        self.live.unheard.retain(|entry| shared.ledger.hear(self.world, entry));
        let old = std::mem::replace(&mut self.live.shared, shared);
        let new = &self.live.shared;
        self.has_news |= !new.ledger.is_level_with(&old.ledger);
        let (changed, room) = (&mut self.done.changed, self.world.written(self.live.id));
        if !new.looks_the_same(&old) {
            changed.in_delve();
        }
        changed.roster |= !std::sync::Arc::ptr_eq(&new.party, &old.party);
        changed.company |= new.company(room) != old.company(room);
    }

    /// Whether the ledger has gained a fact since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Since this was last asked.
    pub fn take_set_off(&mut self) -> SetOff {
        std::mem::take(&mut self.set_off)
    }

    /// The turn of the last input, if a deadline has come since. All may then look different.
    pub fn take_due(&mut self) -> Option<Turn> {
        self.live.deadline.take_if(|deadline| *deadline <= self.now.turn)?;
        self.done.changed.in_delve();
        Some(self.live.turn)
    }

    pub fn admit(&mut self, mut player: Box<Player>) {
        let (who, is_new) = (player.id(), std::mem::take(&mut player.newcomer));
        (player.visit.arrived, player.visit.acted) = (self.now.turn, self.now.turn);
        self.live.players.insert(who, player);
        self.touch(who);
        (self.done.changed.new_viewer, self.done.changed.presence) = (Some(who), true);
        if is_new {
            self.players_before[&who].member = Some(None);
        }
    }

    /// Hands a player on, once this input has been told.
    pub fn send_on(&mut self, who: CharacterId, onward: Onward) {
        self.touch(who).visit.onward = Some(onward);
        self.done.changed.presence = true;
    }

    /// Notes that what this player is shown, or how others see them, may have changed.
    pub fn mark(&mut self, who: CharacterId) {
        self.players_before.entry(who).or_default();
    }

    fn touch(&mut self, who: CharacterId) -> &mut Player {
        self.mark(who);
        &mut self.live.players[&who]
    }

    pub fn attention(&mut self, who: CharacterId) -> &mut Attention {
        &mut self.live.players[&who].attention
    }

    pub fn journey(&mut self, who: CharacterId) -> &mut Option<Box<Journey>> {
        &mut self.live.players[&who].journey
    }

    /// For the parts that nobody is shown.
    pub fn visit(&mut self, who: CharacterId) -> &mut Visit {
        &mut self.live.players[&who].visit
    }

    pub fn set_needs(&mut self, who: CharacterId, needs: Needs) {
        self.touch(who).needs = needs;
        self.done.changed.new_viewer = Some(who);
    }

    pub fn has_had_setback(&self, who: CharacterId) -> bool {
        self.done.events.iter().any(|event| event.is_setback_for(who))
    }

    /// The delve hears of it now and then, or along with other news of them.
    pub fn note_play(&mut self, who: CharacterId) {
        let (turn, player) = (self.now.turn, self.player(who));
        if player.is_departing()
            || player.played.is_none_or(|it| it + company::PLAY_REPORTED_TURNS <= turn)
        {
            self.touch(who).played = Some(turn);
        }
    }

    /// The same, of any sign of life, for a dungeon that waits for the party that is present.
    pub fn note_stirring(&mut self, who: CharacterId) {
        let until = self.now.turn + company::IDLE_TURNS;
        let is_stale = self.player(who).counts_until + company::PLAY_REPORTED_TURNS <= until;
        if self.world.interactions.count_heads && is_stale {
            self.touch(who).counts_until = until;
        }
    }

    pub fn note_summons(&mut self, who: CharacterId, summons: crate::game::state::Summons) {
        self.touch(who).summonses.push(summons);
    }

    /// Whether anyone may now see anything differently.
    pub fn has_changed_surroundings(&self) -> bool {
        self.done.changed.surroundings
    }

    /// Whether this input has added to the ledger.
    pub fn has_recorded(&self) -> bool {
        !self.done.facts.is_empty()
    }

    /// Has whatever they watch sent to them whole.
    pub fn renew_watch(&mut self, who: CharacterId) {
        let now = self.now.millis;
        let began = &mut self.touch(who).watch_began;
        *began = now.max(*began + 1);
    }

    pub fn set_assisting(&mut self, who: CharacterId, friend: Option<CharacterId>) {
        self.touch(who).visit.assisting = friend;
    }

    pub fn set_persistence(&mut self, who: CharacterId, run: Option<Persistence>) {
        self.live.persisting.retain(|it| it.who != who);
        self.live.persisting.extend(run);
        self.mark(who);
    }

    pub fn set_holding(&mut self, who: CharacterId, object: Option<ObjectId>) {
        self.touch(who).visit.holding = object;
        self.done.changed.in_delve();
    }

    pub fn set_in_crew(&mut self, who: CharacterId, is_in_crew: bool) {
        if self.here().find_player(who).is_some_and(|it| it.visit.is_in_crew != is_in_crew) {
            self.touch(who).visit.is_in_crew = is_in_crew;
        }
    }

    pub fn member(&mut self, who: CharacterId) -> &mut Member {
        let member = &mut self.live.players[&who].member;
        let before = self.players_before.entry(who).or_default();
        before.member.get_or_insert_with(|| Some(member.clone()));
        member
    }

    pub fn character(&mut self, who: CharacterId) -> &mut Character {
        let character = &mut self.live.players[&who].character;
        let before = self.players_before.entry(who).or_default();
        before.character.get_or_insert_with(|| character.clone());
        character
    }

    /// Marks a puzzle's Legend as paid to this character, for good.
    pub fn mark_awarded(&mut self, who: CharacterId, puzzle: &Id) {
        self.touch(who).awarded.insert(puzzle.clone());
        self.write(Change::Award { character: who, puzzle: puzzle.clone() });
    }

    pub fn room(&mut self) -> &mut RoomState {
        self.done.changed.surroundings = true;
        self.stored_room()
    }

    /// Only a board's players see it, so the rest of the room is not drawn again.
    pub fn shared_trials(&mut self) -> &mut SharedTrials {
        &mut self.stored_room().trials
    }

    fn stored_room(&mut self) -> &mut RoomState {
        self.state_before.get_or_insert_with(|| self.live.state.clone());
        &mut self.live.state
    }

    pub fn puzzle(&mut self, puzzle: PuzzleId) -> &mut PuzzleState {
        let id = self.world.written(puzzle).clone();
        self.room().puzzles.entry(id).or_default()
    }

    /// Stores a mechanism as a move has left it.
    pub fn set_mechanism(&mut self, puzzle: PuzzleId, state: MechanismState) {
        let before = self.here().puzzle_state(puzzle);
        if !before.begun || before.fumbled {
            let stored = self.puzzle(puzzle);
            (stored.begun, stored.fumbled) = (true, false);
        }
        self.done.changed.board = true;
        let id = self.world.written(puzzle);
        if let Some(stored) = self.stored_room().puzzles.get_mut(id) {
            stored.mechanism = Some(state);
        }
    }

    pub fn crew(&mut self, id: CrewId) -> Option<&mut Crew> {
        self.room().crews.all.iter_mut().find(|crew| crew.id == id)
    }

    pub fn approach(&mut self, approach: ApproachId) -> &mut ApproachState {
        let id = self.world[approach].solution_id.clone();
        self.puzzle(approach.puzzle).approaches.entry(id).or_default()
    }

    /// `deadline` gives the turn on which the room next has something to do.
    pub fn commit(mut self, deadline: impl FnOnce(Here) -> Option<Turn>) -> Committed {
        if self.state_before.as_ref().is_some_and(|before| *before != self.live.state) {
            let room = self.world.written(self.live.id).clone();
            self.write(Change::Room { room, state: encode(&self.live.state) });
        }
        self.players_before.sort_by_cached_key(|who, _| self.live.players.get_index_of(who));
        for (who, before) in std::mem::take(&mut self.players_before) {
            self.commit_player(who, before);
        }
        let awaits_others = self.done.changed.roster && self.world.interactions.count_heads;
        if self.done.changed.is_in_room() || awaits_others {
            self.live.deadline = deadline(self.here());
        }
        self.live.turn = self.now.turn;
        self.done
    }

    fn commit_player(&mut self, who: CharacterId, before: Before) {
        let (player, done) = (&mut self.live.players[&who], &mut self.done);
        if before.member.is_some_and(|before| before.as_ref() != Some(&player.member)) {
            done.rows.push(Change::Member { character: who, state: encode(&player.member) });
        }
        if before.character.is_some_and(|before| before != player.character) {
            done.rows.push(Change::Character { id: who, state: encode(&player.character) });
        }
        let presence = company::presence(player);
        if player.visit.reported.as_deref() != Some(&presence) {
            player.visit.reported = Some(Box::new(presence.clone()));
            done.presences.push(presence);
            done.changed.presence = true;
        }
        done.changed.players.push(who);
    }
}
