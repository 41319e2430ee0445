//! `help`, made from what each command says of itself. So is `docs/commands.md`.

use super::common::{require, table};
use super::declare::commands;
use super::plain_help::{reworded, unlisted};
use crate::game::Opening;
use crate::game::catalogue::{Group, Spec};
use crate::game::view::{Choice, Note, Tone};
use crate::rules::spelling::nearest;
use crate::rules::text::first_word;
use crate::rules::vocabulary;
use crate::server::command_index::{CommandIndex, Permission};
use crate::server::denial::SessionResult;
use crate::server::session::Session;

commands! {
    "help" | "?" | "commands", "[COMMAND or GROUP]", Account, Anyone => help,
    "Lists the commands, or explains one of them, or a whole group.";
}

const GROUPS: [(Group, &str); 12] = [
    (Group::Moving, "Moving"),
    (Group::Looking, "Looking"),
    (Group::Talking, "Talking"),
    (Group::Things, "Things"),
    (Group::Puzzles, "Puzzles"),
    (Group::Approaches, "Approaches"),
    (Group::Boards, "Boards"),
    (Group::Crews, "Crews"),
    (Group::Character, "Character"),
    (Group::Delves, "Delves"),
    (Group::Account, "Account"),
    (Group::Powers, "Powers"),
];

/// The commands that a theme has, in its words.
fn themed(index: &CommandIndex, is_plain: bool) -> impl Iterator<Item = (Spec, Permission)> {
    let used = index.iter().filter(move |(spec, _)| !(is_plain && spec.needs_dice()));
    used.map(move |(spec, it)| (if is_plain { reworded(spec) } else { *spec }, it))
}

fn members(
    index: &CommandIndex,
    group: Group,
    is_plain: bool,
) -> impl Iterator<Item = (Spec, Permission)> {
    themed(index, is_plain).filter(move |(spec, _)| spec.group == group)
}

fn form(spec: &Spec) -> String {
    format!("{} {}", spec.name, spec.arguments).trim_end().to_owned()
}

/// What it does, who may use it, and its other names. A sentence is left out if it has a command
/// that is not on offer.
fn description(spec: &Spec, permission: Permission, offers: impl Fn(&str) -> bool) -> String {
    let is_true = |sentence: &&str| sentence.split('`').skip(1).step_by(2).all(&offers);
    let text: String = spec.help.split_inclusive(". ").filter(is_true).collect();
    let mut text = text.trim_end().to_owned();
    text.push_str(match permission {
        Permission::Anyone => "",
        Permission::Leader => " For a leader or a host.",
        Permission::Host => " For a host.",
    });
    if !spec.aliases.is_empty() {
        text.push_str(&format!(" Also `{}`.", spec.aliases.join("`, `")));
    }
    text
}

async fn help(session: &mut Session, topic: &str) -> SessionResult {
    let asked = topic.to_lowercase();
    let asked = ["me with ", "with ", "on ", "for "]
        .iter()
        .find_map(|it| asked.strip_prefix(it))
        .unwrap_or(&asked);
    let topic = first_word(asked).0;
    if ["", "all", "me", "us", "newbie", "start", "basics", "commands", "index"].contains(&topic) {
        return overview(session).await;
    }
    let (index, is_plain) = (&session.hub.commands, session.is_plain());
    let offers = |command: &str| session.hub.stage.tuning().offers(command);
    let groups =
        || GROUPS.iter().filter(|(group, _)| members(index, *group, is_plain).next().is_some());
    if let Some((group, title)) = groups().find(|(_, name)| name.eq_ignore_ascii_case(topic)) {
        let rows = members(index, *group, is_plain)
            .map(|(spec, permission)| vec![form(&spec), description(&spec, permission, offers)]);
        return session.list(table(*title, &[], rows.collect()), "");
    }
    let meant = Opening::of(asked).verb;
    let meant = match topic {
        "packs" | "withdraw" => "reload",
        _ if vocabulary::social(topic).is_some() => "socials",
        _ => &meant,
    };
    let topic =
        if index.spec(topic).is_none() && index.spec(meant).is_some() { meant } else { topic };
    let matching =
        themed(index, is_plain).filter(|(spec, _)| spec.words().any(|word| word == topic));
    let note = matching.fold(Note::default(), |note, (spec, permission)| {
        note.line(Tone::Heading, form(&spec))
            .line(Tone::Plain, description(&spec, permission, offers))
    });
    if !note.lines.is_empty() {
        return session.show(note);
    }
    let delve = session.travels.delve;
    if let Some(friend) =
        session.hub.online.find(topic).filter(|it| it.delve().map(|it| it.id) == delve && !is_plain)
    {
        let command = format!("assist {}", friend.name);
        let note =
            Note::plain(format!("Beside {}, `{command}` adds a die to their rolls.", friend.name));
        return session.show(note.choice("Assist", command));
    }
    let topics =
        themed(index, is_plain).map(|(spec, _)| spec.name).chain(groups().map(|(_, name)| *name));
    let advice = match nearest(topic, topics) {
        Some(near) => format!("Did you mean `help {}`?", near.to_lowercase()),
        None => "`help` lists every command, `hint` helps with a puzzle, and `what now` with the way on.".into(),
    };
    Err(format!("There is no help on that. {advice}").into())
}

