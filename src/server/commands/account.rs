//! A player's own account.

use super::declare::commands;
use crate::game::Leaving;
use crate::game::view::Note;
use crate::rules::names;
use crate::rules::typing::tidy;
use crate::server::denial::SessionResult;
use crate::server::guesses::Guesser;
use crate::server::link::{Asks, Prompt, Signal};
use crate::server::locks::locked;
use crate::server::login::tokens;
use crate::server::parting::Parting;
use crate::server::secrets;
use crate::server::session::Session;
use crate::server::session::credentials::{check_password, choose_password};
use crate::store::Write;

commands! {
    "quit" | "logout", "", Account, Anyone => quit,
    "Logs out. Everything is saved as you play, and you return to the same room.";
    "register", "[PASSWORD]", Account, Anyone => register,
    "Gives a guest a password, which makes them an account with all that they have.";
    "carry", "", Account, Anyone => carry,
    "Gives a guest who belongs to a browser the link and the key that log them in on another device.";
    "password", "", Account, Anyone => password,
    "Changes your password, and logs out every browser but this one.";
    "unregister", "", Account, Anyone => unregister,
    "Deletes your character for good, after asking you to confirm.";
    "host", "CODE", Account, Anyone => host,
    "Makes you the server's host, with the code that it printed when it started.";
}

async fn quit(session: &mut Session, _: &str) -> SessionResult {
    if let Some(token) = session.who.token.take().filter(|_| !session.who.is_bound) {
        session.hub.store().commit([Write::forget_token(secrets::digest(&token))]).await.ok();
    }
    // `runehold play` keeps nothing.
    let kept = session.dialogue.link.abilities().transport != "terminal";
    session.dialogue.end(if kept { Parting::Quit } else { Parting::Left });
    Ok(())
}

async fn carry(session: &mut Session, _: &str) -> SessionResult {
    let name = session.who.me.name.clone();
    let key = match session.who.token.clone() {
        Some(key) if session.who.is_bound => key,
        _ if session.who.is_guest() => {
            return Err("Your name alone logs you in on any device.".into());
        }
        _ => return Err("Your name and your password log you in on any device.".into()),
    };
    let link = session
        .hub
        .options
        .web_address()
        .map(|it| format!("{}/#guest={key} opens it in a browser.", it.url));
    let note =
        Note::plain(format!("Whoever has this key can play as {name}, until you add a password."))
            .how_to_type(link.unwrap_or_default())
            .how_to_type(format!("`connect {name} {key}` logs in over telnet."));
    session.show(note)?;
    session.dialogue.signal(&Signal::Carry { key });
    Ok(())
}

async fn set_password(session: &mut Session, password: String) -> SessionResult {
    let hash = session.dialogue.meanwhile(session.hub.passwords.hash(password)).await??;
    // A guest's key may have been passed around, so it does not outlive the guest.
    let kept = session
        .who
        .token
        .clone()
        .map(|it| if session.who.is_bound { secrets::token() } else { it });
    let (me, keeping) = (&session.who.me, kept.as_deref().map(secrets::digest));
    let mut writes = vec![session.who.require_unchanged()];
    writes.extend(Write::password(me.id, &hash, keeping));
    writes.extend(Write::known_address(me.id, me.address));
    writes.extend(kept.iter().flat_map(|it| tokens::writes(&session.hub, me.id, Some(&hash), it)));
    session.hub.store().commit(writes).await?;
    (session.who.token, session.who.is_bound) = (kept, false);
    if session.who.password_hash.replace(hash).is_none() {
        session.introduce();
    }
    Ok(())
}

async fn register(session: &mut Session, typed: &str) -> SessionResult {
    if !session.who.is_guest() {
        return Err("You have an account already. `password` changes its password.".into());
    }
    if !session.hub.options.access.registration {
        return Err("This server is not making new accounts.".into());
    }
    let password = match typed {
        "" => choose_password(&mut session.dialogue, None, None).await?,
        typed => check_password(typed).map(|()| typed.to_owned())?,
    };
    set_password(session, password).await?;
    let name = session.who.me.name.clone();
    let note = Note::plain(format!("{name} is now your account."));
    session.show(note.how_to_type(format!("Next time, `connect {name} PASSWORD`.")))
}

