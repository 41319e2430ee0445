//! The floor: a server with no game in it, the least that reading and writing these sockets costs.
//!
//! One epoll thread. The first line is a name, `say X` is broadcast, and anything else gets a fixed
//! room. Output goes once per epoll batch, so writes coalesce under load.

use std::io::{ErrorKind, Read, Result, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

const ROOM: &[u8] = b"The Floor\r\nA bare stone room. Nothing here costs more than a read and a \
    write, and no game could answer you any sooner than this one does.\r\nExits: none\r\n";
const LISTENER: Token = Token(usize::MAX);
const LIFETIME: Duration = Duration::from_secs(900);

struct Connection {
    socket: TcpStream,
    name: Option<String>,
    input: Vec<u8>,
    output: Vec<u8>,
}

#[derive(Default)]
struct Floor {
    connections: Vec<Option<Connection>>,
    with_output: Vec<usize>,
}

pub fn serve(port: u16) -> Result<()> {
    let mut listener = TcpListener::bind(SocketAddr::from(([127, 0, 0, 1], port)))?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    let (mut floor, began) = (Floor::default(), Instant::now());
    while began.elapsed() < LIFETIME {
        let _ = poll.poll(&mut events, Some(Duration::from_secs(1)));
        for event in &events {
            match event.token() {
                LISTENER => floor.accept(&listener, &poll)?,
                Token(index) if event.is_read_closed() => floor.connections[index] = None,
                Token(index) => floor.answer(index),
            }
        }
        floor.flush();
    }
    Ok(())
}

impl Floor {
    fn accept(&mut self, listener: &TcpListener, poll: &Poll) -> Result<()> {
        while let Ok((mut socket, _)) = listener.accept() {
            let index = self.connections.len();
            socket.set_nodelay(true)?;
            let interest = Interest::READABLE | Interest::WRITABLE;
            poll.registry().register(&mut socket, Token(index), interest)?;
            let connection = Connection { socket, name: None, input: vec![], output: vec![] };
            self.connections.push(Some(connection));
            self.queue(index, b"Name? ");
        }
        Ok(())
    }

    fn answer(&mut self, index: usize) {
        let Some(connection) = &mut self.connections[index] else { return };
        if !connection.output.is_empty() {
            self.with_output.push(index);
        }
        let mut chunk = [0; 4096];
        while let Ok(count) = connection.socket.read(&mut chunk) {
            connection.input.extend_from_slice(&chunk[..count]);
            if count < chunk.len() {
                break;
            }
        }
        while let Some(connection) = &mut self.connections[index]
            && let Some(end) = memchr::memchr(b'\n', &connection.input)
        {
            let line = String::from_utf8_lossy(&connection.input[..end]).trim().to_owned();
            connection.input.drain(..=end);
            if let (Some(name), Some(said)) = (&connection.name, line.strip_prefix("say ")) {
                let text = format!("{name} says, \"{said}\"\r\n");
                (0..self.connections.len()).for_each(|to| self.queue(to, text.as_bytes()));
            } else {
                connection.name.get_or_insert(line);
                self.queue(index, ROOM);
            }
        }
    }

    fn queue(&mut self, index: usize, bytes: &[u8]) {
        if let Some(connection) = &mut self.connections[index] {
            if connection.output.is_empty() {
                self.with_output.push(index);
            }
            connection.output.extend_from_slice(bytes);
        }
    }

    fn flush(&mut self) {
        for index in self.with_output.drain(..) {
            let slot = &mut self.connections[index];
            let Some(connection) = slot.as_mut().filter(|c| !c.output.is_empty()) else { continue };
            match connection.socket.write(&connection.output) {
                Ok(count) => drop(connection.output.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => *slot = None,
            }
        }
    }
}
