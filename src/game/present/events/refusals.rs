//! Why the rules did not allow something, and what to do instead.

use super::{crew_refusals, unclear};
use crate::content::format::{Direction, ObjectType};
use crate::game::event::{Refusal, SanctuaryWork, Switch};
use crate::game::present::phrases::{
    self, NO_HINTS_ON_BOARDS, authored, clause, pronoun, subject, the, typeable,
};
use crate::game::present::reasons;
use crate::game::query::{Here, approaches, objects, puzzles, ways};
use crate::game::state::{BOARDS_KEPT, LONGEST_NOTE, NOTES_EACH, NOTES_IN_ALL, Rung, Target};
use crate::game::view::{Cue, Note, Tone};
use crate::mechanisms::{combination, ladder, riddle};
use crate::rules::character::CharacterId;
use crate::rules::text::{capitalise, count, list};
use crate::world::{PuzzleId, Thing};

pub fn word(here: Here, who: CharacterId, why: &Refusal) -> Note {
    let (me, name) = (here.player(who), |other| here.player(other).name());
    let state = |object| reasons::object_state(here, object).unwrap_or_default();
    let blocked = |text| Note::refusal(text).cue(Cue::Blocked);
    let text: &str = match *why {
        Refusal::Unclear(ref why) => return unclear::word(here, who, why),
        Refusal::Crew(ref why) => return crew_refusals::word(here, who, why),

        Refusal::NotHere(None) => "Nobody of that name is here.",
        Refusal::NotHere(Some(ref it)) => {
            let command = format!("where {}", phrases::handle(here, it.clone()));
            let note = Note::refusal(format!("{} not here.", clause(here, it.clone(), "are")));
            return note
                .how_to_type(format!("`{command}` tells the way."))
                .choice("Where?", command);
        }
        Refusal::Paused => "The delve is paused. You can still look and talk.",
        Refusal::Downed => {
            "You are down. A friend can `revive` you, or you will wake at a sanctuary in a few turns."
        }
        Refusal::BorneAway => "You come to before you can do that.",
        Refusal::Benched => "You are benched from puzzles in this delve. Its leader can lift that.",
        Refusal::Muted => "You have been muted in this delve. Its leader can lift that.",
        Refusal::OutsideSanctuary(work) => {
            &format!("{} The `map` shows them.", sanctuary_only(work))
        }
        Refusal::RollTooSoon { seconds } => {
            &format!("Catch your breath: you can roll again in {}.", count(seconds, "second"))
        }

        Refusal::NoExit(way) => {
            &format!("There is no way {way} from here. {}", phrases::exits(here))
        }
        Refusal::Shut(way) => return shut(here, way).cue(Cue::Blocked),
        Refusal::ShutsOnLettingGo => {
            "It would shut as soon as you let go. A friend can pass while you hold it, or you can `wedge` it."
        }
        Refusal::FriendIsHere { ref name } => &format!("{name} is right here."),
        Refusal::PlayIsHere => "The play is here. `regroup NAME` goes to someone who is elsewhere.",
        Refusal::NotFollowing => {
            "There is no following to stop. `follow NAME` goes where a friend goes."
        }
        Refusal::NotWatching => "You are watching nobody. `watch NAME` follows a friend's puzzle.",
        Refusal::JottingTooLong => {
            &format!("A note has at most {LONGEST_NOTE} characters. Make it two.")
        }
        Refusal::TooManyJottings { are_own } => {
            let (whose, most) =
                if are_own { ("You have", NOTES_EACH) } else { ("The party has", NOTES_IN_ALL) };
            &format!(
                "{whose} {most} notes, which is all that the journal holds. `erase NUMBER` makes room."
            )
        }
        Refusal::NoSuchJotting => "You have no note of that number. `journal notes` lists them.",
        Refusal::TooFineToShow(it) => &format!(
            "{} too fine to show from afar. Someone beside {} can read it out with `party TEXT`, or `copy` it first.",
            clause(here, it, "are"),
            pronoun(here, it)
        ),
        Refusal::HereAlready => "You are there already.",
        Refusal::NoRoute(room) => &format!(
            "No open way that the party knows leads to {} from here.",
            here.world[room].name
        ),
        Refusal::NotFinished => "Nobody has reached the end yet. `recap` tells how far you are.",

        Refusal::Inert => "Nothing happens.",
        Refusal::TooDark => "It is too dark for that. Find some light.",
        Refusal::NotInThisGame => "There is no call for that here. `help` lists what there is.",
        Refusal::NothingYet => "Nothing comes of it yet.",
        Refusal::WorkedAlready(it) => {
            &format!("{} {} already.", clause(here, it, "are"), state(it))
        }
        Refusal::HeldAlready(it) => &format!("It is {} already.", state(it)),
        Refusal::Wedged => "It is wedged, and needs no holding.",
        Refusal::NoKey(it) => {
            return blocked(format!(
                "{} locked, and the party has no key for {} yet.",
                clause(here, it, "are"),
                pronoun(here, it)
            ));
        }
        Refusal::NotByHand(it) => {
            return blocked(format!(
                "{} will not move by hand. Something else must work {}.",
                subject(here, it),
                pronoun(here, it)
            ));
        }
        Refusal::NeverCloses => "What the party has opened stays open, so that nobody is shut out.",
        Refusal::HoldingNothing => "You are holding nothing.",
        Refusal::CopiedAlready(it) => {
            &format!("{} in the `journal` already.", clause(here, it, "are"))
        }
        Refusal::KeysStayInPack => {
            "Keys stay in the party pack, where anyone can use them from anywhere."
        }
        Refusal::NotTaken => "You must `take` it first.",
        Refusal::KeptForLater => "You are unhurt, so you keep it for later.",
        Refusal::NoCallFor(item) if here.world.interactions.take_items => &format!(
            "Use {} on what? Type `use {} on THING`.",
            the(here, item),
            phrases::handle(here, item)
        ),
        Refusal::NoCallFor(item) => &format!("Nothing here calls for {}.", the(here, item)),
        Refusal::NoUseOn(item, Some(Target::Person(friend))) => {
            let command = format!("give {} to {}", phrases::handle(here, item), name(friend));
            &format!("{} can only use it for themselves: `{command}`.", name(friend))
        }
        Refusal::NoUseOn(item, Some(Target::Object(it))) if objects::is_person(here, it) => {
            &format!(
                "{} no use for {}, so you keep {}.",
                clause(here, it, "have"),
                the(here, item),
                pronoun(here, item)
            )
        }
        Refusal::NoUseOn(item, ref target) => {
            let other = target.clone().map_or("that".to_owned(), |it| the(here, it));
            &format!("{} nothing for {other}.", clause(here, item, "do"))
        }
        Refusal::Inedible => "That is neither food nor drink that you could help yourself to.",
        Refusal::NothingLeft => {
            "That comes to nothing at all. `look` and `inventory` show what there is."
        }

        Refusal::SolvedAlready(it) if here.world[it].keeper.is_some() => {
            &format!("{} no more answers.", clause(here, it, "need"))
        }
        Refusal::SolvedAlready(it) => &format!("{} solved already.", clause(here, it, "are")),
        Refusal::Locked(it) => {
            &format!("{} locked. {}", clause(here, it, "are"), authored(&reasons::lock(here, it)))
        }
        Refusal::Failed(it) => &reasons::current_failure(here, it).unwrap_or_default(),
        Refusal::NotFailed => {
            "Only a mechanism that has failed can be reset, and this one has not."
        }
        Refusal::GuessTooSoon { seconds } => &format!(
            "Think it over: you can guess again in {}. That cost no attempt.",
            count(seconds, "second")
        ),
        Refusal::TriedAlready { ref feedback } => {
            let gave = feedback.as_ref().map(|feedback| format!(" It gave {feedback}."));
            &format!("The party has tried that already, so it cost no attempt.{}", authored(&gave))
        }
        Refusal::NoMoreHints(it) => return no_more_hints(here, it),
        Refusal::HintTooSoon => "Give it a moment: you can try for that hint again next turn.",

        Refusal::Unavailable(hindrance) => &reasons::hindrance(here, hindrance),
        Refusal::NotOnMenu(None) => return no_menu(here),
        Refusal::NotOnMenu(Some(0)) => "That has no approaches to choose from.",
        Refusal::NotOnMenu(Some(last)) => {
            &format!("Choose a number from 1 to {last}, or type `back`.")
        }
        Refusal::NothingToRetry => {
            "You have tried nothing here yet. `interact THING` shows the ways at a puzzle."
        }
        Refusal::NoMenuToClose => "No menu is open. To walk back the way you came, type `go back`.",
        Refusal::AssistingAlready(friend) => &format!("You are helping {} already.", name(friend)),
        Refusal::HelpEnough(friend) => {
            &format!("{} has all the help that there is room for.", name(friend))
        }
        Refusal::NotDamaged => "No fumble has damaged that. `interact` shows the ways at it.",
        Refusal::NoMeansOfRepair(it) => {
            let experts: Vec<_> =
                approaches::specialists(&here.world[it]).iter().map(|it| it.name()).collect();
            let expert = format!("a {} with a toolkit charge would clear it", list(&experts, "or"));
            &format!("Spare materials would halve the penalty, and {expert}. You have neither.")
        }
        Refusal::NotShorted => "Nothing there has shorted.",
        Refusal::NoInsulation => "You carry nothing that insulates. The other ways at it are safe.",
        Refusal::ToolkitWhole => "Your toolkit is whole and full.",

        Refusal::HiddenAlready => "You are hidden already, until you move or touch a puzzle.",
        Refusal::NoLureInSanctuary => "No warden enters a sanctuary. Make your racket elsewhere.",
        Refusal::LuringAlready(turns) => &format!(
            "The wardens are drawn to one racket already, for {}.",
            phrases::turns(here, turns)
        ),
        Refusal::NothingForSale => {
            "Nothing is sold in this dungeon. `give ITEM to NAME` hands something to a friend."
        }
        Refusal::NoSuchRune => {
            return Note::refusal("That is not for sale. `buy` lists what is.")
                .choice("What is for sale", "buy");
        }
        Refusal::TooDear(rune) => {
            let (price, coins) = (count(rune.price(), "coin"), me.member.coins);
            &format!("A rune of {rune} costs {price}, and you have {coins}.")
        }
        Refusal::HasRune(bearer, rune) if bearer == who => {
            &format!("You bear a rune of {rune} already.")
        }
        Refusal::HasRune(bearer, rune) => {
            &format!("{} bears a rune of {rune} already.", name(bearer))
        }
        Refusal::NotDown(friend) => &format!("{} is not down.", name(friend)),
        Refusal::TooDangerousToRest => "It is too dangerous to rest here.",
        Refusal::NoNeedToRest => "You are unhurt, and need no rest.",
        Refusal::RestedAlready => {
            "Out here you can rest once a turn. A sanctuary heals all at once."
        }
        Refusal::NoPoints => {
            let (legend, (_, next)) = (me.character.legend, me.character.milestones());
            &format!(
                "You have no point to spend. You have {legend} Legend, and the next milestone comes at {next}."
            )
        }
        Refusal::AtMost(attribute) => {
            &format!("{attribute} is as high as it goes. Choose another.")
        }

        Refusal::LevelLocked(level) => {
            let next = ladder::next_level(&me.character, None);
            &format!(
                "Level {level} is locked. Each level opens the next, and you have reached `trial {next}`."
            )
        }
        Refusal::NoExpertBoard => "Only arrow levels have an expert board.",
        Refusal::DifficultyLocked(level, hardest) => {
            &format!("That difficulty is locked. Solve `trial {level} {hardest}` first.")
        }
        Refusal::TooManyBoards => return too_many_boards(me.member.half_done()),
        Refusal::NotInTrial => "You are not in a trial.",
        Refusal::FriendNotInTrial(friend) => &format!("{} is not in a trial.", name(friend)),

        Refusal::SwitchedAlready { ref switch, on } => &switched_already(switch, on),
        Refusal::CalmAlready => "The alert is at 0 already.",
        Refusal::SolveIsFinal => "That is solved, and a solve is never undone.",
        Refusal::AsGoodAsNew => "That is as good as new already.",
    };
    Note::refusal(text)
}

