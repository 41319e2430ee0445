"""Fills fuzz/corpus with starting points and dictionaries. Run it from the top of the project."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

CORPUS = Path("fuzz/corpus")
# In the order of src/fuzzing/commands.rs.
WORKSHOP, FAIRGROUND = "web/tests/packs/workshop.json", "tests/packs/fairground.json"
WITH_PANELS_AND_A_RESTART = 0xC0

# A line that begins with a tab is the second player's.
WORKSHOP_PLAYS = [
    "look\nexamine 1\nhint\nsolve\nreset\njournal\nmap\nscore\nsearch\nrest\n\nwait",
    "\ttake oil\nlook\n\tgive 1 oil to Ada\ndrop all\ninventory\nsay hi\n\tassist Ada\nnorth",
    "activate dawn\ninput 12-34\npattern a1 b2\ntalk\nanswer 7\nadjust a +2\n\nraise wits",
    "match a = b, c = d\narrange a, b, c\ntap a1 b2\ntwist 2 -3\nswap a1 b2\ninteract\nforce\n1",
    "trial 1 easy\n\ttrial join Ada\ntap a1\nladder\nundo\nhint\ntrial leave",
    "take all; n then look and then s\nrun 2n3e\nagain",
]
FAIRGROUND_PLAYS = [
    "ask barker about token\nlift barrel; give token to barker\nn then use mallet on gong\n\n",
    "solve\n\tcrew Ada\nbegin\n\tstation\nsteer north\n\tsteer wait\n\tcrew leave\nbegin afresh",
    "solve;begin\nunpin 3\nprobe 245\ndeclare 245\nadjust a +2\nvent",
    "\tfollow Ada\nnote try 742\ninput 742 on padlock\nshow padlock to party\nerase 1",
    "trial lamps\nlamp a1\nmark b1\nrow 1\nundo\ntrial manual\nbegin",
]
SVG_INSIDES = [
    '<defs><g id="a"><circle r="4" fill="url(#b)"/></g></defs><use x:href="#a"/>',
    "<style>@media print { g { fill: url('#a') } } /* c */</style><text>a &amp; b</text>",
    '<image href="data:image/png;base64,AAAA"/><set attributeName="x" to="1"/>',
    '<a href="javascript:a()" onclick="a()"><script><![CDATA[a()]]></script></a>',
    '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>',
]
SVG_WORDS = """<script> </script> <style> </style> <foreignObject/> <use <set <a /> <![CDATA[ ]]> <!-- -->
    href=" x:href=" onload=" style=" attributeName=" xmlns=" xmlns:x=" javascript: data:image/png
    data:image/svg+xml url( @import &#9; &#x6a; <!DOCTYPE <!ENTITY <?xml-stylesheet ?>
    http://www.w3.org/2000/svg http://www.w3.org/1999/xhtml""".split()
ZIP_WORDS = "../ ./ \\ / C: __MACOSX/ .json .svg .wav media/ PK\x01\x02 PK\x03\x04 PK\x06\x06".split()


def seed(target: str, name: str, data: bytes) -> None:
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    (CORPUS / target / name).write_bytes(data)


def dictionary(target: str, words: Iterable[str]) -> None:
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(set(words)))
    (CORPUS / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in escaped))


