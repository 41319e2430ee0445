//! A connection on a pipe of a chosen size.

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::byte_stream::ByteStream;
use super::connection::Connection;
use super::json::Json;
use super::telnet::{Telnet, rig};
use super::websocket::{Framing, WebSocket};
use crate::game::Shown;
use crate::game::view::Note;
use crate::server::link::{Input, Link};
use crate::server::parting::Parting;

fn telnet(pipe_bytes: usize) -> (Box<dyn Link>, DuplexStream) {
    let (ours, theirs) = duplex(pipe_bytes);
    (Connection::new(Box::new(ByteStream(ours)), Box::new(Telnet::new(rig::service(0)))), theirs)
}

async fn browser(pipe_bytes: usize) -> (Box<dyn Link>, WebSocketStream<DuplexStream>) {
    let (ours, theirs) = duplex(pipe_bytes);
    let carrier = WebSocket::new(ours, Vec::new(), Framing::Messages, 100).await;
    let link = Connection::new(Box::new(carrier), Box::new(Json::new(100)));
    (link, WebSocketStream::from_raw_socket(theirs, Role::Client, None).await)
}

#[tokio::test]
async fn a_flush_that_is_cancelled_loses_and_repeats_nothing() {
    let (mut link, mut peer) = telnet(3);
    let mut received = Vec::new();
    for text in ["One.", "Two."] {
        link.show(&Shown::new(Note::plain(text)));
        assert!(link.flush().now_or_never().is_none());
        received.push(peer.read_u8().await.unwrap());
    }
    let (_, read) = tokio::join!(link.close(Parting::Quit), peer.read_to_end(&mut received));
    assert!(read.is_ok());
    assert_eq!(received, b"One.\r\nTwo.\r\n");
}

#[tokio::test]
async fn a_peer_that_asks_and_never_reads_stops_being_heard() {
    let (mut link, mut peer) = telnet(4096);
    let requests = [255, 253, 6].repeat(1000);
    let mut accepted = 0;
    for _ in 0..1000 {
        accepted += peer.write(&requests).now_or_never().map_or(0, Result::unwrap);
        assert!(link.read().now_or_never().is_none());
        tokio::task::yield_now().await;
    }
    assert!((60_000..100_000).contains(&accepted), "{accepted}");
    let closing = tokio::time::timeout(Duration::from_secs(60), link.close(Parting::Gone));
    assert!(closing.await.is_ok());
}

#[tokio::test]
async fn a_peer_that_has_finished_sending_still_gets_its_replies() {
    let (mut link, mut peer) = telnet(64);
    peer.write_all(b"look\n").await.unwrap();
    peer.shutdown().await.unwrap();
    assert_eq!([link.read().await, link.read().await], [Some(Input::Line("look".into())), None]);
    link.show(&Shown::new(Note::plain("A room.")));
    link.close(Parting::Gone).await;
    let mut received = String::new();
    peer.read_to_string(&mut received).await.unwrap();
    assert_eq!(received, "A room.\r\n");
}

#[tokio::test]
async fn a_pong_never_lands_inside_a_half_written_frame() {
    let (mut link, mut peer) = browser(64).await;
    link.show(&Shown::new(Note::plain("long ".repeat(100))));
    assert!(link.flush().now_or_never().is_none());
    peer.send(Message::Ping("here?".into())).await.unwrap();
    tokio::select! {
        input = link.read() => panic!("{input:?}"),
        frames = async { [peer.next().await, peer.next().await] } => {
            let [note, pong] = frames.map(|frame| frame.unwrap().unwrap());
            assert!(note.to_text().unwrap().ends_with("long\"}"), "{note}");
            assert_eq!(pong, Message::Pong("here?".into()));
        }
    }
}

#[tokio::test]
async fn each_frame_is_one_input() {
    let (mut link, mut peer) = browser(1 << 20).await;
    let line = |text: &str| Some(Input::Line(text.into()));
    for (frame, input) in [
        (r#"{"type":"command","text":"say a\nquit","id":7}"#, line("say a\nquit")),
        ("look\r\n", line("look")),
        ("{not json", line("{not json")),
        ("[1]", line("[1]")),
        (r#"{"type":"hello","panels":true}"#, Some(Input::Changed)),
        (
            r#"{"type":"resume","token":"t"}"#,
            Some(Input::Resume { token: "t".into(), heard: None }),
        ),
        (&"x".repeat(101), Some(Input::TooLong)),
        (&"x".repeat(200_000), Some(Input::TooLong)),
    ] {
        peer.send(Message::text(frame)).await.unwrap();
        assert_eq!(link.read().await, input);
    }
    assert_eq!(link.read().await, None);
    link.close(Parting::Gone).await;
    let [farewell, close] =
        [peer.next().await, peer.next().await].map(|frame| frame.unwrap().unwrap());
    assert_eq!(
        farewell,
        Message::text(r#"{"type":"farewell","reason":"lost","cause":"gone","words":""}"#)
    );
    assert!(matches!(close, Message::Close(Some(close)) if u16::from(close.code) == 1009));
}

#[tokio::test]
async fn the_answers_to_one_long_telnet_message_do_not_pile_up() {
    let (ours, theirs) = duplex(4096);
    let carrier = WebSocket::new(ours, Vec::new(), Framing::Stream, 100).await;
    let mut link: Box<dyn Link> =
        Connection::new(Box::new(carrier), Box::new(Telnet::new(rig::service(0))));
    let mut peer = WebSocketStream::from_raw_socket(theirs, Role::Client, None).await;
    let are_you_there = [255, 246].repeat(60_000);
    tokio::select! {
        input = link.read() => panic!("{input:?}"),
        sent = peer.send(Message::binary(are_you_there)) => sent.unwrap(),
    }
    tokio::task::yield_now().await;
    assert!(link.read().now_or_never().is_none());
    assert!((60_000..100_000).contains(&link.buffered()), "{}", link.buffered());
}

#[tokio::test]
async fn each_fault_in_a_frame_closes_with_its_own_code() {
    for (frames, code) in [
        (&b"\x81\x82\0\0\0\0\xc3\x28"[..], 1007),
        (b"\x01\x81\0\0\0\0a\x80\x81\0\0\0\0\xc3", 1007),
        (b"\x88\x83\0\0\0\0\x03\xe8\xff", 1007),
        (b"\x81\x01a", 1002),
        (b"\x83\x80\0\0\0\0", 1002),
    ] {
        let (mut link, mut peer) = browser(4096).await;
        peer.get_mut().write_all(frames).await.unwrap();
        assert_eq!(link.read().await, None);
        link.close(Parting::Gone).await;
        let Some(Ok(Message::Close(Some(close)))) = peer.skip(1).next().await else { panic!() };
        assert_eq!(u16::from(close.code), code, "{frames:02x?}");
    }
}
