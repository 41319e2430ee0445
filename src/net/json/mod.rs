//! The JSON dialect, which the web client speaks over a WebSocket.

mod frames;
#[cfg(test)]
mod typescript;

use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::Value;

use super::connection::{Dialect, Inputs};
use super::renderings::{self, Encoding};
use super::websocket::text_frame;
use crate::game::Shown;
use crate::render::{self, Profile};
use crate::server::link::{Abilities, Asks, Input, Preferences, Prompt, Signal};
use crate::server::parting::Parting;
use frames::{Body, ClientFrame, Control, ServerFrame};

const EXAMPLE: &str = r#"A command looks like {"type":"command","text":"look"}."#;

#[derive(Default)]
pub struct Json {
    max_line_bytes: usize,
    preferences: Preferences,
    /// The client has shown that it is a program that knows the signals.
    greeted: bool,
    panels: bool,
    patches: bool,
    reader: bool,
}

impl Json {
    pub fn new(max_line_bytes: usize) -> Self {
        Self { max_line_bytes, ..Self::default() }
    }

    fn input_of(&mut self, frame: ClientFrame, out: &mut Vec<u8>) -> Option<Input> {
        match frame {
            ClientFrame::Command { text }
            | ClientFrame::Resume { token: text, .. }
            | ClientFrame::Invited { code: text }
            | ClientFrame::Guest { name: text, .. }
            | ClientFrame::Guest { build: text, .. }
                if text.len() > self.max_line_bytes =>
            {
                Some(Input::TooLong)
            }
            ClientFrame::Command { text } => Some(Input::Line(text)),
            ClientFrame::Resume { token, heard } => {
                self.greeted = true;
                Some(Input::Resume { token, heard })
            }
            ClientFrame::Guest { name, build } => {
                self.greeted = true;
                Some(Input::Guest { name, build })
            }
            ClientFrame::Invited { code } => Some(Input::Invitation(code)),
            ClientFrame::Hello { panels, patches, reader } => {
                let before = self.abilities();
                self.greeted = true;
                self.panels |= panels == Some(true);
                self.patches |= patches == Some(true);
                self.reader = reader.unwrap_or(self.reader);
                (self.abilities() != before).then_some(Input::Changed)
            }
            ClientFrame::Ping => {
                send(Body::Control(Control::Pong), "", out);
                None
            }
        }
    }
}

/// One frame is one line at most: the session's cleaning turns line breaks into spaces.
fn parse(bytes: &[u8]) -> Result<ClientFrame, String> {
    let text = str::from_utf8(bytes).map_err(|_| "That message is not UTF-8.".to_owned())?;
    let object = text.trim_start().starts_with('{').then(|| serde_json::from_str::<Value>(text));
    match object {
        Some(Ok(object)) => ClientFrame::deserialize(object).map_err(|error| {
            let cause: String = error.to_string().chars().take(120).collect();
            format!("That message was not understood: {cause}. {EXAMPLE}")
        }),
        _ => Ok(ClientFrame::Command { text: text.trim_end_matches(['\r', '\n']).to_owned() }),
    }
}

fn send(body: Body, text: &str, out: &mut Vec<u8>) {
    let frame = ServerFrame { body, text: Some(text).filter(|text| !text.is_empty()) };
    text_frame(out, |out| {
        if let Err(error) = serde_json::to_writer(out, &frame) {
            tracing::error!(%error, "a frame cannot be written as JSON");
        }
    });
}

impl Dialect for Json {
    fn receive(&mut self, bytes: &[u8], inputs: &mut Inputs, out: &mut Vec<u8>) -> ControlFlow<()> {
        match parse(bytes) {
            Ok(frame) => inputs.extend(self.input_of(frame, out)),
            Err(problem) => send(Body::Control(Control::Error), &problem, out),
        }
        ControlFlow::Continue(())
    }

    fn show(&mut self, shown: &Shown, out: &mut Vec<u8>) {
        let profile = self.abilities().profile;
        let encode = || {
            let text = render::text(&shown.view, profile);
            let mut frame = Vec::with_capacity(256 + 2 * text.len());
            send(Body::View(&shown.view), text.trim_end_matches('\n'), &mut frame);
            frame
        };
        renderings::with(shown, Encoding::Json, profile, encode, |frame| {
            out.extend_from_slice(frame);
        });
    }

    fn prompt(&mut self, prompt: &Prompt, out: &mut Vec<u8>) {
        let text = if prompt.asks == Asks::Command { "" } else { &prompt.label };
        send(Body::Control(Control::Prompt(prompt)), text, out);
    }

    fn signal(&mut self, signal: &Signal, out: &mut Vec<u8>) {
        // The welcome goes out before any hello can have been read.
        if self.greeted || matches!(signal, Signal::Welcome { .. }) {
            send(Body::Signal(signal), "", out);
        }
    }

    fn farewell(&mut self, parting: Parting, out: &mut Vec<u8>) {
        send(
            Body::Control(Control::Farewell {
                reason: parting.farewell(),
                cause: parting,
                words: parting.words(),
            }),
            "",
            out,
        );
    }

    fn prefer(&mut self, preferences: &Preferences) {
        self.preferences = *preferences;
    }

    fn abilities(&self) -> Abilities {
        let profile = Profile {
            unicode: self.preferences.unicode.unwrap_or(true),
            reader: self.preferences.reader.unwrap_or(self.reader),
            ..Profile::PLAIN
        };
        let Self { panels, patches, greeted: tokens, .. } = *self;
        Abilities { transport: "websocket", profile, panels, patches, tokens }
    }
}
