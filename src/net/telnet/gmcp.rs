//! GMCP: the game's state as JSON, for gauges, mappers and scripts. `docs/clients.md` lists it.

use bytes::Bytes;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::codes::{GMCP, subnegotiate};
use crate::content::format::Direction;
use crate::game::Shown;
use crate::game::view::{Panel, RoomView, View};
use crate::net::renderings::{self, Encoding};
use crate::render::{self, Profile};
use crate::rules::dice::seed_of;
use crate::server::parting::Farewell;

/// Mappers know a room by its number alone, so each dungeon's count starts at a place of its own
/// below this. They keep the number in 31 bits, and keep it for good.
const ROOM_BASES: u64 = 2_000_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Name,
    Vitals,
    Room,
    Alert,
    Puzzles,
    Party,
    Chat,
    Countdown,
}

const TOPICS: [&str; 8] = [
    "Char.Name",
    "Char.Vitals",
    "Room.Info",
    "Runehold.Alert",
    "Runehold.Puzzles",
    "Runehold.Party",
    "Comm.Channel.Text",
    "Runehold.Countdown",
];

/// Fields that mean nothing in the plain theme.
const NOT_PLAIN: [&str; 6] = ["environment", "biome", "build", "hp", "maxHp", "downed"];

pub struct Gmcp {
    /// Everything, until the client gives a list.
    wanted: [bool; TOPICS.len()],
    gave_list: bool,
    /// The last message of each standing topic, for a client that asks for it later.
    latest: [Bytes; TOPICS.len()],
    /// The latest room had the plain theme. It comes before the other panels.
    is_plain: bool,
}

impl Gmcp {
    pub fn new() -> Self {
        Self {
            wanted: [true; TOPICS.len()],
            gave_list: false,
            latest: Default::default(),
            is_plain: false,
        }
    }

    /// Unknown packages and bad JSON are ignored.
    pub fn hear(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let payload = String::from_utf8_lossy(payload).to_ascii_lowercase();
        let (package, body) = payload.split_once(char::is_whitespace).unwrap_or((&payload, ""));
        if package == "core.ping" {
            return subnegotiate(out, GMCP, b"Core.Ping");
        }
        let Some(change) = package.strip_prefix("core.supports.") else { return };
        let Ok(modules) = serde_json::from_str::<Vec<String>>(body) else { return };
        let change = if change == "add" && !self.gave_list { "set" } else { change };
        self.gave_list |= change == "set";
        for ((topic, wanted), latest) in TOPICS.iter().zip(&mut self.wanted).zip(&self.latest) {
            let named = modules.iter().any(|module| covers(module, topic));
            let now = match change {
                "set" => named,
                "add" => *wanted || named,
                "remove" => *wanted && !named,
                _ => *wanted,
            };
            if !std::mem::replace(wanted, now) && now {
                out.extend_from_slice(latest);
            }
        }
    }

    pub fn logged_in(&mut self, name: &str, out: &mut Vec<u8>) {
        let body = json!({"name": name, "fullname": name});
        self.publish(Topic::Name, &message(Topic::Name, &body).into(), true, out);
    }

