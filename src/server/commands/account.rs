//! A player's own account.

use super::{commands, log_power, named, usage};
use crate::game::Leaving;
use crate::server::link::{Asks, Farewell, Prompt};
use crate::server::session::{Reply, Session, check_password, choose_password};
use crate::server::{locked, secrets};
use crate::store::Write;

commands! {
    "quit" | "logout", "", Account, Anyone => quit,
    "Logs out. Everything is saved as you play, and you return to the same room.";
    "register", "[PASSWORD]", Account, Anyone => register,
    "Gives a guest a password, which makes them an account with all that they have.";
    "password", "", Account, Anyone => password,
    "Changes your password, and logs out every browser but this one.";
    "unregister", "", Account, Anyone => unregister,
    "Deletes your character for good, after asking you to confirm.";
    "host", "CODE", Account, Anyone => host,
    "Makes you the server's host, with the code that it printed when it started.";
}

async fn quit(session: &mut Session, _: &str) -> Reply {
    if let Some(token) = session.who.token.take() {
        session.hub.store().commit([Write::forget_token(secrets::digest(&token))]).await.ok();
    }
    // `runehold play` keeps nothing.
    let kept = session.terminal.link.abilities().transport != "terminal";
    let words = if kept { "Farewell. Your progress is saved." } else { "Farewell." };
    session.terminal.end(Farewell::Quit, words);
    Ok(())
}

async fn set_password(session: &mut Session, password: String) -> Reply {
    let hash = session.hub.passwords.hash(password).await?;
    let keeping = session.who.token.as_deref().map(secrets::digest);
    session.hub.store().commit(Write::password(session.who.me.id, &hash, keeping)).await?;
    if std::mem::take(&mut session.who.guest) {
        session.introduce();
    }
    Ok(())
}

async fn register(session: &mut Session, typed: &str) -> Reply {
    if !session.who.guest {
        return Err("You have an account already. `password` changes its password.".into());
    }
    if !session.hub.options.access.registration {
        return Err("This server is not making new accounts.".into());
    }
    let password = match typed {
        "" => choose_password(&mut session.terminal, None, None).await?,
        typed => check_password(typed).map(|()| typed.to_owned())?,
    };
    set_password(session, password).await?;
    let name = session.who.me.name.clone();
    session.say(format!("{name} is now your account. Next time, `connect {name} PASSWORD`."))
}

/// Makes sure that whoever is at the keyboard knows the password.
async fn confirm_password(session: &mut Session) -> Reply {
    let prompt = Prompt::new(Asks::Password, "Your present password: ");
    let (typed, me) = (session.terminal.ask(prompt, None).await?, session.who.me.clone());
    let account = named(session, "password", &me.name).await?;
    match !typed.is_empty() && session.hub.verify(&account, typed, me.address).await? {
        true => Ok(()),
        false => Err("Wrong password. Nothing has changed.".into()),
    }
}

async fn password(session: &mut Session, arguments: &str) -> Reply {
    if session.who.guest {
        return Err("A guest has no password. `register` gives you one.".into());
    }
    if !arguments.is_empty() {
        return Err(
            "Type `password` by itself, and you will be asked with your typing hidden.".into()
        );
    }
    confirm_password(session).await?;
    let password = choose_password(&mut session.terminal, None, None).await?;
    set_password(session, password).await?;
    session.say("Your password has been changed.")
}

async fn unregister(session: &mut Session, _: &str) -> Reply {
    let me = session.who.me.clone();
    session.say(format!(
        "This deletes {}, with their Legend, their stars and what they carry. It cannot be undone.",
        me.name
    ))?;
    let prompt = Prompt::new(Asks::Answer, "To go on, type your name: ");
    if !session.terminal.ask(prompt, None).await?.eq_ignore_ascii_case(&me.name) {
        return Err("Nothing has been deleted.".into());
    }
    if !session.who.guest {
        confirm_password(session).await?;
    }
    session.leave(Leaving::Quit).await;
    session.hub.store().commit([Write::delete_character(me.id)]).await?;
    tracing::info!(player = me.name, "deleted their character");
    session.terminal.end(Farewell::Quit, "Your character has been deleted. Farewell.");
    Ok(())
}

async fn host(session: &mut Session, code: &str) -> Reply {
    let (hub, me, code) = (session.hub.clone(), session.who.me.clone(), code.to_uppercase());
    if me.is_host() {
        return Err("You are a host already. `help powers` lists what you can do.".into());
    }
    if code.is_empty() {
        return Err(usage("host"));
    }
    hub.guards.address_failures.check(&me.address)?;
    let is_right = |wanted: &mut String| secrets::same(&code, wanted);
    if !locked(&hub.host_code).as_mut().is_some_and(is_right) {
        hub.count_wrong_guess(me.address);
        return Err("That is not the host's code, or it has been used.".into());
    }
    if session.who.guest {
        session.say("A host needs a password, or anyone could log in by your name.")?;
        let password = choose_password(&mut session.terminal, None, None).await?;
        set_password(session, password).await?;
    }
    let code = locked(&hub.host_code).take_if(is_right).ok_or("That code has just been used.")?;
    if let Err(error) = hub.store().commit([Write::host(me.id)]).await {
        *locked(&hub.host_code) = Some(code);
        return Err(error.into());
    }
    me.status().host = true;
    log_power(session, None, "host");
    session.introduce();
    session.say("You are now the host of this server. `help powers` lists what you can do.")
}
