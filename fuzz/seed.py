"""Fills fuzz/corpus with starting points. Run it from the top of the project."""

import json
from pathlib import Path

PLAYS = [
    "look\nexamine 1\nhint\nsolve\nreset\njournal\nmap\nscore\nsearch\nrest\n\nwait",
    "take oil\ngive 1 oil to Ada\ndrop all\ninventory\nsay hi\nemote nods\nassist Ada\nnorth",
    "activate dawn\ninput 12-34\npattern a1 b2\ntalk\nanswer 7\nadjust a +2\n\nraise wits",
    "match a = b, c = d\narrange a, b, c\ntap a1 b2\ntwist 2 -3\nswap a1 b2\ninteract\nforce\n1",
    "trial 1 easy\ntrial join Ada\ntap a1\nladder\nundo\nhint\ntrial leave",
]


def seed(target, name, data):
    folder = Path("fuzz/corpus", target)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def read(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


for client, record in read("tests/cases/telnet-clients.json")["clients"].items():
    for name, steps in record["scenarios"].items():
        sent = bytes.fromhex("".join(step["client_hex"] for step in steps))
        seed("telnet", f"{client}-{name}", b"\x20" + sent)

workshop = read("web/tests/packs/workshop.json")
for room in range(len(workshop["rooms"])):
    for index, play in enumerate(PLAYS):
        seed("commands", f"{room}-{index}", bytes([room]) + play.encode())

seed("pack", "workshop", json.dumps(workshop).encode())
for puzzle in workshop["puzzles"]:
    gate = {"north": {"to": "b", "gate": puzzle["id"]}}
    rooms = [
        {"id": "a", "name": "A", "description": "A.", "puzzles": [puzzle["id"]], "exits": gate},
        {"id": "b", "name": "B", "description": "B."},
    ]
    dungeon = {"id": "d", "name": "D", "description": "D.", "start": "a", "goal": "b"}
    pack = {"dungeon": dungeon, "rooms": rooms, "puzzles": [puzzle]}
    seed("pack", puzzle["id"], json.dumps(pack, separators=(",", ":")).encode())
