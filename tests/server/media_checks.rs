//! What `check` says of a pack's pictures and sounds.

use std::fs;

use serde_json::json;

use crate::common::assert_has;
use crate::museum::{self, check, svg};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

/// Checks a museum whose foyer has `written` in `field`, and that has this file too.
fn with(field: &str, written: &str, (name, bytes): (&str, &[u8])) -> (bool, String) {
    let (folder, mut pack) = (tempfile::tempdir().unwrap(), museum::pack("museum"));
    pack["rooms"][0][field]["file"] = written.into();
    let pack = museum::write(&folder.path().join("museum"), &pack);
    fs::write(pack.join(name), bytes).unwrap();
    check(&pack)
}

#[track_caller]
fn assert_refused((passed, said): (bool, String), wanted: &str) {
    assert!(!passed, "{said}");
    assert_has(&said, wanted);
    assert_has(&said, ": 1 error,");
}

#[test]
fn each_type_is_taken_however_its_path_is_written() {
    for (field, written, name, bytes) in [
        ("image", r".\media\a.png", "media/a.png", PNG),
        ("image", "./media//../A.JPEG", "A.JPEG", b"\xFF\xD8\xFF\xE0"),
        ("image", "vår bild.gif", "va\u{30a}r bild.gif", b"GIF89a"),
        ("image", "a.webp", "a.webp", b"RIFF\0\0\0\0WEBPVP8 "),
        ("sound", "a.mp3", "a.mp3", b"ID3\x04\0"),
        ("sound", "a.mp3", "a.mp3", b"\xFF\xE3\x18\xC4"),
        ("sound", "a.ogg", "a.ogg", b"OggS\0\x02"),
        ("sound", "a.m4a", "a.m4a", b"\0\0\0\x20ftypM4A \0\0"),
        ("sound", "a.m4a", "a.m4a", b"\0\0\0\x18ftypmp42\0\0"),
    ] {
        let (passed, said) = with(field, written, (name, bytes));
        assert!(passed, "{written}: {said}");
    }
}

#[test]
fn a_bad_path_is_refused_with_its_cause() {
    for (written, wanted) in [
        ("lost.png", "image.file: the file \"lost.png\" is missing; add it"),
        (r"media\Foyer.SVG", "did you mean \"media/foyer.svg\"?"),
        ("../outside.png", "is outside the pack; put the file in"),
        (r"media\..\..\outside.png", "is outside the pack"),
        ("/pictures/a.png", "is an absolute path"),
        (r"C:\Users\ann\a.png", "is an absolute path"),
        ("https://example.org/a.png", "is a URL"),
        ("a.bmp", "not a supported type of picture; save it as .svg, .png"),
        ("media/hum.wav", "is a sound, not a picture; move it to `sound`"),
        (" ", "names no file"),
    ] {
        assert_refused(with("image", written, ("../outside.png", PNG)), wanted);
    }
    assert_refused(with("sound", "a.png", ("a.png", PNG)), "move it to `image`");
}

#[test]
fn a_file_must_be_what_it_is_called_and_not_too_large() {
    for (name, bytes, wanted) in [
        ("a.jpg", PNG, "holds PNG, not JPEG; rename it to end in .png"),
        ("a.svg", PNG, "holds PNG, not SVG"),
        ("a.png", b"<html></html>", "does not hold PNG"),
        ("a.png", b"", "is empty"),
        ("a.svg", b"<svg><g></svg>", "is not valid SVG"),
        ("a.svg", b"<svg/>", "begin it <svg xmlns="),
        ("a.png", &vec![0; (10 << 20) + 1], "the limit is 10 MiB"),
        ("a.svg", &vec![b' '; (2 << 20) + 1], "the limit is 2 MiB"),
    ] {
        assert_refused(with("image", name, (name, bytes)), wanted);
    }
}

