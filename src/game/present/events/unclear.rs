//! Replies to a line that was not understood. Each says what would be.

use crate::game::event::{NearMiss, Sought, Suggestion, Unclear, Wanting};
use crate::game::present::phrases::{self, NO_HINTS_ON_BOARDS, authored, handle, subject, the};
use crate::game::present::screens::{ladder, things::thing};
use crate::game::query::{Here, puzzles, things, trials, ways};
use crate::game::state::{MOST_STEPS, Target};
use crate::game::view::{Note, Tone};
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::text::{list, ordinal};
use crate::world::PuzzleId;

pub fn word(here: Here, who: CharacterId, why: &Unclear) -> Note {
    let advised = |text: &str, advice: &str| Note::refusal(text).line(Tone::Hint, advice);
    let text: &str = match *why {
        Unclear::NotACommand(ref suggestion) => {
            return not_a_command(here, who, suggestion.as_ref());
        }
        Unclear::Surplus { verb, ref line } => {
            let text = format!("`{verb}` takes no words like those, so nothing was done.");
            return offering_to_say(Note::refusal(text), line);
        }
        Unclear::Which(ref names) => {
            let names = &told_apart(names);
            let numbered = names.iter().zip(1..);
            return numbered
                .fold(which(names), |note, (name, number)| note.choice(name, format!("{number}")));
        }
        Unclear::WhichForOrder(ref names) => {
            return which(&told_apart(names))
                .line(Tone::Hint, "Give the order again with its name.");
        }
        Unclear::NotFound(ref sought, _)
            if !here.has_light()
                && !matches!(
                    sought,
                    Sought::Seen | Sought::Carried | Sought::Person | Sought::Room
                ) =>
        {
            "It is too dark to find anything like that. Find some light."
        }
        Unclear::NotFound(ref sought, ref near) => {
            let advice = near.as_ref().map(|near| match near {
                NearMiss::Pronoun => "Name the thing that you mean.".to_owned(),
                NearMiss::Name(name) => format!("Did you mean {name}?"),
            });
            let puzzles =
                puzzles::unsolved(here).into_iter().filter(|_| matches!(sought, Sought::ToWork));
            let advice = advice.or_else(|| puzzles.into_iter().find_map(|it| usage(here, it)));
            return advised(&not_found(sought), authored(&advice));
        }
        Unclear::Incomplete(wanting) => &incomplete(here, wanting),
        Unclear::Misread(ref refusal) => &refusal.message,
        Unclear::NothingTakes(verb) => {
            let trial = trials::board(here, who).map(|(mechanism, _)| mechanism.controls().usage);
            let usage = trial
                .or_else(|| puzzles::unsolved(here).into_iter().find_map(|it| usage(here, it)));
            return advised(&format!("Nothing here takes `{verb}`."), authored(&usage));
        }
        Unclear::WillNotYield(puzzle) if here.is_plain() || !puzzles::has_ways(here, puzzle) => {
            &format!("{} will not yield that way.", subject(here, puzzle))
        }
        Unclear::WillNotYield(puzzle) => {
            let (name, command) =
                (subject(here, puzzle), format!("interact {}", handle(here, puzzle)));
            let text = format!("{name} will not yield that way. `{command}` shows the ways at it.");
            return Note::refusal(text).choice("See the ways", command);
        }
        Unclear::DoesNotOpen(ref target) => return redirect(here, target, "That does not open."),
        Unclear::DoesNotWork(ref target) => return redirect(here, target, "Nothing happens."),
        Unclear::Declined => "Then nothing has been done. `help` lists the commands.",
        Unclear::NothingToRepeat => "There is nothing to do again yet.",
        Unclear::AgainAbbreviated => "Type `again` in full, or `g`.",
        Unclear::NothingToSolve => {
            let tip = things::tip(here, who).map(|nth| &*here.room.tips[nth].text);
            let advice =
                tip.unwrap_or("The `journal` lists what is open, and the `map` shows where.");
            return advised("Nothing here needs solving.", advice);
        }
        Unclear::BoardsHaveNoHints => NO_HINTS_ON_BOARDS,
        Unclear::NoSuchFoe => "There is no such foe here.",
        Unclear::NoSuchFriend => "Nobody of that name is in this delve now. `party` lists who is.",
        Unclear::NobodyElsewhere => "Nobody in the party is anywhere else.",
        Unclear::NobodyDown => "Nobody here is down.",
        Unclear::JottingsNeedNoShowing => {
            "Everyone in the party has your notes already, in `journal notes`."
        }
        Unclear::NotShownToThings => "Only another player would take any notice.",
        Unclear::NotOneThing => {
            let usage = puzzles::unsolved(here).into_iter().find_map(|it| usage(here, it));
            return advised(
                "Not all of that is something to work here, so none of it was done.",
                authored(&usage),
            );
        }
        Unclear::NothingToSet => {
            "There is no lock like that here to set. `set` alone shows your settings."
        }
        Unclear::WalkTooLong => &format!("A walk is 1 to {MOST_STEPS} steps."),
        Unclear::NoClimb => &format!("Climbing that leads nowhere. {}", phrases::exits(here)),
        Unclear::NoGive => "That will not give, and nothing would come of it if it did.",
        Unclear::NoQuarrel => "You have no quarrel there.",
        Unclear::NotAPlayer => "Only another player can take it from you, so you keep it.",
    };
    Note::refusal(text)
}

