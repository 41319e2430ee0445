use super::*;

fn load(file: &[u8], variables: &[(&str, &str)], set: &[&str]) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("host.toml");
    std::fs::write(&path, file).unwrap();
    let flags = Flags {
        location: Location { config: Some(path), data: None },
        set: set.iter().map(|pair| pair.to_string()).collect(),
        ..Flags::default()
    };
    let variables = variables.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    flags.settings_with(variables.collect()).map(|(settings, _)| settings)
}

fn set(pairs: &[&str]) -> Settings {
    load(b"", &[], pairs).unwrap()
}

#[test]
fn the_example_file_has_every_setting_with_a_comment_and_its_default() {
    let example = crate::cli::EXAMPLE_SETTINGS;
    assert_eq!(load(example.as_bytes(), &[], &[]), Ok(Settings::default()));

    let is_setting = |line: &str| line.starts_with('#') && !line.starts_with("# ") && line != "#";
    let lines: Vec<_> = example.lines().collect();
    for pair in lines.windows(2).filter(|pair| is_setting(pair[1])) {
        assert!(pair[0].starts_with("# "), "{} has no comment", pair[1]);
    }
    let switched_on = lines.iter().map(|line| if is_setting(line) { &line[1..] } else { line });
    let switched_on = switched_on.collect::<Vec<_>>().join("\n");
    assert_eq!(load(switched_on.as_bytes(), &[], &[]), Ok(Settings::default()));

    let written = file::parse("example", switched_on.as_bytes()).unwrap();
    let mut written: Vec<_> = written.into_iter().map(|assignment| assignment.key).collect();
    let mut known = assign::keys();
    written.sort();
    known.sort();
    assert_eq!(written, known);
}

#[test]
fn each_source_outranks_the_one_before() {
    let file = b"[game]\nname = 'file'\nturn_seconds = 1\nroll_seconds = 1";
    let variables = [("RUNEHOLD_GAME_TURN_SECONDS", "2"), ("RUNEHOLD_GAME__ROLL_SECONDS", "2")];
    let game = load(file, &variables, &["game.roll_seconds=3"]).unwrap().game;
    assert_eq!((game.name.as_str(), game.turn_seconds, game.roll_seconds), ("file", 2.0, 3.0));
}

#[test]
fn files_load_as_editors_save_them() {
    let text = "[game]\r\nname = \"Jötunheim\"\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let files: [Vec<u8>; 6] = [
        text.into(),
        text.replace("\r\n", "\r").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ];
    for file in files {
        assert_eq!(load(&file, &[], &[]).unwrap().game.name, "Jötunheim");
    }
}

#[test]
fn values_take_the_kind_of_their_setting() {
    let settings = set(&[
        "access.password=1234",
        "access.guests=No",
        "game.seed=18446744073709551615",
        "game.name = \"Two Words\"",
        "limits.max-connections=1_000",
        "network.trusted_proxies=127.0.0.1, 10.0.0.0/8",
        "game.packs=[\"a\", \"b\"]",
        "log.format=JSON",
    ]);
    assert_eq!(settings.access.password.as_deref(), Some("1234"));
    assert!(!settings.access.guests);
    assert_eq!(settings.game.seed, Some(u64::MAX));
    assert_eq!(settings.game.name, "Two Words");
    assert_eq!(settings.limits.server.max_connections, 1000);
    assert_eq!(settings.network.trusted_proxies[0].0.to_string(), "127.0.0.1/32");
    assert_eq!(settings.game.packs, ["a", "b"]);
    assert_eq!(settings.log.format, LogFormat::Json);
    assert_eq!(set(&["game.seed=1", "game.seed="]).game.seed, None);
}

#[test]
fn public_moves_only_the_player_ports_that_name_no_interface() {
    let addresses = |pairs: &[&str]| {
        let net = set(pairs).for_net().unwrap();
        format!("{:?} {:?} {:?}", net.telnet, net.web, net.metrics)
    };
    assert_eq!(addresses(&[]), "Loopback(4000) Loopback(4080) None");
    assert_eq!(
        addresses(&["network.public=true", "network.web=localhost:80", "network.metrics=:9000"]),
        "Everywhere(4000) Loopback(80) Some(Loopback(9000))"
    );
}

#[test]
fn a_fault_in_the_file_names_its_line_and_the_fix() {
    for (file, message) in [
        (
            "[game]\nturn_secnds = 3",
            "line 2: there is no setting game.turn_secnds; did you mean game.turn_seconds?",
        ),
        ("turn_seconds = 3", "did you mean game.turn_seconds?"),
        ("[limit]\nmax_conections = 3", "did you mean limits.max_connections?"),
        ("[game]\n\nturn_seconds = '6s'", "line 3: game.turn_seconds: \"6s\" is not a number"),
        ("[game]\nturn_seconds = nan", "\"nan\" is not a number"),
        ("[game]\nturn_seconds = 0", "line 2: game.turn_seconds is 0; it must be from"),
        ("[game]\nname = ['a']", "game.name: it takes one value"),
        ("[game]\nseed = -1", "game.seed: it must be a whole number"),
        ("expiry.guest_days = 5000000000", "from 0 to 4294967295"),
        ("network.web = 70000", "network.web: \"70000\" is not an address"),
        ("log.level = 'loud'", "use one of off, error"),
        ("\ndata = \"C:\\games\"", "line 2: this is not valid TOML"),
        ("data = “here”", "straight quotes"),
        ("data =\u{a0}'a'", "no-break space"),
        ("game.name = ''", "game.name is empty"),
        ("data = 'a'\ndata = 'b'", "each setting once"),
    ] {
        let error = load(file.as_bytes(), &[], &[]).unwrap_err();
        assert!(error.contains("host.toml") && error.contains(message), "{file}: {error}");
    }
}

#[test]
fn every_fault_is_reported_with_its_source() {
    let error = load(b"colour = 1", &[("RUNEHOLD_PUBLIC", "maybe")], &["limits.rate_limit=0"]);
    let error = error.unwrap_err();
    let lines: Vec<_> = error.lines().collect();
    assert!(lines[0].contains("line 1: there is no setting colour"), "{error}");
    assert!(lines[1].contains("RUNEHOLD_PUBLIC: network.public: \"maybe\""), "{error}");
    assert!(lines[2].contains("--set") && lines[2].ends_with("limits.rate_limits?"), "{error}");
}

#[test]
fn a_mistyped_variable_is_an_error_and_a_foreign_one_is_not() {
    for slip in ["RUNEHOLD_ACCESS_PASWORD", "RUNEHOLD_PASSWORD"] {
        let error = load(b"", &[(slip, "secret")], &[]).unwrap_err();
        assert!(error.ends_with("did you mean RUNEHOLD_ACCESS_PASSWORD?"), "{error}");
    }
    assert_eq!(load(b"", &[("RUNEHOLD_SERVICE_HOST", "x")], &[]), Ok(Settings::default()));
}

#[test]
fn settings_that_belong_together_are_checked_together() {
    let error = set(&["tls.address=4443", "tls.key=key.pem"]).for_net().unwrap_err();
    assert!(error.starts_with("tls.certificate is not set"), "{error}");
    let error = set(&["network.proxy_protocol=true"]).for_net().unwrap_err();
    assert!(error.contains("trusted_proxies is empty"), "{error}");
}