/// The names of the commands that this player can use, a group to a row.
async fn overview(session: &mut Session) -> SessionResult {
    let (leads, hosts) =
        (require(session, Permission::Leader).await.is_ok(), session.who.me.is_host());
    let allowed = |permission| match permission {
        Permission::Anyone => true,
        Permission::Leader => leads,
        Permission::Host => hosts,
    };
    let unlisted = session.who.me.delve().map(|it| unlisted(&it.world.dungeon)).unwrap_or_default();
    let mut listing = table("Commands", &[], Vec::new());
    for (group, title) in GROUPS {
        let usable = members(&session.hub.commands, group, session.is_plain())
            .filter(|(spec, permission)| allowed(*permission) && !unlisted.contains(&spec.name));
        let names: Vec<_> = usable.map(|(spec, _)| spec.name).collect();
        if !names.is_empty() {
            listing.rows.push(vec![title.into(), names.join(", ")]);
            listing.choices.push(Choice::new(title, format!("help {}", title.to_lowercase())));
        }
    }
    let footer = "Start with `look`, then `examine` what you see; `hint` helps with a puzzle, and `what now` with the way on. \
        `help say` explains one command, and `help puzzles` a group.";
    session.list(listing, footer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::commands::index;

    const MARK: &str =
        "<!-- The rest is made from the commands themselves: UPDATE=1 cargo test manual -->\n";

    fn is_real(command: &str) -> bool {
        use crate::mechanisms::sums::{CHALK, JOT};
        ![CHALK.name, JOT.name].contains(&command)
    }

    fn reference() -> String {
        let mut text = String::new();
        for (group, title) in GROUPS {
            text += &format!("\n## {title}\n\n| Command | What it does |\n|---|---|\n");
            for (spec, permission) in
                members(&index(&[]), group, false).filter(|(spec, _)| is_real(spec.name))
            {
                let cells = [form(&spec), description(&spec, permission, |_| true)]
                    .map(|it| it.replace('|', "\\|"));
                text += &format!("| `{}` | {} |\n", cells[0], cells[1]);
            }
        }
        text
    }

    #[test]
    fn the_manual_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        let written = std::fs::read_to_string(path).unwrap();
        let (preface, _) = written.split_once(MARK).unwrap();
        let current = format!("{preface}{MARK}{}", reference());
        if std::env::var_os("UPDATE").is_some() {
            return std::fs::write(path, current).unwrap();
        }
        assert!(written == current, "docs/commands.md is stale; run UPDATE=1 cargo test manual");
    }

    #[test]
    fn every_command_is_in_a_listed_group() {
        let listed: usize =
            GROUPS.iter().map(|(group, _)| members(&index(&[]), *group, false).count()).sum();
        assert_eq!(listed, index(&[]).iter().count());
    }
}