fn which(names: &[String]) -> Note {
    Note::new(Tone::Hint, format!("Which one: {}?", list(names, "or")))
}

/// How to make a move at it, unless it is locked.
fn usage(here: Here, puzzle: PuzzleId) -> Option<String> {
    let mechanism = here.world[puzzle].mechanism.as_ref()?;
    (!puzzles::is_locked(here, puzzle)).then(|| mechanism.controls().usage)
}

/// "the first Lever" and "the second Lever".
fn told_apart(names: &[String]) -> Vec<String> {
    let name = |(index, name): (usize, &String)| match names.iter().filter(|it| *it == name).count()
    {
        1 => name.clone(),
        _ => format!(
            "the {} {name}",
            ordinal(names[..index].iter().filter(|it| *it == name).count())
        ),
    };
    names.iter().enumerate().map(name).collect()
}

/// A player's own words go only into the command of a choice, which is never read as markup.
fn offering_to_say(note: Note, line: &str) -> Note {
    note.how_to_type("To talk, begin with `say`, or with '.")
        .choice("Say it", format!("say {line}"))
}

fn not_a_command(here: Here, who: CharacterId, suggestion: Option<&Suggestion>) -> Note {
    let plain = |advice: Option<String>| {
        let note = Note::refusal("That is not a command.").line(Tone::Hint, authored(&advice));
        note.how_to_type("`help` lists the commands, and `say TEXT` talks.")
    };
    let Some(suggestion) = suggestion else { return plain(None) };
    let (question, advice, label) = match suggestion {
        &Suggestion::Move(puzzle) => return plain(usage(here, puzzle)),
        Suggestion::Thing(target) => {
            let actions = thing(here, who, target).map(|it| it.actions).unwrap_or_default();
            let commands = phrases::commands(actions.iter().map(|it| &it.command), "or");
            let question = format!("What would you do with {}?", the(here, target.clone()));
            return Note::refusal(question).line(Tone::Hint, format!("Try {commands}."));
        }
        Suggestion::Command(word, _) => (format!("Did you mean `{word}`?"), "does that", "Yes"),
        Suggestion::Line(line) => (format!("Do you mean `{line}`?"), "does that", "Yes"),
        Suggestion::Say(_) => (
            "Do you want to say that aloud?".into(),
            "says it, and so does beginning with `say`",
            "Say it",
        ),
        Suggestion::Answer(_) => (
            "Is that your answer? It has not been tried.".into(),
            "gives it, and so does beginning with `answer`",
            "Give that answer",
        ),
        Suggestion::Code(_) => (
            "Is that your code? It has not been tried.".into(),
            "tries it, and so does `input CODE`",
            "Try it",
        ),
    };
    Note::refusal(question)
        .how_to_type(format!("`yes` {advice}."))
        .choice(label, suggestion.command().unwrap_or_default())
}

