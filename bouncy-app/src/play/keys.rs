//! The one table that binds the keys and lists them.

use bouncy_core::{Vec2, vec2};

use super::Key::{self, BackTab, Char, Ctrl, Enter, Escape, F11, Tab};
pub use super::tuning::Setting;
use super::tuning::Setting::*;
use super::{Frontend, Moment, Request, Tool};
use crate::picture::BallPlot;
use crate::{Hand, Overlay};
use Action::*;
use Change::{Less, More};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Less,
    More,
}

impl Change {
    pub fn sign(self) -> i32 {
        if self == More { 1 } else { -1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Ask(Request),
    Back,
    Leave,
    Help,
    Pause,
    Step,
    Rewind,
    Speed(Change),
    Restart,
    StartHere,
    Scene(Change),
    New,
    Save,
    Export,
    Undo,
    Redo,
    Inspect,
    Delete,
    Tune(Setting),
    Flip(Hand),
    Use(Tool),
    Nudge(Vec2),
    Click,
    Hold,
    Remove,
    Zoom(Change),
    Pan(Vec2),
    ShowAll,
    Show(Overlay),
    Plot(BallPlot),
    NextPlot,
}

impl Key {
    /// Whether holding it should act again and again. A window drops the repeats of other keys.
    pub fn repeats(self) -> bool {
        action(self, Frontend::Window).is_some_and(|action| match action {
            Step | Rewind | Speed(_) | Nudge(_) | Remove | Zoom(_) | Pan(_) => true,
            Tune(setting) => !matches!(setting, Collisions | Integrator),
            _ => false,
        })
    }

    /// Whether it acts for as long as it is down. A frontend that can should report its release.
    pub fn lasts(self) -> bool {
        matches!(action(self, Frontend::Window), Some(Flip(_)))
    }
}

/// One line of the list: what its keys are for, and what each does.
type Row = (&'static str, &'static [(Key, Action)]);

const UP: Vec2 = vec2(0.0, -1.0);
const LEFT: Vec2 = vec2(-1.0, 0.0);
const DOWN: Vec2 = vec2(0.0, 1.0);
const RIGHT: Vec2 = vec2(1.0, 0.0);

#[rustfmt::skip]
const TABLE: &[(&str, &[Row])] = &[
    ("Run", &[
        ("pause", &[(Char(' '), Pause)]),
        ("single step", &[(Char('.'), Step)]),
        ("rewind", &[(Char(','), Rewind)]),
        ("slower, faster", &[(Char('<'), Speed(Less)), (Char('>'), Speed(More))]),
        ("restart, start here", &[(Char('r'), Restart), (Char('R'), StartHere)]),
        ("change scene", &[(Tab, Scene(More)), (BackTab, Scene(Less))]),
        ("new scene", &[(Char('N'), New)]),
        ("open a file", &[(Ctrl('o'), Ask(Request::Open))]),
        ("save as a scene file", &[(Ctrl('s'), Save)]),
        ("save under a name", &[(Ctrl('S'), Ask(Request::SaveAs(Moment::Present)))]),
        ("suspend", &[(Ctrl('z'), Ask(Request::Suspend))]),
        ("list the keys", &[(Char('?'), Help)]),
        ("quit", &[(Char('q'), Ask(Request::Quit)), (Escape, Back), (Ctrl('c'), Ask(Request::Quit))]),
        ("let go of the keyboard", &[(Escape, Leave)]),
    ]),
    ("Edit", &[
        ("properties", &[(Char('I'), Inspect)]),
        ("undo", &[(Char('u'), Undo), (Ctrl('z'), Undo)]),
        ("redo", &[(Char('U'), Redo), (Ctrl('y'), Redo), (Ctrl('Z'), Redo)]),
        ("remove what is chosen", &[(Key::Delete, Delete)]),
    ]),
    ("Physics", &[
        ("tilt gravity", &[
            (Key::Up, Tune(Tilt(UP))), (Key::Left, Tune(Tilt(LEFT))),
            (Key::Down, Tune(Tilt(DOWN))), (Key::Right, Tune(Tilt(RIGHT))),
        ]),
        ("less, more gravity", &[(Char('g'), Tune(Gravity(Less))), (Char('G'), Tune(Gravity(More)))]),
        ("less, more bounce", &[(Char('b'), Tune(Bounce(Less))), (Char('B'), Tune(Bounce(More)))]),
        ("smaller, larger balls", &[(Char('['), Tune(Size(Less))), (Char(']'), Tune(Size(More)))]),
        ("collisions", &[(Char('c'), Tune(Collisions))]),
        ("Euler or exact", &[(Char('i'), Tune(Integrator))]),
        ("left flippers", &[(Char('z'), Flip(Hand::Left)), (Char('j'), Flip(Hand::Left))]),
        ("right flippers", &[(Char('/'), Flip(Hand::Right)), (Char('l'), Flip(Hand::Right))]),
    ]),
    ("Pointer", &[
        ("add, pour, throw", &[(Char('1'), Use(Tool::Ball))]),
        ("draw segments, pegs", &[(Char('2'), Use(Tool::Segment)), (Char('3'), Use(Tool::Peg))]),
        ("erase", &[(Char('4'), Use(Tool::Erase))]),
        ("push, pull", &[(Char('5'), Use(Tool::Push)), (Char('6'), Use(Tool::Pull))]),
        ("arc, link", &[(Char('7'), Use(Tool::Arc)), (Char('8'), Use(Tool::Rod))]),
        ("attractor", &[(Char('9'), Use(Tool::Attractor))]),
        ("select, ruler", &[(Char('V'), Use(Tool::Select)), (Char('L'), Use(Tool::Ruler))]),
        ("move the pointer", &[
            (Char('w'), Nudge(UP)), (Char('a'), Nudge(LEFT)), (Char('s'), Nudge(DOWN)), (Char('d'), Nudge(RIGHT)),
        ]),
        ("click, or let go", &[(Enter, Click)]),
        ("hold, or let go", &[(Char('h'), Hold)]),
        ("remove (right click)", &[(Char('x'), Remove)]),
    ]),
    ("View", &[
        ("zoom (wheel)", &[(Char('-'), Zoom(Less)), (Char('+'), Zoom(More)), (Char('='), Zoom(More))]),
        ("pan (middle drag)", &[
            (Char('W'), Pan(UP)), (Char('A'), Pan(LEFT)), (Char('S'), Pan(DOWN)), (Char('D'), Pan(RIGHT)),
        ]),
        ("show the whole box", &[(Char('0'), ShowAll)]),
        ("full screen", &[(Char('f'), Ask(Request::Fullscreen)), (F11, Ask(Request::Fullscreen))]),
        ("next style", &[(Char('y'), Ask(Request::NextStyle))]),
        ("trails, arrows", &[(Char('t'), Show(Overlay::Trails)), (Char('v'), Show(Overlay::Arrows))]),
        ("spin marks", &[(Char('o'), Show(Overlay::Spin))]),
        ("colour by speed", &[(Char('k'), Show(Overlay::Speed))]),
        ("grid, gravity", &[(Char('#'), Show(Overlay::Grid)), (Char('T'), Show(Overlay::Gravity))]),
    ]),
    ("Measure", &[
        ("energy, pressure", &[(Char('e'), Show(Overlay::Energy)), (Char('p'), Show(Overlay::Pressure))]),
        ("speed histogram", &[(Char('m'), Show(Overlay::Histogram))]),
        ("impact counter", &[(Char('n'), Show(Overlay::Impacts))]),
        ("momentum, collision", &[(Char('M'), Show(Overlay::Momentum)), (Char('K'), Show(Overlay::Collision))]),
        ("a ball's plots", &[(Char('P'), NextPlot)]),
        ("force chains", &[(Char('F'), Show(Overlay::Forces))]),
        ("centre of mass", &[(Char('C'), Show(Overlay::Center))]),
        ("export plots as CSV", &[(Char('E'), Export)]),
    ]),
];

/// Whether a binding means anything in a frontend. A terminal keeps `Ctrl-Z` for its shell.
fn applies((key, action): (Key, Action), frontend: Frontend) -> bool {
    match (key, action) {
        (_, Ask(Request::Suspend | Request::NextStyle)) => frontend == Frontend::Terminal,
        (_, Ask(Request::Quit) | Back) | (F11, _) | (Ctrl('S'), _)
            if frontend == Frontend::Page =>
        {
            false
        }
        (_, Leave) => frontend == Frontend::Page,
        (_, Ask(Request::Fullscreen | Request::Open | Request::SaveAs(_)))
        | (Ctrl(_), Undo | Redo) => frontend != Frontend::Terminal,
        _ => true,
    }
}

fn bindings(frontend: Frontend) -> impl Iterator<Item = (Key, Action)> {
    let all = TABLE.iter().flat_map(|(_, rows)| *rows).flat_map(|(_, bindings)| *bindings);
    all.copied().filter(move |&binding| applies(binding, frontend))
}

pub(super) fn action(key: Key, frontend: Frontend) -> Option<Action> {
    bindings(frontend).find_map(|(bound, action)| (bound == key).then_some(action))
}

/// The keys that do in a window what a button does.
pub fn keys_for(action: Action) -> impl Iterator<Item = Key> {
    let action = match action {
        Use(Tool::Rope | Tool::Spring) => Use(Tool::Rod),
        Show(Overlay::Ball) | Plot(_) => NextPlot,
        Ask(Request::Export(_)) => Export,
        _ => action,
    };
    bindings(Frontend::Window).filter(move |binding| binding.1 == action).map(|(key, _)| key)
}

/// A heading of the list, and under it each line's keys and what they are for.
pub type Section = (&'static str, Vec<(Vec<String>, &'static str)>);

/// The keys that a frontend has.
pub fn list(frontend: Frontend) -> Vec<Section> {
    let line = |&(purpose, bindings): &Row| {
        let bindings = bindings.iter().filter(|&&binding| applies(binding, frontend));
        let mut names: Vec<_> = bindings.map(|(key, _)| key.to_string()).collect();
        names.dedup();
        (!names.is_empty()).then_some((names, purpose))
    };
    TABLE.iter().map(|&(heading, rows)| (heading, rows.iter().filter_map(line).collect())).collect()
}

#[cfg(test)]
pub(super) fn all_keys() -> impl Iterator<Item = Key> {
    bindings(Frontend::Terminal).map(|(key, _)| key)
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    const FRONTENDS: [Frontend; 3] = [Frontend::Window, Frontend::Terminal, Frontend::Page];

    #[test]
    fn no_key_is_bound_twice_and_every_overlay_has_one() {
        for frontend in FRONTENDS {
            let keys: std::collections::HashSet<_> = bindings(frontend).map(|it| it.0).collect();
            assert_eq!(keys.len(), bindings(frontend).count());
        }
        for &overlay in Overlay::value_variants() {
            assert_eq!(keys_for(Show(overlay)).count(), 1, "{overlay:?}");
        }
    }

    #[test]
    fn each_frontend_lists_only_what_it_has() {
        let [window, terminal, page] = FRONTENDS.map(|frontend| format!("{:?}", list(frontend)));
        for own in ["full screen", "open a file", "Ctrl-Y"] {
            assert!(window.contains(own) && !terminal.contains(own), "{own}");
        }
        assert!(page.contains("open a file") && !page.contains("quit") && window.contains("quit"));
        for own in ["suspend", "next style"] {
            assert!(terminal.contains(own) && !window.contains(own), "{own}");
        }
    }

    #[test]
    fn a_held_key_repeats_a_step_or_an_adjustment_but_not_a_toggle_a_save_or_a_change_of_scene() {
        for key in ".,>g]wx+".chars().map(Char).chain([Key::Left]) {
            assert!(key.repeats(), "{key}");
        }
        for key in " cie?rhfy".chars().map(Char).chain([Ctrl('s'), Tab, BackTab, Escape, Enter]) {
            assert!(!key.repeats(), "{key}");
        }
    }

    #[test]
    fn the_manual_lists_every_row() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/controls.md");
        let manual = std::fs::read_to_string(path).unwrap();
        for (names, purpose) in FRONTENDS.into_iter().flat_map(list).flat_map(|(_, lines)| lines) {
            let row = manual.lines().find(|row| row.contains(&format!("` | {purpose} |")));
            let has = |name| row.is_some_and(|row| row.contains(&format!("`{name}`")));
            assert!(names.iter().all(has), "{purpose}");
        }
    }
}
