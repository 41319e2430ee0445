//! Two players, and what must hold of all that they are shown.

use std::sync::Arc;

use crate::game::view::View;
use crate::game::{Arrival, Needs};
use crate::render::{self, Profile};
use crate::rules::character::Build;
use crate::rules::text::clean;
use crate::scheduler::table::Table;
use crate::world::World;

pub struct Players {
    pub table: Table,
    /// What Bo's client asks for. Ada's takes only text.
    needs: Needs,
}

impl Players {
    pub fn new(world: Arc<World>, has_panels: bool) -> Self {
        let needs = Needs { panels: has_panels, patches: has_panels, ..Needs::default() };
        Self { table: Table::new(world, 1), needs }
    }

    /// A line is Ada's, or Bo's if it begins with a tab. A blank one lets time pass.
    pub fn play(&mut self, line: &str) {
        let (name, build, needs) = match line.starts_with('\t') {
            true => ("Bo", Build::Warrior, self.needs),
            false => ("Ada", Build::Scholar, Needs::default()),
        };
        // Coming in costs more than a command, so nobody does until they type.
        if !self.table.is_visiting(Table::id(name)) {
            self.table.create(name, build, needs);
            self.table.enter(Table::id(name), Arrival::Joined);
            self.table.settle();
        }
        match clean(line).as_str() {
            "" => self.table.pass_turns(3),
            line => self.table.send(name, line),
        }
        self.table.settle();
        assert!(self.table.is_ready(Table::id(name)), "{line:?} is never answered");
        std::mem::take(&mut self.table.transit.screens).values().flatten().for_each(check_text);
    }

    /// All that was stored must open again, with the same puzzles solved.
    pub fn restart(&mut self) {
        let solved = |table: &Table| {
            let shared = table.coordinator.as_ref()?.shared();
            let puzzles = table.world.dungeon.puzzles.keys();
            Some(puzzles.map(|id| shared.is_solved(&table.world, id)).collect::<Vec<_>>())
        };
        let before = solved(&self.table);
        self.table.restart();
        assert_eq!(solved(&self.table), before);
    }
}

fn check_text(view: &View) {
    let narrow = Profile { width: Some(20), unicode: false, ..Profile::PLAIN };
    for profile in [narrow, Profile { reader: true, ..Profile::PLAIN }] {
        let text = render::text(view, profile);
        assert!(profile.unicode || text.is_ascii(), "{text:?}");
        assert!(text.chars().all(|c| c == '\n' || !c.is_control()), "{text:?}");
    }
}
