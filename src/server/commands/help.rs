//! `help`, made from what each command says of itself. So is `docs/commands.md`.

use super::{Access, catalogue, commands, first_word, require, table};
use crate::game::catalogue::{Group, Spec};
use crate::game::view::{Choice, Note, Tone};
use crate::rules::spelling::nearest;
use crate::server::session::{Reply, Session};

commands! {
    "help" | "?" | "commands", "[COMMAND or GROUP]", Account, Anyone => help,
    "Lists the commands, or explains one of them, or a whole group.";
}

const GROUPS: [(Group, &str); 11] = [
    (Group::Moving, "Moving"),
    (Group::Looking, "Looking"),
    (Group::Talking, "Talking"),
    (Group::Things, "Things"),
    (Group::Puzzles, "Puzzles"),
    (Group::Approaches, "Approaches"),
    (Group::Boards, "Boards"),
    (Group::Character, "Character"),
    (Group::Delves, "Delves"),
    (Group::Account, "Account"),
    (Group::Powers, "Powers"),
];

fn members(group: Group) -> impl Iterator<Item = (&'static Spec, Access)> {
    catalogue().filter(move |(spec, _)| spec.group == group)
}

fn form(spec: &Spec) -> String {
    format!("{} {}", spec.name, spec.arguments).trim_end().to_owned()
}

/// What it does, who may use it, and its other names.
fn description(spec: &Spec, access: Access) -> String {
    let mut text = spec.help.to_owned();
    text.push_str(match access {
        Access::Anyone => "",
        Access::Leader => " For a leader or a host.",
        Access::Host => " For a host.",
    });
    if !spec.aliases.is_empty() {
        text.push_str(&format!(" Also `{}`.", spec.aliases.join("`, `")));
    }
    text
}

async fn help(session: &mut Session, topic: &str) -> Reply {
    let topic = first_word(topic).0.to_lowercase();
    if topic.is_empty() || topic == "all" {
        return overview(session).await;
    }
    if let Some((group, title)) = GROUPS.iter().find(|(_, name)| name.eq_ignore_ascii_case(&topic))
    {
        let rows =
            members(*group).map(|(spec, access)| vec![form(spec), description(spec, access)]);
        return session.list(table(*title, &[], rows.collect()), "");
    }
    let matching = catalogue().filter(|(spec, _)| spec.words().any(|word| word == topic));
    let note = matching.fold(Note::default(), |note, (spec, access)| {
        note.line(Tone::Heading, form(spec)).line(Tone::Plain, description(spec, access))
    });
    if !note.lines.is_empty() {
        return session.show(note);
    }
    let topics = catalogue().map(|(spec, _)| spec.name).chain(GROUPS.map(|(_, name)| name));
    let advice = match nearest(&topic, topics) {
        Some(near) => format!("Did you mean `help {}`?", near.to_lowercase()),
        None => "`help` lists every command.".into(),
    };
    Err(format!("There is no help on that. {advice}").into())
}

/// The names of the commands that this player can use, a group to a row.
async fn overview(session: &mut Session) -> Reply {
    let (leads, hosts) = (require(session, Access::Leader).await.is_ok(), session.who.me.is_host());
    let allowed = |access| match access {
        Access::Anyone => true,
        Access::Leader => leads,
        Access::Host => hosts,
    };
    let mut listing = table("Commands", &[], Vec::new());
    for (group, title) in GROUPS {
        let usable = members(group).filter(|(_, access)| allowed(*access));
        let names: Vec<_> = usable.map(|(spec, _)| spec.name).collect();
        if !names.is_empty() {
            listing.rows.push(vec![title.into(), names.join(", ")]);
            listing.choices.push(Choice::new(title, format!("help {}", title.to_lowercase())));
        }
    }
    let footer = "Start with `look`, then `examine` what you see; `hint` helps with a puzzle. \
        `help say` explains one command, and `help puzzles` a group.";
    session.list(listing, footer)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARK: &str =
        "<!-- The rest is made from the commands themselves: UPDATE=1 cargo test manual -->\n";

    fn reference() -> String {
        let mut text = String::new();
        for (group, title) in GROUPS {
            text += &format!("\n## {title}\n\n| Command | What it does |\n|---|---|\n");
            for (spec, access) in members(group) {
                let cells =
                    [form(spec), description(spec, access)].map(|it| it.replace('|', "\\|"));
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
        let listed: usize = GROUPS.iter().map(|(group, _)| members(*group).count()).sum();
        assert_eq!(listed, catalogue().count());
    }
}