/// Makes sure that whoever is at the keyboard knows the password.
async fn confirm_password(session: &mut Session) -> SessionResult {
    let prompt = Prompt::new(Asks::Password, "Your present password: ");
    let typed = session.dialogue.ask(prompt, None).await?;
    let (hub, me) = (&session.hub, &session.who.me);
    if !typed.is_empty() {
        let hash = session.who.password_hash.clone().unwrap_or_default();
        let verdict =
            hub.passwords.verify(typed, hash, &hub.guesses, vec![Guesser::LoggedIn(me.id)]);
        if session.dialogue.meanwhile(verdict).await?? {
            return Ok(());
        }
        tracing::warn!(player = me.name, address = %me.address, "wrong password");
    }
    Err("Wrong password. Nothing has changed.".into())
}

async fn password(session: &mut Session, arguments: &str) -> SessionResult {
    if session.who.is_guest() {
        return Err("A guest has no password. `register` gives you one.".into());
    }
    if !arguments.is_empty() {
        return Err(
            "Type `password` by itself, and you will be asked with your typing hidden.".into()
        );
    }
    confirm_password(session).await?;
    let password = choose_password(&mut session.dialogue, None, None).await?;
    set_password(session, password).await?;
    session.say("Your password has been changed.")
}

async fn unregister(session: &mut Session, _: &str) -> SessionResult {
    let me = session.who.me.clone();
    let earned = if session.is_plain() { "progress" } else { "Legend, their stars" };
    session.say(format!(
        "This deletes {}, with their {earned}, their words and what they carry. It cannot be undone.",
        me.name
    ))?;
    let prompt = Prompt::new(Asks::Answer, "To go on, type your name: ");
    if !names::same(&tidy(&session.dialogue.ask(prompt, None).await?), &me.name) {
        return Err("Nothing has been deleted.".into());
    }
    if !session.who.is_guest() {
        confirm_password(session).await?;
    }
    session.travels.leave(&mut session.dialogue, Leaving::Quit).await;
    session
        .hub
        .store()
        .commit([session.who.require_unchanged(), Write::delete_character(me.id)])
        .await?;
    session.hub.character_deleted.notify_one();
    tracing::info!(player = me.name, "deleted their character");
    session.dialogue.end(Parting::Deleted);
    Ok(())
}

async fn host(session: &mut Session, code: &str) -> SessionResult {
    let (hub, me, code) = (session.hub.clone(), session.who.me.clone(), code.to_uppercase());
    if me.is_host() {
        return Err("You are a host already. `help powers` lists what you can do.".into());
    }
    if code.is_empty() {
        return Err(session.usage("host"));
    }
    let is_right = |wanted: &mut String| secrets::same(&code, wanted);
    let is_the_code = locked(&hub.host_code).as_mut().is_some_and(is_right);
    if !hub.guesses.judge(&[Guesser::Address(me.address)], is_the_code)? {
        return Err("That is not the host's code, or it has been used.".into());
    }
    if session.who.is_guest() {
        session.say("A host needs a password, or anyone could log in by your name.")?;
        let password = choose_password(&mut session.dialogue, None, None).await?;
        set_password(session, password).await?;
    }
    let code = locked(&hub.host_code).take_if(is_right).ok_or("That code has just been used.")?;
    let used = Write::audit(&me.name, None, "host", None);
    if let Err(error) =
        hub.store().commit([session.who.require_unchanged(), Write::host(me.id), used]).await
    {
        *locked(&hub.host_code) = Some(code);
        return Err(error.into());
    }
    me.status().host = true;
    session.introduce();
    let note =
        Note::plain("You are now the host of this server. `help powers` lists what you can do.");
    session.show(note.choice("Your powers", "powers"))
}
