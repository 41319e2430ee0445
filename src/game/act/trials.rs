//! The trial ladder. A trial is stored with the character who began it; friends in the same room
//! play on that board.

use crate::game::scene::{Done, Scene, Seat, Stir, refuse};
use crate::game::state::Trial;
use crate::game::view::{BoardUpdate, Cue, Note, Tone, View};
use crate::game::{Audience, CROWD, Change};
use crate::rules::character::Character;
use crate::rules::ladder::{self, Level};
use crate::rules::mechanism::{Board, Difficulty, Rules, Verb, Verdict};
use crate::rules::text::{capitalise, count, list};

use super::moves::move_note;

pub const USAGE: &str = "Type `trial` for your next level, or `trial LEVEL easy`, `normal` or `hard`. \
    `trial join NAME` joins a friend's board, `trial leave` steps away, and `best LEVEL` shows the records.";

impl Trial {
    fn rung(&self) -> Level {
        Level(self.level)
    }
}

fn open_difficulties(character: &Character, level: Level) -> Vec<Difficulty> {
    ladder::open_difficulties(&character.stars, level)
}

impl Scene<'_> {
    /// The seat of whoever owns the trial that this player is in.
    pub fn trial_of(&self, seat: Seat) -> Option<Seat> {
        let owner = self.member(seat).playing?;
        let owner_seat = self.live.players.get_index_of(&owner)?;
        let member = self.member(owner_seat);
        (member.playing == Some(owner) && member.trial.is_some()).then_some(owner_seat)
    }

    pub fn current_trial(&self, seat: Seat) -> Option<&Trial> {
        self.member(self.trial_of(seat)?).trial.as_deref()
    }

    pub fn trial_board(&self, seat: Seat) -> Option<Board> {
        let trial = self.current_trial(seat)?;
        Some(trial.rung().mechanism(trial.difficulty).view(&trial.board, self.now.turn))
    }

    pub fn trial_takes(&self, seat: Seat, verb: Verb) -> bool {
        self.current_trial(seat).is_some_and(|trial| {
            trial.rung().mechanism(trial.difficulty).controls().verbs.contains(&verb)
        })
    }

    fn team(&self, owner: Seat) -> Vec<Seat> {
        let id = Some(self.player(owner).id());
        self.seats().filter(|&seat| self.member(seat).playing == id).collect()
    }

    pub fn ladder(&mut self, seat: Seat, text: &str) -> Done {
        self.tell(seat, View::Ladder(self.ladder_view(seat, text.parse().ok())));
        Ok(())
    }

    pub fn trial(&mut self, seat: Seat, text: &str) -> Done {
        let text = text.to_lowercase();
        let words: Vec<_> = text.split_whitespace().filter(|word| *word != "level").collect();
        match words.as_slice() {
            ["leave" | "quit" | "stop"] => return self.leave_trial(seat),
            ["ladder" | "list"] => return self.ladder(seat, ""),
            _ if !self.dungeon.is_sanctuary(&self.here.id) => {
                return refuse(
                    "Trials are played in the first room or in any sanctuary. The `map` shows them.",
                );
            }
            ["join", name @ ..] => return self.join_trial(seat, &name.join(" ")),
            [] if self.trial_of(seat).is_some() => return self.show_trial(seat),
            _ => {}
        }
        let own = self.member(seat).trial.as_deref().map(|trial| (trial.rung(), trial.difficulty));
        let stars = &self.player(seat).character.stars;
        let (mut level, mut difficulty) = own
            .filter(|_| words.is_empty())
            .unwrap_or((ladder::next_level(stars), Difficulty::Easy));
        let mut afresh = false;
        for word in words {
            match (word.parse::<u32>(), word.parse::<Difficulty>(), own) {
                (Ok(number @ 1..), ..) => level = Level(number),
                (_, Ok(named), _) => difficulty = named,
                (_, _, Some(own)) if word == "restart" => {
                    ((level, difficulty), afresh) = (own, true)
                }
                _ => return refuse(USAGE),
            }
        }
        let resumed = own == Some((level, difficulty));
        if !resumed {
            self.check_unlocked_level(seat, level, difficulty)?;
        }
        self.begin_trial(seat, level, difficulty, resumed && !afresh)
    }

    fn check_unlocked_level(&self, seat: Seat, level: Level, difficulty: Difficulty) -> Done {
        let character = &self.player(seat).character;
        match open_difficulties(character, level).last() {
            None => {
                let next = ladder::next_level(&character.stars).0;
                refuse(format!(
                    "Level {} is locked. Each level opens the next, and you have reached `trial {next}`.",
                    level.0
                ))
            }
            Some(_) if difficulty == Difficulty::Expert && !level.has_expert() => {
                refuse("Only arrow levels have an expert board.")
            }
            Some(hardest) if *hardest < difficulty => refuse(format!(
                "That difficulty is locked. Solve `trial {} {hardest}` first.",
                level.0
            )),
            Some(_) => Ok(()),
        }
    }

    fn begin_trial(
        &mut self,
        seat: Seat,
        level: Level,
        difficulty: Difficulty,
        resume: bool,
    ) -> Done {
        let (me, started) = (self.player(seat).id(), self.now.millis);
        if !resume {
            self.bequeath_trial(seat);
            let board = level.mechanism(difficulty).deal(level.seed(difficulty));
            self.member_mut(seat).trial = Some(Box::new(Trial {
                level: level.0,
                difficulty,
                board,
                started,
                team: Vec::new(),
            }));
        }
        self.member_mut(seat).playing = Some(me);
        let name = self.name(seat);
        self.tell_company(
            seat,
            format!(
                "{name} takes up trial {} ({difficulty}). `trial join {name}` joins in.",
                level.0
            ),
            false,
        );
        self.show_trial(seat)
    }

    pub fn show_trial(&mut self, seat: Seat) -> Done {
        let Some(view) = self.trial_view(seat) else { return refuse(USAGE) };
        self.tell(seat, View::Puzzle(Box::new(view)));
        Ok(())
    }

    fn join_trial(&mut self, seat: Seat, name: &str) -> Done {
        let playing = self.seats().find(|&other| other != seat && self.trial_of(other).is_some());
        let friend = match playing {
            Some(friend) if name.is_empty() => friend,
            _ => self.find_person(seat, name)?,
        };
        let Some(owner) = self.trial_of(friend) else {
            return refuse(format!("{} is not in a trial.", self.name(friend)));
        };
        if self.trial_of(seat) != Some(owner) {
            self.bequeath_trial(seat);
            self.member_mut(seat).playing = Some(self.player(owner).id());
            self.narrate(seat, "join", &format!("{}'s trial", self.name(owner)), Note::default());
        }
        self.show_trial(seat)
    }

    fn leave_trial(&mut self, seat: Seat) -> Done {
        if self.trial_of(seat).is_none() {
            return refuse("You are not in a trial.");
        }
        self.bequeath_trial(seat);
        self.member_mut(seat).playing = None;
        let kept = if self.member(seat).trial.is_some() {
            " Your own board is kept: `trial` takes it up again."
        } else {
            ""
        };
        self.tell(seat, Note::plain(format!("You step away from the trial.{kept}")));
        Ok(())
    }

    /// When an owner goes, their friends keep a copy of the board.
    pub fn bequeath_trial(&mut self, seat: Seat) {
        if self.trial_of(seat) != Some(seat) {
            return;
        }
        let friends: Vec<_> = self.team(seat).into_iter().filter(|&other| other != seat).collect();
        let has_board = |friend: &&Seat| self.member(**friend).trial.is_some();
        let Some(&heir) = friends.iter().min_by_key(has_board) else { return };
        if self.member(heir).trial.is_some() {
            self.advise(heir, "This board is yours now, in place of the one that you had kept.");
        }
        self.member_mut(heir).trial = self.member(seat).trial.clone();
        for friend in friends {
            self.member_mut(friend).playing = Some(self.player(heir).id());
        }
    }

    pub fn play_trial(&mut self, seat: Seat, verb: Verb, text: &str) -> Done {
        let (Some(owner), Some(mut trial)) =
            (self.trial_of(seat), self.current_trial(seat).cloned())
        else {
            return refuse(USAGE);
        };
        let mechanism = trial.rung().mechanism(trial.difficulty);
        let made = mechanism
            .play(&mut trial.board, verb, text, self.moment())
            .map_err(|refusal| Note::refusal(refusal.message))?;
        if !trial.team.contains(&self.name(seat)) {
            trial.team.push(self.name(seat));
        }
        let team = self.team(owner);
        let ids = |seats: &mut dyn Iterator<Item = &Seat>| {
            Audience::These(seats.map(|&seat| self.player(seat).id()).collect())
        };
        let (everyone, friends) =
            (ids(&mut team.iter()), ids(&mut team.iter().filter(|&&other| other != seat)));
        let [own, others] =
            self.deed(seat, made.deed.0, &made.deed.1, None, move_note(&made, None));
        self.tell(seat, own);
        if team.len() > 1 {
            self.send(friends, others);
        }
        let board = mechanism.view(&trial.board, self.now.turn);
        let moves = board.moves();
        self.send(
            everyone,
            View::Board(Box::new(BoardUpdate {
                puzzle: "trial".to_owned(),
                board,
                bounced: made.bounced,
            })),
        );
        team.iter().for_each(|&player| self.touch(player));
        if made.verdict == Verdict::Solved {
            self.member_mut(owner).trial = None;
            self.win_trial(&trial, &team, moves);
        } else {
            self.member_mut(owner).trial = Some(Box::new(trial));
        }
        Ok(())
    }

    fn win_trial(&mut self, trial: &Trial, team: &[Seat], moves: u32) {
        let (level, difficulty) = (trial.rung(), trial.difficulty);
        let millis = self.now.millis.saturating_sub(trial.started);
        let result = format!(
            "Trial {}, {} ({difficulty}), in {} and {}.",
            level.0,
            level.name(),
            count(moves, "move"),
            count(millis / 1000, "second")
        );
        for &seat in team {
            self.member_mut(seat).playing = None;
            let mut note =
                Note::default().tag(Tone::Good, "PUZZLE SOLVED", &result).cue(Cue::PuzzleSolved);
            if !open_difficulties(&self.player(seat).character, level).contains(&difficulty) {
                self.tell(seat, note.line(Tone::Hint, "You have not reached this board on your own `ladder`, so it earns you no star."));
                continue;
            }
            let stars = self.character_mut(seat).stars.entry(level.0).or_default();
            *stars = ladder::stars_for(difficulty).max(*stars);
            note = note.line(Tone::Good, format!("You have {stars} of 3 stars on this level."));
            let harder = open_difficulties(&self.player(seat).character, level)
                .into_iter()
                .find(|open| *open > difficulty);
            let next: Vec<_> = [format!("trial {}", level.0.saturating_add(1))]
                .into_iter()
                .chain(harder.map(|harder| format!("trial {} {harder}", level.0)))
                .collect();
            let commands: Vec<_> = next.iter().map(|command| format!("`{command}`")).collect();
            note = note.line(Tone::Hint, format!("Next: {}.", list(&commands, "or")));
            self.tell(
                seat,
                next.iter().fold(note, |note, command| note.choice(capitalise(command), command)),
            );
            if trial.team.contains(&self.name(seat)) {
                let (character, team) = (self.player(seat).id(), trial.team.clone());
                self.out.changes.push(Change::Trial {
                    character,
                    level: level.0,
                    difficulty,
                    moves,
                    millis,
                    team,
                });
            }
        }
        let mut players: Vec<_> = team.iter().map(|&seat| self.player(seat).id()).collect();
        players.sort_unstable();
        if self.live.players.len() <= CROWD {
            self.send(
                Audience::AllButThese(players),
                Note::plain(format!("Won by {}: {result}", list(&trial.team, "and"))),
            );
        }
        self.stir(Stir::Company);
    }
}
