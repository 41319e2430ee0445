//! `powers`: how things stand for a leader or a host, with a control for all that they can do now.

use super::common::table;
use super::declare::commands;
use crate::game::Shared;
use crate::game::view::{Choice, FormField, Note, Tone};
use crate::rules::Id;
use crate::rules::character::Build;
use crate::server::denial::SessionResult;
use crate::server::library::Library;
use crate::server::session::Session;
use crate::store::{DelveRecord, MemberRecord};

commands! {
    "powers", "", Powers, Anyone => powers,
    "Shows a leader or a host who is in the delve, and who is muted, benched or put out.";
}

const MEMBERS_SHOWN: u32 = 40;

async fn powers(session: &mut Session, _: &str) -> SessionResult {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let record = session.travels.record().await?;
    let survey = hub.stage.survey(record.id).await;
    let (shared, is_host) = (&survey.shared, me.is_host());
    if !is_host && record.leader != Some(me.id) {
        let is_unled =
            !survey.present.iter().any(|who| who.is_host() || record.leader == Some(who.id));
        return session.show(powerless(&record, shared.is_paused() && is_unled));
    }
    let mut listing = table("Powers", &["Name", "State"], Vec::new());
    let mut members = hub.store().delves().members(record.id, MEMBERS_SHOWN).await?;
    members.retain(|member| member.id != me.id);
    members.sort_by(|one, other| one.name.cmp(&other.name));
    for member in members {
        let is_present = survey.present.iter().any(|who| who.id == member.id);
        let states = [
            (
                true,
                if member.barred {
                    "put out"
                } else if is_present {
                    "here"
                } else {
                    "away"
                },
            ),
            (shared.is_muted(member.id), "muted"),
            (shared.is_benched(member.id), "benched"),
            (record.leader == Some(member.id), "leader"),
            (member.banned, "banned"),
            (member.host, "host"),
        ];
        let states: Vec<_> = states.iter().filter(|(holds, _)| *holds).map(|(_, it)| *it).collect();
        listing.actions.push(over_member(&member, &record, shared, is_present));
        listing.rows.push(vec![member.name, states.join(", ")]);
    }
    let world = me.delve().map(|it| it.world);
    let puzzles = world.iter().flat_map(|world| shared.puzzles_before(world, me.id));
    let puzzles = puzzles.map(|it| Choice::new(&it.def.name, &it.def.id)).collect();
    listing.choices = match hub.contests.is_in_play(record.id) {
        true => vec![Choice::new("The event", "event")],
        false => over_delve(&record, shared, puzzles, is_host),
    };
    if is_host {
        listing.choices.extend(over_server(&hub.library, session.is_plain()));
    } else {
        listing.choices.push(become_host());
    }
    listing.typed = true;
    session.list(listing, "`help powers` says what to type.")
}

fn powerless(record: &DelveRecord, may_unpause: bool) -> Note {
    let whose = match record.leader {
        Some(_) => "Only this delve's leader and the server's host have powers here.",
        None => "In a shared delve, only the server's host has powers.",
    };
    let note = Note::plain(whose).line(Tone::Hint, "Whoever starts a delve leads it.");
    let mut note = match may_unpause {
        true => note
            .line(Tone::Hint, "Neither is here, so you may `unpause`.")
            .choice("Unpause", "unpause"),
        false => note,
    };
    note.choices.extend([Choice::new("Start a delve", "dungeons"), become_host()]);
    note
}

fn become_host() -> Choice {
    let about = "The server printed a code for its host when it started.";
    Choice::new("Become the host", "host ").asking(about, [FormField::text("Code")])
}