def text(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def read(path: str) -> Any:
    return json.loads(text(path))


def compact(pack: Any) -> bytes:
    return json.dumps(pack, separators=(",", ":")).encode()


def two_rooms(first: dict[str, Any], **sections: Any) -> bytes:
    rooms = [
        {"id": "a", "name": "A", "description": "A.", "exits": {"north": "b"}, **first},
        {"id": "b", "name": "B", "description": "B."},
    ]
    dungeon = {"id": "d", "name": "D", "description": "D.", "start": "a", "goal": "b"}
    return compact({"dungeon": dungeon, "rooms": rooms, **sections})


def pack_words() -> list[str]:
    return re.findall(r'"[A-Za-z]{2,24}"', text("schemas/pack.schema.json"))


def seed_telnet() -> None:
    for client, record in read("tests/cases/telnet-clients.json")["clients"].items():
        for name, steps in record["scenarios"].items():
            sent = bytes.fromhex("".join(step["client_hex"] for step in steps))
            seed("telnet", f"{client}-{name}", b"\x20" + sent)


def seed_commands() -> None:
    packs = [(WORKSHOP, WORKSHOP_PLAYS), (FAIRGROUND, FAIRGROUND_PLAYS)]
    starts = [plays for path, plays in packs for _ in read(path)["rooms"]]
    for start, plays in enumerate(starts):
        for index, play in enumerate(plays):
            costly = WITH_PANELS_AND_A_RESTART if index == 1 else 0
            seed("commands", f"{start}-{index}", bytes([start | costly]) + play.encode())
    verbs = re.findall(r"`([a-z]+)[ `]", text("docs/commands.md"))
    names = re.findall(r'"(?:id|name)": "([^"]+)"', text(WORKSHOP) + text(FAIRGROUND))
    links = ["; ", " then ", " and ", " on ", " to ", " with ", " all", " it", "Ada", "Bo", "\n\t"]
    dictionary("commands", [f"\n{verb} " for verb in verbs] + [f" {name}" for name in names] + links)


def seed_pack() -> None:
    for path in (WORKSHOP, FAIRGROUND):
        seed("pack", Path(path).stem, compact(read(path)))
        for puzzle in read(path)["puzzles"]:
            room = {"puzzles": [puzzle["id"]], "exits": {"north": {"to": "b", "gate": puzzle["id"]}}}
            seed("pack", f"{Path(path).stem}-{puzzle['id']}", two_rooms(room, puzzles=[puzzle]))
    seed("pack", "escape", text("content/starter-escape.json").encode())
    dictionary("pack", pack_words())


def zipped(entries: dict[str, bytes], compression: int) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return out.getvalue()


def seed_zip() -> None:
    media = {"image": {"file": "media/a.svg", "alt": "A."}, "sound": {"file": "a.wav", "alt": "A."}}
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
    flat = {"pack.json": two_rooms(media), "media/a.svg": svg, "a.wav": b"RIFF\0\0\0\0WAVEfmt "}
    nested = {f"top/{name}": content for name, content in flat.items()}
    nested |= {"top/more/items.json": b'{"items":[]}', "__MACOSX/._pack.json": b"\0"}
    for name, entries in {"flat": flat, "nested": nested}.items():
        seed("zip", f"{name}-stored", b"\0" + zipped(entries, zipfile.ZIP_STORED))
        seed("zip", f"{name}-deflated", b"\0" + zipped(entries, zipfile.ZIP_DEFLATED))
        listed = (path.encode() + b"\n" + content for path, content in entries.items())
        seed("zip", f"{name}-entries", b"\1" + b"\xff".join(listed))
    # Just past the limit for an SVG, so that a changed size in its header is all that it takes.
    swollen = flat | {"media/a.svg": svg + b" " * (2 << 20)}
    seed("zip", "swollen", b"\0" + zipped(swollen, zipfile.ZIP_DEFLATED))
    dictionary("zip", ZIP_WORDS)


def seed_media() -> None:
    svg, kinds, as_it_is = 0, 9, 0x80
    for index, inside in enumerate(SVG_INSIDES):
        seed("media", f"inside-{index}", bytes([svg]) + inside.encode())
    for path in sorted(Path("content/unclaimed/media").glob("ticket-*.svg")):
        seed("media", path.name, bytes([svg | as_it_is]) + path.read_bytes())
    for kind in range(1, kinds):
        seed("media", f"kind-{kind}", bytes([kind]) + bytes(16))
        seed("media", f"misnamed-{kind}", bytes([kind | as_it_is]) + b"RIFF\0\0\0\0WAVEfmt ")
    dictionary("media", SVG_WORDS)


seed_telnet()
seed_commands()
seed_pack()
seed_zip()
seed_media()