fn sanctuary_only(work: SanctuaryWork) -> &'static str {
    match work {
        SanctuaryWork::Specialising => "You can change your specialisation only at a sanctuary.",
        SanctuaryWork::MendingToolkit => {
            "A toolkit can be mended and refilled only at a sanctuary."
        }
        SanctuaryWork::Buying => "Runes are sold only at a sanctuary.",
        SanctuaryWork::Trials => "Trials are played in the first room or in any sanctuary.",
    }
}

fn shut(here: Here, way: Direction) -> Note {
    let Some(barrier) = ways::barrier(here, here.id, way) else { return Note::default() };
    let (world, name) = (here.world, here.world.name(barrier));
    if !reasons::is_named_when_shutting(here, barrier) {
        return Note::refusal(format!("The way {way} is shut. Something else must happen first."));
    }
    let is_near = world.rooms_of(barrier).contains(&here.room.id);
    let (verb, advice) = match barrier {
        Thing::Puzzle(puzzle) if puzzles::far_gates(here).contains(&puzzle) => {
            (Some("open"), "From this side you can")
        }
        Thing::Puzzle(puzzle) if is_near => {
            (Some(if world[puzzle].keeper.is_some() { "talk" } else { "examine" }), "Try")
        }
        Thing::Object(door) if is_near => {
            let opens = world[door].r#type == ObjectType::Door
                && objects::check_unlocked(here, door).is_ok();
            (Some(if opens { "open" } else { "examine" }), "Try")
        }
        Thing::Object(_) => (None, "It is worked from somewhere else."),
        Thing::Puzzle(_)
        | Thing::MultiPart(_)
        | Thing::Room(_)
        | Thing::Item(_)
        | Thing::Trap(_)
        | Thing::Hazard(_)
        | Thing::Interaction(_) => (
            None,
            "What opens it lies elsewhere. The `journal` and the `map` show what you have found.",
        ),
    };
    let note = Note::refusal(format!("The way {way} is shut by {}.", world.dungeon.the(name)));
    match verb.map(|verb| format!("{verb} {}", typeable(name, "it"))) {
        Some(command) => {
            note.how_to_type(format!("{advice} `{command}`.")).choice(capitalise(&command), command)
        }
        None => note.line(Tone::Hint, advice),
    }
}