#[test]
fn an_svg_has_no_script_and_reaches_nothing_outside() {
    let declaring = |prolog: &str| format!("{prolog}{}", svg(""));
    let many = |each: fn(u32) -> String| (0..2000).map(each).collect::<String>();
    for (text, wanted) in [
        (svg("\n<script>1</script>"), "has, on line 2, a script"),
        (svg("<s:script xmlns:s='http://www.w3.org/2000/svg'/>"), "a script"),
        (svg("<g onClick='1'/>"), "the event handler `onclick`"),
        (svg("<foreignObject/>"), "<foreignObject>"),
        (svg("<iframe xmlns='http://www.w3.org/1999/xhtml'/>"), "the HTML element <iframe>"),
        (svg("<image href='photo.png'/>"), "external reference to \"photo.png\""),
        (svg("<a xmlns:x='http://www.w3.org/1999/xlink' x:href='&#106;avascript:1'/>"), "external"),
        (svg("<use href='data:image/svg+xml,a'/>"), "external reference"),
        (svg("<a><set attributeName='href' to='b.svg'/></a>"), "an animation of a link"),
        (svg(r"<g style='fill: u\72l(b.svg#c)'/>"), "external reference to \"b.svg#c\""),
        (svg("<style>g { fill: URL( 'b.svg' ) }</style>"), "external reference"),
        (svg("<style><![CDATA[@import 'b.css';]]></style>"), "@import"),
        (svg(&format!("<style>{}</style>", "(".repeat(100_000))), "nested too deeply"),
        (svg(&format!("<g {}/>", many(|nth| format!("a{nth}='' ")))), "too many attributes"),
        (svg(&many(|nth| format!("<g xmlns:a{nth}='b'/>"))), "too many attributes or namespaces"),
        (declaring("<?xml-stylesheet href='b.css'?>"), "external style sheet"),
        (declaring("<!DOCTYPE svg [<!ENTITY a 'b'>]>"), "declares entities"),
    ] {
        assert_refused(with("image", "a.svg", ("a.svg", text.as_bytes())), wanted);
    }
}

#[test]
fn an_svg_may_be_as_editors_save_it() {
    let inside = "<style>.a { fill: url(#b); font-family: 'Url Sans' }</style><use href='#b'/>\
        <e:effect xmlns:e='http://www.inkscape.org/namespaces/inkscape' only_selected='false'/>\
        <image href='data:image/png;base64,iVBORw0KGgo='/><text transform='rotate(9)'>script</text>";
    let prolog = "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\">";
    let deep = "<g>".repeat(100_000) + &"</g>".repeat(100_000);
    for text in [format!("{prolog}{}", svg(inside)), svg(&deep)] {
        let (passed, said) = with("image", "a.svg", ("a.svg", text.as_bytes()));
        assert!(passed, "{said}");
    }
}

#[test]
fn everything_that_takes_media_is_checked_and_needs_its_alt() {
    let (folder, mut pack) = (tempfile::tempdir().unwrap(), museum::pack("museum"));
    pack["dungeon"]["endings"] = json!([{"text": "Out."}]);
    pack["objects"] = json!([{"id": "bust", "name": "Bust"}]);
    pack["riddles"] = json!([{"id": "why", "question": "Why?", "acceptedAnswers": ["art"]}]);
    pack["riddleNpcs"] = json!([{"id": "guide", "name": "Guide", "riddleId": "why"}]);
    pack["interactions"] = json!([{"id": "hush", "on": {"enter": "gallery"}, "text": "Hush."}]);
    for list in
        ["dungeon/endings", "rooms", "objects", "items", "puzzles", "riddleNpcs", "interactions"]
    {
        pack.pointer_mut(&format!("/{list}/0")).unwrap()["sound"] =
            json!({"file": "a.wav", "alt": " "});
    }
    let (_, said) = check(&museum::write(folder.path(), &pack));
    for wanted in
        ["sound.alt: this is empty; say what", "sound.file: the file \"a.wav\" is missing"]
    {
        assert_eq!(said.matches(wanted).count(), 7, "{said}");
    }
}

#[test]
fn all_media_together_has_a_limit_that_is_told_once() {
    let (folder, mut pack) = (tempfile::tempdir().unwrap(), museum::pack("museum"));
    let ending =
        |nth| json!({"text": "Out.", "image": {"file": format!("{nth}.png"), "alt": "A door."}});
    pack["dungeon"]["endings"] = (0..50).map(ending).collect();
    for file in (0..50).map(|nth| folder.path().join(format!("{nth}.png"))) {
        fs::write(&file, PNG).unwrap();
        fs::File::options().write(true).open(file).unwrap().set_len(10 << 20).unwrap();
    }
    assert_refused(check(&museum::write(folder.path(), &pack)), "they may total 64 MiB");
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out_of_the_pack() {
    let folder = tempfile::tempdir().unwrap();
    let pack = museum::write(&folder.path().join("museum"), &museum::pack("museum"));
    let (inside, outside) = (pack.join("media/foyer.svg"), folder.path().join("foyer.svg"));
    fs::rename(&inside, &outside).unwrap();
    std::os::unix::fs::symlink(outside, inside).unwrap();
    assert_refused(check(&pack), "a link that leads outside the pack");
}

#[test]
fn a_pack_of_one_file_finds_its_media_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    museum::write(folder.path(), &museum::pack("museum"));
    assert!(check(&folder.path().join("dungeon.json")).0);
    assert_has(
        &crate::support::run_in(folder.path(), &["check", "dungeon.json"]).unwrap(),
        "sound",
    );
}
