//! The workings of puzzles whose method is known: logic, riddles, boards and crews.

use serde_json::json;

use super::clues::{self, BareMechanism};
use super::draft::Draft;
use super::ingredients::{ControlText, INGREDIENTS, PuzzleForm};
use super::lore::LORE;
use super::site::{PuzzleSite, Workings};
use super::text::{fill, with_article};
use crate::content::format::{Hint, Object, ObjectType, PuzzleDef, RiddleDef};
use crate::mechanisms::{Difficulty, Kind};
use crate::rules::Id;
use crate::rules::text::list;

pub fn alone(
    draft: &mut Draft,
    form: PuzzleForm,
    harder: usize,
    id: &Id,
    site: &PuzzleSite,
) -> Workings {
    let (control, tiers) = (draw_control(draft, site.room, form), &INGREDIENTS.balance.tiers);
    let tier = &tiers[(draft.stars as usize - 1 + harder).min(tiers.len() - 1)];
    let BareMechanism { mut data, things, clues, mut hints } = match form {
        PuzzleForm::Cipher => {
            let watchword = draft.bags.watchwords.draw(&mut draft.dice);
            clues::cipher(&mut draft.dice, tier, watchword)
        }
        PuzzleForm::Riddle => {
            let riddle_id = Some(add_riddle(draft, None));
            BareMechanism::without_clues(PuzzleDef { riddle_id, ..clues::of_kind(Kind::Riddle) })
        }
        _ => clues::make(&mut draft.dice, tier, form, control),
    };
    let slots = [("count", clues::in_words(things.len())), ("things", &list(&things, "and"))];
    let mut text = fill(&control.text, &slots);
    if !clues.is_empty() {
        let motif = draft.bags.motifs.draw(&mut draft.dice);
        let slots = [("motif", motif.as_str()), ("mark", &with_article(motif))];
        text.extend([" ", &fill(draft.wording(&LORE.marks), &slots)]);
        if let Some(nudge) = hints.first_mut() {
            *nudge = format!("{} {nudge}", fill(&LORE.elsewhere, &slots));
        }
        leave_notes(draft, &mut data, &clues, &slots, (id, site));
    }
    Workings { data, text, noun: control.noun.clone(), hints }
}

/// One stage each, since a chapter has three.
pub fn for_a_crew(
    draft: &mut Draft,
    form: PuzzleForm,
    difficulty: Difficulty,
    is_first: bool,
    room: usize,
) -> Workings {
    let control = draw_control(draft, room, form);
    let data =
        clues::dealt(form, json!({"difficulty": difficulty, "stages": 1, "teach": is_first}));
    Workings { data, text: control.text.clone(), noun: control.noun.clone(), hints: Vec::new() }
}

fn draw_control(draft: &mut Draft, room: usize, form: PuzzleForm) -> &'static ControlText {
    let bag = draft.bags.controls.get_mut(&form).expect("every mechanism has controls");
    bag.best(&mut draft.dice, |control| draft.rooms[room].has_room_for(&control.noun))
}

/// Shares the clues out among notes, each of which bears the lock's motif.
fn leave_notes(
    draft: &mut Draft,
    data: &mut PuzzleDef,
    lines: &[String],
    motif: &[(&str, &str)],
    (id, site): (&Id, &PuzzleSite),
) {
    let rooms = if site.clue_rooms.is_empty() { &[site.room][..] } else { &site.clue_rooms };
    for (index, &room) in rooms.iter().enumerate() {
        let share = |index: usize| index * lines.len() / rooms.len();
        let room_draft = &draft.rooms[room];
        let blank = draft.bags.notes.fitting(&mut draft.dice, |o| room_draft.has_room_for(&o.name));
        let signature = draft.wording(&LORE.signatures);
        let note = Object {
            r#type: ObjectType::Readable,
            text: Some(format!(
                "{} ({})",
                lines[share(index)..share(index + 1)].join(" "),
                fill(signature, motif)
            )),
            split_clue_for: (site.split && room != site.room).then(|| id.clone()),
            ..blank.clone()
        };
        data.clues.require(draft.add_object(room, note));
    }
}

/// The nudge is free. The method takes an easy check, and the answer a harder one.
pub fn graded_hints(draft: &Draft, texts: impl IntoIterator<Item = String>) -> Vec<Hint> {
    let checks = [0, draft.tier.check - 2, draft.tier.check];
    let hint = |(text, reveal_dc)| Hint { text, reveal_dc, ..Hint::default() };
    texts.into_iter().zip(checks).map(hint).collect()
}

pub fn add_riddle(draft: &mut Draft, correct_message: Option<String>) -> Id {
    let [least, most] = draft.tier.riddles;
    let riddle =
        draft.bags.riddles.fitting(&mut draft.dice, |each| (least..=most).contains(&each.level));
    let id = format!("riddle-{}", draft.pack.riddles.len() + 1);
    let answer = format!("Type `answer {}`.", riddle.answers[0]);
    draft.pack.riddles.push(RiddleDef {
        id: id.clone(),
        question: riddle.question.clone(),
        accepted_answers: riddle.answers.clone(),
        replies: riddle.replies(),
        hints: graded_hints(draft, riddle.hints.iter().cloned().chain([answer])),
        difficulty: Some(riddle.level),
        correct_message,
        ..RiddleDef::default()
    });
    id
}