fn no_more_hints(here: Here, puzzle: PuzzleId) -> Note {
    let known = here.ledger().journal.hints(here.world.written(puzzle));
    let refusal = match &here.world[puzzle].mechanism {
        _ if !known.is_empty() => "There are no more hints for this. The party knows:",
        Some(mechanism) if mechanism.kind().is_board() => NO_HINTS_ON_BOARDS,
        Some(mechanism) if mechanism.kind().is_crew() => {
            "There are no hints for this. `solve` joins its crew, who each see a part of it."
        }
        Some(_) => "There are no hints for this. Read the room again, and `examine` what it names.",
        None if here.world[puzzle].def.solutions.is_empty() => "There are no hints for this.",
        None => "There are no hints for this. `interact` shows the ways at it.",
    };
    known.iter().fold(Note::refusal(refusal), |note, hint| note.line(Tone::Hint, hint))
}

fn no_menu(here: Here) -> Note {
    let advice = match () {
        () if puzzles::awaits(here, combination::INPUT) => {
            "To try it as a code, type `input CODE`."
        }
        () if puzzles::awaits(here, riddle::ANSWER) => {
            "To give it as an answer, type `answer TEXT`."
        }
        () => "`interact THING` opens one.",
    };
    Note::refusal("No menu is open.").line(Tone::Hint, advice)
}

fn too_many_boards(half_done: impl Iterator<Item = Rung>) -> Note {
    let kept: Vec<_> =
        half_done.map(|(level, difficulty)| format!("trial {level} {difficulty}")).collect();
    let oldest = kept.first().map_or("trial", String::as_str);
    let full = format!(
        "You have {BOARDS_KEPT} boards half done, and no more can be kept: {}.",
        list(&kept, "and")
    );
    Note::refusal(format!("{full} Finish one, or wipe one, as with `{oldest} restart`."))
        .choice(format!("Wipe {oldest}"), format!("{oldest} restart"))
}

fn switched_already(switch: &Switch, on: bool) -> String {
    let (subject, state) = match switch {
        Switch::Pause => ("The delve", "paused"),
        Switch::Mute { name, .. } => (name.as_str(), "muted"),
        Switch::Bench { name, .. } => (name.as_str(), "benched"),
    };
    if on { format!("{subject} is {state} already.") } else { format!("{subject} is not {state}.") }
}
