//! A server process with a data folder of its own.

use std::ffi::{OsStr, OsString};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use super::{Client, PATIENCE, binary, eventually, gatehouse, poll, without_settings};

/// How to start a server. By default: the gatehouse, fixed dice, and no rate limits.
#[derive(Clone)]
pub struct Setup {
    folder: Arc<tempfile::TempDir>,
    binary: PathBuf,
    dungeon: OsString,
    arguments: Vec<OsString>,
    shell_prelude: Option<String>,
}

impl Setup {
    pub fn new() -> Self {
        Self {
            folder: Arc::new(tempfile::tempdir().unwrap()),
            binary: binary(),
            dungeon: gatehouse().into(),
            arguments: Vec::new(),
            shell_prelude: None,
        }
        .set("game.seed=1")
        .set("limits.rate_limits=false")
    }

    /// A scratch folder, which is also the server's working folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn data(&self) -> PathBuf {
        self.folder().join("data")
    }

    pub fn binary(mut self, path: &Path) -> Self {
        self.binary = std::path::absolute(path).unwrap();
        self
    }

    pub fn dungeon(mut self, id_or_path: impl AsRef<OsStr>) -> Self {
        self.dungeon = id_or_path.as_ref().into();
        self
    }

    /// `KEY=VALUE`. The last one for a key wins.
    pub fn set(self, setting: &str) -> Self {
        self.arg("--set").arg(setting)
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    /// Shell commands to run in the server's process first, such as `ulimit -n 64`.
    pub fn after_shell(mut self, commands: &str) -> Self {
        self.shell_prelude = Some(commands.into());
        self
    }

    fn command(&self) -> Command {
        let mut command = without_settings(match &self.shell_prelude {
            None => Command::new(&self.binary),
            Some(prelude) => {
                let mut shell = Command::new("sh");
                shell.arg("-c").arg(format!("{prelude}; exec \"$0\" \"$@\"")).arg(&self.binary);
                shell
            }
        });
        for listener in ["--telnet", "--web"] {
            if !self.arguments.iter().any(|argument| argument == listener) {
                command.args([listener, "127.0.0.1:0"]);
            }
        }
        command.arg("--data").arg(self.data()).arg("--dungeon").arg(&self.dungeon);
        command.args(&self.arguments).current_dir(self.folder());
        command
    }

    #[track_caller]
    pub fn start(self) -> Host {
        let mut process = Process::spawn(self.command());
        Host {
            telnet: process.address("telnet://"),
            web: process.address("http://"),
            setup: self,
            process,
        }
    }

    /// Expects the server to refuse to start, and returns what it said.
    #[track_caller]
    pub fn refusal(&self) -> String {
        let mut process = Process::spawn(self.command());
        let status = process.wait();
        let said = process.stderr.text();
        assert_eq!(status.code(), Some(1), "{said}");
        assert_eq!(process.stdout.text(), "");
        said
    }
}

pub struct Host {
    pub telnet: SocketAddr,
    pub web: SocketAddr,
    process: Process,
    /// What the next [`Host::restart`] uses.
    pub setup: Setup,
}

impl Host {
    #[track_caller]
    pub fn start() -> Self {
        Setup::new().start()
    }

    /// Each setting is `KEY=VALUE`.
    #[track_caller]
    pub fn with(settings: &[&str]) -> Self {
        settings.iter().fold(Setup::new(), |setup, setting| setup.set(setting)).start()
    }

    #[track_caller]
    pub fn host_code(&self) -> String {
        super::eventually("the host's code is printed", || {
            Some(self.printed().split_once("type: host ")?.1.split_once('\n')?.0.into())
        })
    }

    pub fn telnet(&self) -> Client {
        Client::telnet(self.telnet)
    }

    pub fn websocket(&self) -> Client {
        Client::websocket(self.web)
    }

    /// The address on the line of standard output that starts with `prefix`.
    #[track_caller]
    pub fn address(&mut self, prefix: &str) -> SocketAddr {
        self.process.address(prefix)
    }

    /// The whole HTTP response to a GET on the web port.
    pub fn get(&self, path: &str) -> String {
        http_get(self.web, path)
    }

    /// One figure, named without `runehold_`. It needs the setting `network.metrics=0`.
    #[track_caller]
    pub fn metric(&mut self, name: &str) -> f64 {
        let page = http_get(self.address("metrics: http://"), "/metrics");
        let prefix = format!("runehold_{name} ");
        let value = page.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok());
        value.unwrap_or_else(|| panic!("no {name} in:\n{page}"))
    }

    pub fn pid(&self) -> u32 {
        self.process.child.id()
    }

    /// Standard output so far.
    pub fn printed(&self) -> String {
        self.process.stdout.text()
    }

    /// Standard error so far.
    pub fn log(&self) -> String {
        self.process.stderr.text()
    }

    #[track_caller]
    pub fn expect_log(&self, wanted: &str) {
        eventually(&format!("the log has {wanted:?}"), || {
            self.log().contains(wanted).then_some(())
        });
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Sends a signal by name: `TERM`, `INT`, `HUP`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait()
    }

    /// Kills the server if it still runs, and starts it on the same data and new ports.
    #[track_caller]
    pub fn restart(&mut self) {
        self.kill();
        *self = self.setup.clone().start();
    }
}

pub fn http_get(address: SocketAddr, path: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    socket.write_all(request.as_bytes()).unwrap();
    let mut response = Vec::new();
    socket.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into()
}

struct Process {
    child: Child,
    stdout: Capture,
    stderr: Capture,
}

impl Process {
    fn spawn(mut command: Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = Capture::of(child.stdout.take().unwrap());
        let stderr = Capture::of(child.stderr.take().unwrap());
        Self { child, stdout, stderr }
    }

    #[track_caller]
    fn address(&mut self, prefix: &str) -> SocketAddr {
        let found = poll(|| {
            let printed = self.stdout.text();
            let mut whole_lines = printed.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            let rest = whole_lines.find_map(|line| line.strip_prefix(prefix));
            let address = rest.and_then(|rest| rest.split(['/', ' ', '\n']).next()?.parse().ok());
            let has_exited = self.child.try_wait().unwrap().is_some();
            (address.is_some() || has_exited).then_some(address)
        });
        found.flatten().unwrap_or_else(|| panic!("the server never printed {prefix:?}"))
    }

    #[track_caller]
    fn wait(&mut self) -> ExitStatus {
        let status = eventually("the server exits", || self.child.try_wait().unwrap());
        self.stdout.finish();
        self.stderr.finish();
        status
    }

    fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.stderr.finish();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let log = self.stderr.text();
        if std::thread::panicking() {
            let lines: Vec<_> = log.lines().collect();
            eprintln!(
                "the server's log ends:\n{}",
                lines[lines.len().saturating_sub(30)..].join("\n")
            );
        } else {
            assert!(!log.contains("panicked"), "the server panicked:\n{log}");
        }
    }
}

/// Everything that has come down a pipe.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Capture {
    fn of(mut pipe: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let sink = bytes.clone();
        let reader = std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                sink.lock().unwrap().extend_from_slice(&chunk[..count]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into()
    }

    /// Waits for the end of the pipe.
    fn finish(&mut self) {
        if let Some(reader) = self.reader.take() {
            let _ = reader.join();
        }
    }
}
