//! The page of figures that Prometheus reads.

use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

use super::hub::Hub;

pub fn encode(hub: &Hub) -> String {
    let (metrics, store) = (hub.metrics(), hub.store().meters());
    let mut registry = Registry::with_prefix("runehold");
    for (name, help, value) in [
        ("connections", "Open connections", hub.guards.connections() as i64),
        ("players", "Characters who are logged in", hub.online.count() as i64),
        ("delves", "Delves with someone in them", hub.stage.delves() as i64),
        ("rooms", "Rooms with someone in them", metrics.rooms.get()),
        ("saving", "1 while the database takes writes", i64::from(hub.store().health().is_ok())),
        ("start_time_seconds", "When the server started", hub.started as i64),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    for (name, help, counter) in [
        ("commands", "Lines that players have typed in play", &metrics.commands),
        ("solves", "Puzzles solved, in any way", &metrics.solves),
        ("wrong_guesses", "Wrong codes, patterns and answers", &metrics.wrong_guesses),
        ("logins", "Logins that succeeded", &metrics.logins),
        ("wrong_passwords", "Wrong passwords and codes", &metrics.wrong_passwords),
        ("refused_connections", "Connections turned away at a limit", &metrics.refused),
        ("dropped_clients", "Clients dropped because they stopped reading", &metrics.dropped),
        ("panics", "Faults that a room, a delve or a session recovered from", &metrics.panics),
        ("writes", "Changes that were saved", &store.saved),
        ("failed_writes", "Changes that could not be saved", &store.failed),
    ] {
        registry.register(name, help, counter.clone());
    }
    registry.register("commit_seconds", "How long a commit takes", store.commit_seconds.clone());
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).ok();
    text
}
