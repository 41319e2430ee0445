//! What a server command is, and how a file declares its own.

use futures_util::future::BoxFuture;

use crate::game::catalogue::Spec;
use crate::server::command_index::Permission;
use crate::server::denial::SessionResult;
use crate::server::session::Session;

pub struct ServerCommand {
    pub spec: Spec,
    pub permission: Permission,
    /// Takes what followed the command's name.
    pub run: for<'a> fn(&'a mut Session, &'a str) -> BoxFuture<'a, SessionResult>,
}

/// Declares a file's `COMMANDS`. Each is its words, its arguments, its group, who may use it,
/// its handler and its help.
macro_rules! commands {
    ($(
        $name:literal $(| $alias:literal)*, $arguments:literal, $group:ident, $permission:ident => $run:ident,
        $help:literal;
    )*) => {
        pub(super) static COMMANDS: &[super::declare::ServerCommand] = &[$(super::declare::ServerCommand {
            spec: crate::game::catalogue::Spec {
                name: $name,
                aliases: &[$($alias),*],
                arguments: $arguments,
                group: crate::game::catalogue::Group::$group,
                help: $help,
            },
            permission: crate::server::command_index::Permission::$permission,
            run: |session, arguments| Box::pin($run(session, arguments)),
        }),*];
    };
}
pub(super) use commands;
