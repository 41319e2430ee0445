//! A player's own state.

use super::{prompts, shop};
use crate::game::present::phrases::{clause, foe_clause, handle, seconds_until, the_foe};
use crate::game::query::{Here, approaches, company, dangers, interactions, patrols, trials};
use crate::game::state::Target;
use crate::game::view::{Band, Choice, Countdown, Peril, PerilKind, ScoreView, StatusView};
use crate::mechanisms::ladder;
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::tables::TABLES;

/// The weightiest first.
pub fn conditions(here: Here, who: CharacterId) -> Vec<String> {
    let player = here.player(who);
    let flags = [
        (player.is_downed(), "downed"),
        (player.needs.away, "afk"),
        (player.member.hidden, "hidden"),
        (patrols::is_luring(here, who), "luring"),
        (player.visit.is_in_crew, "in a crew"),
        (trials::is_in_one(here, who), "in a trial"),
        (approaches::is_cursed(here, who), "cursed"),
        (here.ledger().is_benched(who), "benched"),
    ];
    let helped = player.visit.assisting.and_then(|friend| here.find_player(friend));
    (flags.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned()))
        .chain(player.visit.holding.map(|object| format!("holding {}", here.world[object].name)))
        .chain(helped.map(|friend| format!("assisting {}", friend.name())))
        .collect()
}

pub fn status(here: Here, who: CharacterId) -> StatusView {
    let (player, alert) = (here.player(who), here.alert());
    let (character, threatened) = (&player.character, !dangers::foes(here).is_empty());
    let actions = [
        ("Hide", "hide", threatened && !player.member.hidden),
        ("Attack", "attack", threatened),
        ("Search", "search", true),
        ("Rest", "rest", !player.is_unhurt() && !threatened),
        ("Regroup", "regroup", company::elsewhere(here, who).next().is_some()),
        ("Stop following", "unfollow", player.member.following.is_some()),
        ("Secrets", "secrets", prompts::held_secrets(here, who).next().is_some()),
        ("Spend coins", "buy", here.is_sanctuary() && here.world.dungeon.has_coins()),
        ("Trials", "ladder", here.is_sanctuary() && !here.is_plain()),
        ("Raise an attribute", "score", character.points() > 0 && !here.is_plain()),
        ("Ending", "ending", here.shared().is_finished()),
        ("What now?", "what now", true),
    ];
    let actions = actions.into_iter().filter(|(.., applies)| *applies);
    StatusView {
        name: character.name.clone(),
        build: character.build,
        hp: player.member.hp,
        max_hp: character.max_hp(),
        legend: character.legend,
        alert,
        band: Band::of(alert),
        clock: here.ledger().minutes,
        turn_seconds: here.tuning.turn_seconds.into(),
        paused: here.ledger().is_paused(),
        conditions: conditions(here, who).into_iter().chain(shop::borne(here, who)).collect(),
        actions: prompts::in_room(here)
            .into_iter()
            .chain(prompts::password(here))
            .chain(actions.map(|(label, command, _)| Choice::new(label, command)))
            .chain(lure(here, who))
            .collect(),
        plain: here.is_plain(),
        colour: here.world.dungeon.header.colour.clone(),
        countdown: countdown(here),
        peril: peril(here, who),
        watching: player
            .member
            .watching
            .and_then(|it| company::name_of(here, it))
            .map(str::to_owned),
    }
}

/// Offered where there is a warden to draw, or a friend to cover for. It asks first, as it costs.
fn lure(here: Here, who: CharacterId) -> Option<Choice> {
    let has_use = || {
        here.alert() > 0
            || patrols::near(here).next().is_some()
            || company::elsewhere(here, who).next().is_some()
    };
    let about = "A racket draws wardens here for ten turns, and covers your friends' noise while you stay. It raises the alert by 3, and the wardens can down you.";
    (!here.is_sanctuary() && !here.is_plain() && patrols::lure(here).is_none() && has_use())
        .then(|| Choice::new("Lure wardens", "lure").asking(about, []))
}

pub fn countdown(here: Here) -> Option<Countdown> {
    let has_begun = interactions::has_clock_begun(here);
    let running = has_begun && !here.ledger().is_paused() && !here.shared().is_finished();
    Some(Countdown { seconds_left: interactions::seconds_left(here)?, running })
}

/// The gravest that applies.
fn peril(here: Here, who: CharacterId) -> Option<Peril> {
    let member = &here.player(who).member;
    let peril = |kind, text, actions| Peril { kind, text, actions, seconds_left: None };
    if let Some(wakes) = member.wakes {
        let call = Choice::new("Call for help", format!("party I am down in {}.", here.room.name));
        let has_friends = here.shared().online().any(|other| other.id != who);
        let text =
            if has_friends { "A friend can revive you." } else { "You will wake at a sanctuary." };
        let actions = Vec::from_iter(has_friends.then_some(call));
        let downed = peril(PerilKind::Downed, format!("You are down. {text}"), actions);
        return Some(Peril { seconds_left: Some(seconds_until(here, wakes)), ..downed });
    }
    let foes = dangers::foes(here);
    let attacker = foes.iter().find(|&&foe| dangers::is_after(here, foe, here.player(who)));
    if let Some(foe) = attacker.copied().or_else(|| dangers::threats(here).first().copied()) {
        let text = match attacker {
            Some(_) => format!("{} attacking you.", foe_clause(here, foe, "are")),
            None if member.hidden => format!("You are hidden from {}.", the_foe(here, foe)),
            None => {
                format!("{} you unless you leave or make noise.", foe_clause(here, foe, "ignore"))
            }
        };
        let hide = (!member.hidden).then(|| Choice::new("Hide", "hide"));
        let attack = Choice::new("Attack", format!("attack {}", handle(here, foe)));
        return Some(peril(
            PerilKind::Threatened,
            text,
            hide.into_iter().chain([attack]).collect(),
        ));
    }
    let hazard = clause(here, Target::Hazard(*dangers::live_hazards(here).first()?), "hurt");
    Some(peril(PerilKind::Hazard, format!("{hazard} those who linger."), Vec::new()))
}

pub fn score(here: Here, who: CharacterId) -> ScoreView {
    let character = &here.player(who).character;
    let record = [
        ("Puzzles solved", character.record.solved),
        ("Gone round", character.record.gone_round),
        ("Riddles answered", character.record.riddles_answered),
        ("Wrong answers", character.record.wrong_answers),
        ("Fumbles", character.record.fumbles),
    ];
    let attributes: Vec<_> =
        Attribute::ALL.iter().map(|&it| (it, character.attribute(it))).collect();
    let raisable = attributes
        .iter()
        .filter(|(_, value)| character.points() > 0 && *value < TABLES.max_attribute);
    let raise = |(it, _): &(Attribute, u32)| {
        Choice::new(format!("Raise {it}"), format!("raise {}", it.name().to_lowercase()))
    };
    let specialise =
        here.is_sanctuary().then(|| Choice::new("Change specialisation", "specialise"));
    ScoreView {
        status: status(here, who),
        dungeon: here.world.dungeon.header.name.clone(),
        specialisation: character.specialisation,
        choices: raisable.map(raise).chain(specialise).collect(),
        attributes,
        next_milestone: character.milestones().1,
        points: character.points(),
        stars: ladder::all_stars(character),
        record: record.map(|(label, value)| (label.to_owned(), value.to_string())).into(),
    }
}