fn over_member(
    member: &MemberRecord,
    record: &DelveRecord,
    shared: &Shared,
    is_present: bool,
) -> Vec<Choice> {
    let name = &member.name;
    let power = |label: &str, verb: &str| Choice::new(label, format!("{verb} {name}"));
    if member.barred {
        return vec![power("Readmit", "readmit")];
    }
    let is_in_party = record.leader.is_some_and(|leader| leader != member.id);
    let mute =
        if shared.is_muted(member.id) { power("Unmute", "unmute") } else { power("Mute", "mute") };
    let bench = if shared.is_benched(member.id) {
        power("Unbench", "unbench")
    } else {
        power("Bench", "bench")
    };
    let put_out = format!("{name} leaves this delve, and cannot come back until readmitted.");
    let offers = [
        (!member.host, mute),
        (!member.host, bench),
        (!member.host && is_in_party, power("Kick", "kick").asking(put_out, [])),
        (
            !member.host && !is_in_party && is_present,
            power("Disconnect", "kick").asking(format!("{name} can log in again at once."), []),
        ),
        (
            is_in_party,
            power("Make leader", "leader").asking(format!("The lead passes to {name}."), []),
        ),
    ];
    applicable(offers)
}

fn over_delve(
    record: &DelveRecord,
    shared: &Shared,
    puzzles: Vec<Choice>,
    is_host: bool,
) -> Vec<Choice> {
    let on_puzzle = |label, command, about| {
        Choice::new(label, command).asking(about, [FormField::one_of("Puzzle", puzzles.clone())])
    };
    let hearers =
        if is_host { "Everyone on the server hears it." } else { "The whole delve hears it." };
    let revoke = Choice::new("Cancel the invitation", "invite revoke");
    applicable([
        (!shared.is_paused(), Choice::new("Pause", "pause")),
        (shared.is_paused(), Choice::new("Unpause", "unpause")),
        (shared.alert() > 0, Choice::new("Calm the alert", "calm")),
        (
            !puzzles.is_empty(),
            on_puzzle(
                "Skip a puzzle",
                "skip ",
                "It counts as solved, and its answer is not shown.",
            ),
        ),
        (
            !puzzles.is_empty(),
            on_puzzle(
                "Restore a puzzle",
                "restore ",
                "It gets its attempts back, and loses its penalties.",
            ),
        ),
        (true, Choice::new("Announce", "announce ").asking(hearers, [FormField::text("Words")])),
        (
            record.code.is_some(),
            revoke.asking("Its code and link stop working. Those who have come may stay.", []),
        ),
    ])
}

fn over_server(library: &Library, is_plain: bool) -> Vec<Choice> {
    let on_name = |label, command, about, more: &[FormField]| {
        Choice::new(label, command).asking(about, [&[FormField::text("Name")], more].concat())
    };
    let scopes =
        [Choice::new("Only them", ""), Choice::new("Everyone at their address", "address")];
    let builds = Build::ALL.iter().map(|build| Choice::new(build.name(), build.name()));
    let build = (!is_plain).then(|| FormField::one_of("Build", builds));
    let dungeon =
        |ids: &[Id]| [FormField::one_of("Dungeon", ids.iter().map(|id| Choice::new(id, id)))];
    let mut choices = vec![
        on_name("Visit someone", "visit ", "You go to the delve that they are in.", &[]),
        on_name(
            "Ban someone",
            "ban ",
            "They are disconnected, and kept off the server.",
            &[FormField::one_of("Keep out", scopes)],
        ),
        on_name("Lift a ban", "unban ", "They, and their address, may log in again.", &[]),
        on_name(
            "Reset a password",
            "newpassword ",
            "They are logged out, and you are shown their new password.",
            &[],
        ),
        on_name(
            "Enrol someone",
            "enrol ",
            "It makes an account, and shows you its password.",
            build.as_slice(),
        ),
        Choice::new("Start a shared delve afresh", "afresh ")
            .asking("Those in the old one may finish it.", dungeon(&library.ids())),
        Choice::new("Run an event", "event"),
        Choice::new("Reload the packs", "reload"),
        Choice::new("Powers used", "audit"),
    ];
    let leftovers = library.leftovers();
    choices.extend((!leftovers.is_empty()).then(|| {
        Choice::new("Withdraw a pack", "reload without ")
            .asking("It is no longer offered. Its delves go on.", dungeon(&leftovers))
    }));
    choices
}

fn applicable(offers: impl IntoIterator<Item = (bool, Choice)>) -> Vec<Choice> {
    offers.into_iter().filter(|(applies, _)| *applies).map(|(_, choice)| choice).collect()
}
