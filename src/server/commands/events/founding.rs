//! `event new`, `event qr` and `event delete`.

use qrcode::render::unicode::Dense1x2;

use super::super::delves::{dungeon_or_home, recipe};
use crate::contest::refereeing::{MOST_MINUTES, minutes, team_size};
use crate::game::view::{Choice, FormField, Note, Tone};
use crate::generator::Recipe;
use crate::rules::text::count;
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::library::Edition;
use crate::server::refereeing::{self, Host};
use crate::server::secrets;
use crate::server::session::Session;

const USUAL_MINUTES: u32 = 60;
const USUAL_TEAM: usize = 6;
const FORM: &str =
    "Type `event new ID`, perhaps with `45 minutes` and `teams of 4`. `dungeons` lists the ids.";

/// What is left when the time limit and the size of a team have been taken out.
#[derive(Debug, Default, PartialEq)]
struct Wishes {
    dungeon: Vec<String>,
    minutes: Option<u32>,
    team_size: Option<usize>,
}

fn read(arguments: &str) -> Result<Wishes, String> {
    let spaced = arguments.replace(['=', ','], " ");
    let words: Vec<_> = spaced.split_whitespace().map(|it| it.trim_start_matches("--")).collect();
    let lowered: Vec<_> = words.iter().map(|it| it.to_lowercase()).collect();
    let lowered: Vec<_> = lowered.iter().map(String::as_str).collect();
    let limit = |typed| match minutes(typed).map(u32::try_from) {
        Ok(Ok(minutes @ 1..)) => Ok(Some(minutes)),
        _ => Err(format!("The time limit is a whole number of minutes, from 1 to {MOST_MINUTES}.")),
    };
    let (mut wishes, mut rest) = (Wishes::default(), &lowered[..]);
    // In a recipe, `size` is the number of rooms.
    let is_recipe = lowered.first() == Some(&"random");
    while let [first, after @ ..] = rest {
        rest = match (*first, after) {
            _ if wishes.dungeon.is_empty() => {
                wishes.dungeon.push(words[0].into());
                after
            }
            ("teams" | "team", ["of" | "size", size, after @ ..] | [size, after @ ..]) => {
                wishes.team_size = Some(team_size(size)?);
                after
            }
            ("size", [size, after @ ..]) if !is_recipe => {
                wishes.team_size = Some(team_size(size)?);
                after
            }
            ("seed" | "size" | "rooms" | "tier" | "biome", [value, after @ ..]) if is_recipe => {
                wishes.dungeon.extend([first.to_string(), value.to_string()]);
                after
            }
            ("for" | "with" | "and" | "in", _) => after,
            ("minutes" | "time" | "limit", [number, after @ ..]) => {
                wishes.minutes = limit(number)?;
                after.strip_prefix(&["minutes"]).unwrap_or(after)
            }
            (number, ["minutes" | "minute" | "mins" | "min", after @ ..] | after)
                if number.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                    && wishes.minutes.is_none() =>
            {
                wishes.minutes = limit(number)?;
                after
            }
            _ => return Err(FORM.into()),
        };
    }
    Ok(wishes)
}

/// The form for `event new`.
pub fn form(session: &Session) -> Choice {
    let ids = session.hub.library.ids().into_iter().chain(["random".to_owned()]);
    let minutes = FormField {
        optional: true,
        range: Some((1, 1440)),
        ..FormField::text("Minutes").after("minutes")
    };
    let size = FormField {
        value: USUAL_TEAM.to_string(),
        range: Some((1, 50)),
        ..FormField::text("Players in a team").after("teams")
    };
    let dungeon = FormField::one_of("Dungeon", ids.map(|id| Choice::new(&id, &id)));
    Choice::new("New event", "event new ")
        .asking("You get a link for players, a board and a console.", [dungeon, minutes, size])
}

pub async fn new(session: &mut Session, host: &Host, arguments: &str) -> SessionResult {
    let (hub, wishes) = (session.hub.clone(), read(arguments)?);
    let edition = edition(session, &wishes.dungeon).await?;
    let header = &edition.world.dungeon.header;
    let minutes = wishes.minutes.or(header.time_limit_minutes).unwrap_or(USUAL_MINUTES);
    let size = wishes.team_size.unwrap_or(USUAL_TEAM);
    let live = refereeing::found(&hub, host, &edition, (minutes, size)).await?;
    let terms =
        format!("{}, in {}, for teams of up to {size}.", header.name, count(minutes, "minute"));
    session.show(Note::new(Tone::Good, format!("The event is open: {terms}")))?;
    session.show(refereeing::invitation(&hub, &live.state()))?;
    let mut note = refereeing::console_link(&hub, &live, host).await?;
    note.choices.push(Choice::new("The event", "event"));
    session.show(note.how_to_type("`event` shows who has come, and `event start` starts them all."))
}

async fn edition(session: &mut Session, words: &[String]) -> SessionResult<Edition> {
    let (hub, (id, wishes)) = (session.hub.clone(), words.split_first().ok_or(FORM)?);
    match dungeon_or_home(session, id).await {
        Ok(id) => Ok(hub.library.edition(&id, hub.store()).await?),
        Err(_) if id.eq_ignore_ascii_case("random") => {
            let asked = recipe(&wishes.iter().map(String::as_str).collect::<Vec<_>>())?;
            let most = hub.options.limits.generated_rooms;
            if asked.rooms > most {
                return Err(format!("This server makes dungeons of at most {most} rooms.").into());
            }
            // With its seed on show, a player could make a copy elsewhere.
            let identity = Some((
                format!("event-{}", secrets::code(8).to_lowercase()),
                "The Unseen Halls".to_owned(),
            ));
            Ok(session
                .dialogue
                .meanwhile(hub.library.generate(Recipe { identity, ..asked }))
                .await??)
        }
        Err(denial) => Err(denial),
    }
}

pub fn draw_qr_code(session: &mut Session, live: &LiveContest) -> SessionResult {
    let (profile, code) =
        (session.dialogue.link.abilities().profile, refereeing::qr_code(&session.hub, &live.code));
    let Some(code) = code.filter(|_| profile.unicode && !profile.reader) else {
        session.say("This terminal cannot draw a QR code. The board shows one.")?;
        return session.show(refereeing::invitation(&session.hub, &live.state()));
    };
    // Blocks are the light squares.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    session.say(format!("```\n{picture}\n```"))
}

pub async fn delete(session: &mut Session, host: &Host, code: &str) -> SessionResult {
    let named = session.hub.contests.named(code);
    let (live, _) = named.ok_or("Type `event delete CODE`. `event list` shows the codes.")?;
    refereeing::delete(&session.hub, host, &live).await?;
    session.say("The event is deleted, with its standings and replays.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terms_are_read_as_hosts_type_them() {
        let wanted = Wishes { dungeon: vec!["Cave".into()], minutes: Some(45), team_size: Some(4) };
        for typed in [
            "Cave 45 minutes teams of 4",
            "Cave for 45 min, with teams of 4",
            "Cave minutes=45 size=4",
            "Cave --team 4 --limit 45 minutes",
            "Cave 45m team size 4",
        ] {
            assert_eq!(read(typed).as_ref(), Ok(&wanted), "{typed}");
        }
        let random = read("random size 12 tier 3 30 teams 2").unwrap();
        assert_eq!(
            (random.dungeon.join(" "), random.minutes),
            ("random size 12 tier 3".into(), Some(30))
        );
        for typed in [
            "cave 0 minutes",
            "cave -5",
            "cave 2 hours",
            "cave teams of 0",
            "cave 45 4",
            "cave soon",
        ] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