    pub fn show(&mut self, shown: &Shown, out: &mut Vec<u8>) {
        self.note_theme(&shown.view);
        let is_plain = self.is_plain;
        // A mapper expects to hear of the room on every `look`.
        let is_news = !matches!(shown.view, View::Panel { .. });
        let mut send = |topic: Topic, make: &dyn Fn() -> Vec<u8>| {
            renderings::with(shown, Encoding::Gmcp(topic as u8), Profile::PLAIN, make, |bytes| {
                self.publish(topic, bytes, is_news, out);
            });
        };
        match &shown.view {
            View::Room(room) => send(Topic::Room, &|| room_info(room)),
            View::Chat(chat) => send(Topic::Chat, &|| {
                let text = render::text(&shown.view, Profile::PLAIN);
                let body = json!({"channel": chat.channel, "talker": chat.speaker, "text": text.trim_end()});
                message(Topic::Chat, &body)
            }),
            View::Panel { panel } => match &**panel {
                Panel::Room(room) => send(Topic::Room, &|| room_info(room)),
                Panel::Puzzles(all) => {
                    send(Topic::Puzzles, &|| list(Topic::Puzzles, all, is_plain))
                }
                Panel::Party(all) => send(Topic::Party, &|| list(Topic::Party, all, is_plain)),
                Panel::Status(status) => {
                    if let Some(countdown) = &status.countdown {
                        send(Topic::Countdown, &|| message(Topic::Countdown, countdown));
                    }
                    if status.plain {
                        return;
                    }
                    send(Topic::Vitals, &|| {
                        let (hp, most, legend) = (status.hp, status.max_hp, status.legend);
                        message(Topic::Vitals, &json!({"hp": hp, "maxhp": most, "legend": legend}))
                    });
                    send(Topic::Alert, &|| {
                        message(Topic::Alert, &json!({"level": status.alert, "band": status.band}))
                    });
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// What was true of another dungeon is not kept for a client that asks later.
    fn note_theme(&mut self, view: &View) {
        let View::Panel { panel } = view else { return };
        match &**panel {
            Panel::Room(room) => self.is_plain = room.plain,
            Panel::Status(status) => {
                if status.plain {
                    self.latest[Topic::Vitals as usize].clear();
                    self.latest[Topic::Alert as usize].clear();
                }
                if status.countdown.is_none() {
                    self.latest[Topic::Countdown as usize].clear();
                }
            }
            _ => {}
        }
    }

    pub fn goodbye(farewell: Farewell, out: &mut Vec<u8>) {
        subnegotiate(out, GMCP, format!("Core.Goodbye {}", json!(farewell)).as_bytes());
    }

    fn publish(&mut self, topic: Topic, bytes: &Bytes, even_if_same: bool, out: &mut Vec<u8>) {
        let latest = &mut self.latest[topic as usize];
        if self.wanted[topic as usize] && (even_if_same || latest != bytes) {
            out.extend_from_slice(bytes);
        }
        if topic != Topic::Chat {
            latest.clone_from(bytes);
        }
    }
}

/// `Char 1` covers `Char.Vitals`; `Char.Login 1` does not.
fn covers(module: &str, topic: &str) -> bool {
    let name = module.split_whitespace().next().unwrap_or_default();
    topic.split_at_checked(name.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with('.'))
    })
}

fn message(topic: Topic, body: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_string(body).unwrap_or_default();
    let mut bytes = Vec::new();
    subnegotiate(&mut bytes, GMCP, format!("{} {body}", TOPICS[topic as usize]).as_bytes());
    bytes
}

fn list(topic: Topic, all: &[impl Serialize], is_plain: bool) -> Vec<u8> {
    if !is_plain {
        return message(topic, &all);
    }
    message(topic, &all.iter().map(|it| plainly(json!(it))).collect::<Vec<_>>())
}

fn plainly(mut body: Value) -> Value {
    if let Some(fields) = body.as_object_mut() {
        fields.retain(|name, _| !NOT_PLAIN.contains(&name.as_str()));
    }
    body
}

fn room_info(room: &RoomView) -> Vec<u8> {
    let base = seed_of(&[&room.dungeon_id]) % ROOM_BASES;
    let num = |number: u32| base + u64::from(number);
    let exits =
        room.exits.iter().map(|exit| (short(exit.direction).into(), num(exit.number).into()));
    let details: &[&str] = if room.sanctuary { &["indoors", "sanctuary"] } else { &["indoors"] };
    let body = json!({
        "num": num(room.number),
        "name": room.name,
        "area": room.dungeon,
        "environment": room.biome,
        "exits": exits.collect::<Map<String, Value>>(),
        "details": details,
    });
    message(Topic::Room, &if room.plain { plainly(body) } else { body })
}

fn short(direction: Direction) -> &'static str {
    match direction {
        Direction::Northeast => "ne",
        Direction::Northwest => "nw",
        Direction::Southeast => "se",
        Direction::Southwest => "sw",
        other => &other.name()[..1],
    }
}
