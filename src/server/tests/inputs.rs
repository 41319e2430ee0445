//! `tests/cases/inputs.tsv`: what people type in each room of the tutorial, and what must come of it.

use super::*;

/// Each room, and the way on from it.
const ROOMS: [(&str, &str); 8] = [
    ("porch", "n"),
    ("boot-room", "open chest;take key;open door;n"),
    ("bell-passage", "ring rooster, bee, owl;e"),
    ("byre", "243;e"),
    ("cold-passage", "skip\nn"),
    ("wood-store", "skip\nw"),
    ("kitchen", "thokk, snow\nn"),
    ("stairhead", ""),
];

#[tokio::test]
async fn each_input_has_its_outcome() {
    let rig = Rig::with(|options| options.game.dungeon = "tutorial".into()).await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    let cases = include_str!("../../../tests/cases/inputs.tsv").lines();
    let mut faults = Vec::new();
    for case in cases.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut cells = case.split('\t');
        let (room, typed) = (cells.next().unwrap(), cells.next().unwrap());
        let way = ROOMS.iter().take_while(|(id, _)| *id != room).map(|(_, on)| *on);
        ada.reply(&format!(
            "delve new tutorial\ninvite bo\n{}",
            way.collect::<Vec<_>>().join("\n")
        ))
        .await;
        bo.reply("join ada\nregroup").await;
        ada.reply("").await;
        let reply = ada.reply(typed).await;
        let is_met = |wanted: &str| {
            wanted
                .strip_prefix('!')
                .map_or_else(|| reply.contains(wanted), |it| !reply.contains(it))
        };
        if !cells.all(is_met) {
            faults.push(format!("{case}\n{reply}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
