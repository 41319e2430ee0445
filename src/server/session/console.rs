//! Any [`Link`] behind one pointer, so that sessions and commands are compiled once.

use std::io;
use std::sync::Arc;

use futures_util::future::BoxFuture;

use crate::game::Shown;
use crate::server::link::{Abilities, Farewell, Input, Link, Preferences, Prompt, Signal};

/// Declares the trait with these methods, and forwards each to the link's own.
macro_rules! console {
    ($(fn $name:ident(&mut self, $argument:ident: $kind:ty);)*) => {
        pub trait Console: Send {
            $(fn $name(&mut self, $argument: $kind);)*
            fn abilities(&self) -> Abilities;
            fn read(&mut self) -> BoxFuture<'_, Option<Input>>;
            fn flush(&mut self) -> BoxFuture<'_, io::Result<()>>;
            fn close(self: Box<Self>, farewell: Farewell) -> BoxFuture<'static, ()>;
        }

        impl<L: Link + 'static> Console for L {
            $(fn $name(&mut self, $argument: $kind) {
                Link::$name(self, $argument);
            })*

            fn abilities(&self) -> Abilities {
                Link::abilities(self)
            }

            fn read(&mut self) -> BoxFuture<'_, Option<Input>> {
                Box::pin(Link::read(self))
            }

            fn flush(&mut self) -> BoxFuture<'_, io::Result<()>> {
                Box::pin(Link::flush(self))
            }

            fn close(self: Box<Self>, farewell: Farewell) -> BoxFuture<'static, ()> {
                Box::pin(Link::close(*self, farewell))
            }
        }
    };
}

console! {
    fn show(&mut self, shown: &Arc<Shown>);
    fn prompt(&mut self, prompt: &Prompt);
    fn signal(&mut self, signal: &Signal);
    fn prefer(&mut self, preferences: &Preferences);
}