fn not_found(sought: &Sought) -> String {
    let text = match sought {
        Sought::Anything => "You see nothing like that here.",
        Sought::ToRoll(verb) => return format!("You see nothing like that to {verb}."),
        Sought::ToCopy => "You see no such writing to copy.",
        Sought::ToHold => "You see nothing like that which needs holding.",
        Sought::ToWork => "You see nothing like that to work.",
        Sought::ToOpen => "You see nothing like that to open.",
        Sought::ToUse => "You see nothing like that to use.",
        Sought::ToShow => "There is nothing like that to show, here or in the `journal`.",
        Sought::Seen => {
            "The party has seen nobody and nothing of that name. `where` alone lists the party."
        }
        Sought::ToTake => "You see nothing like that to take.",
        Sought::ToTakeAgain => "You have that already.",
        Sought::ToTakeFixture => "That cannot be carried, but you can `examine` it.",
        Sought::Carried => "You carry nothing like that. `inventory` shows what you have.",
        Sought::Coins => {
            "Coins cannot be given or dropped. At a sanctuary, `buy RUNE for NAME` spends them on a friend."
        }
        Sought::Person => "Nobody else of that name is here. `party` shows who is where.",
        Sought::Room => {
            "The party has seen no room of that name. The `map` shows those that it has."
        }
        Sought::Trap => "You know of no such trap here. `search` looks for them.",
        Sought::Puzzle => "No puzzle here goes by that name. `look` shows them.",
        Sought::AnyPuzzle => "There is no puzzle in this room.",
        Sought::Keeper => {
            "There is no keeper like that to talk to. To speak to players, `say TEXT`."
        }
    };
    text.to_owned()
}

fn incomplete(here: Here, wanting: Wanting) -> String {
    let text = match wanting {
        Wanting::Examine => "Examine what? Name something that `look` shows.",
        Wanting::Read => "Read what? Name something that `look` shows.",
        Wanting::Say => "Say what? Type `say TEXT`.",
        Wanting::Emote => "Do what? Type, for one, `emote waves`.",
        Wanting::Drop => "Drop what? Type `drop ITEM`, `drop 1 ITEM` or `drop all`.",
        Wanting::Give => "Give what to whom? Type `give ITEM to NAME`.",
        Wanting::Use => "Use what? Type `use THING`.",
        Wanting::Put => "Put what where? Type `put ITEM in THING`, or `drop ITEM`.",
        Wanting::Combine => "Combine what? Type `combine ITEM with ITEM`.",
        Wanting::Show => "Show what? Type `show THING to NAME`, or `show THING to party`.",
        Wanting::Watch => "Watch whom? Type `watch NAME`, for a friend in another room.",
        Wanting::Follow => "Follow whom? Type `follow NAME`, and you will go where they go.",
        Wanting::Erase => "Erase which note? Type `erase NUMBER`; `journal notes` lists them.",
        Wanting::Trial => ladder::USAGE,
        Wanting::Way => {
            let many = ways::side_ways(here).len() > 1;
            let side_ways = if many { " Name a side way by the room it leads to." } else { "" };
            return format!("Which way? {}{side_ways}", phrases::exits(here));
        }
        Wanting::WayOn => {
            let ways = phrases::commands(ways::unexplored(here), "or");
            return format!("Which way? Nobody has gone {ways}.");
        }
        Wanting::Attribute => {
            let raises =
                Attribute::ALL.iter().map(|it| format!("raise {}", it.name().to_lowercase()));
            return format!("Raise which? Type {}.", phrases::commands(raises, "or"));
        }
    };
    text.to_owned()
}

/// Points a puzzle's would-be opener to what does work.
fn redirect(here: Here, target: &Target, refusal: &str) -> Note {
    let examine = |puzzle| format!("examine {}", handle(here, Target::Puzzle(puzzle)));
    match (target, puzzles::unsolved(here).first()) {
        (&Target::Puzzle(puzzle), _) if puzzles::is_solved(here, puzzle) => {
            Note::refusal("That is solved already.")
        }
        (&Target::Puzzle(puzzle), _) if !puzzles::has_ways(here, puzzle) => {
            let text = format!("{refusal} `{}` may tell what it needs.", examine(puzzle));
            Note::refusal(text).choice("Examine", examine(puzzle))
        }
        (&Target::Puzzle(puzzle), _) => {
            let text =
                format!("It will not give so easily. `{}` shows the ways at it.", examine(puzzle));
            Note::refusal(text).choice("Examine", examine(puzzle))
        }
        (Target::Detail(_) | Target::Object(_), Some(&unsolved)) => {
            Note::refusal(refusal).line(Tone::Hint, format!("Try `{}`.", examine(unsolved)))
        }
        (&Target::Detail(index), None) => {
            Note::refusal(refusal).line(Tone::Plain, &here.room.details[index])
        }
        _ => Note::refusal(refusal),
    }
}
