//! The one table that binds the keys and lists them.

use bouncy_core::{Vec2, vec2};

use super::Key::{self, BackTab, Char, Ctrl, Enter, Escape, F11, Tab};
use super::Request;
use super::pointer::Tool;
use super::tuning::Setting::{self, *};
use crate::{Hand, Overlay};
use Action::*;
use Change::{Less, More};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Less,
    More,
}

impl Change {
    pub fn sign(self) -> i32 {
        if self == More { 1 } else { -1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Ask(Request),
    Back,
    Help,
    Pause,
    Step,
    Rewind,
    Speed(Change),
    Restart,
    Scene(Change),
    Save,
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
}

impl Key {
    /// Whether holding it should act again and again. A frontend drops the repeats of other keys.
    pub fn repeats(self) -> bool {
        action(self).is_some_and(|action| match action {
            Step | Rewind | Speed(_) | Nudge(_) | Remove | Zoom(_) | Pan(_) => true,
            Tune(setting) => !matches!(setting, Collisions | Integrator),
            Ask(_) | Back | Help | Pause | Restart | Scene(_) | Save | Use(_) | Click | Hold
            | ShowAll | Show(_) | Flip(_) => false,
        })
    }

    /// Whether it acts for as long as it is down. A frontend that can should report its release.
    pub fn lasts(self) -> bool {
        matches!(action(self), Some(Flip(_)))
    }
}

/// One line of the list: what its keys are for, and what each does.
pub(super) type Row = (&'static str, &'static [(Key, Action)]);

const UP: Vec2 = vec2(0.0, -1.0);
const LEFT: Vec2 = vec2(-1.0, 0.0);
const DOWN: Vec2 = vec2(0.0, 1.0);
const RIGHT: Vec2 = vec2(1.0, 0.0);

#[rustfmt::skip]
pub(super) const TABLE: &[(&str, &[Row])] = &[
    ("Run", &[
        ("pause", &[(Char(' '), Pause)]),
        ("single step", &[(Char('.'), Step)]),
        ("rewind", &[(Char(','), Rewind)]),
        ("slower, faster", &[(Char('<'), Speed(Less)), (Char('>'), Speed(More))]),
        ("restart", &[(Char('r'), Restart)]),
        ("change scene", &[(Tab, Scene(More)), (BackTab, Scene(Less))]),
        ("save as a scene file", &[(Ctrl('s'), Save)]),
        ("suspend (terminal)", &[(Ctrl('z'), Ask(Request::Suspend))]),
        ("list the keys", &[(Char('?'), Help)]),
        ("quit", &[(Char('q'), Ask(Request::Quit)), (Escape, Back), (Ctrl('c'), Ask(Request::Quit))]),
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
        ("full screen (window)", &[(Char('f'), Ask(Request::Fullscreen)), (F11, Ask(Request::Fullscreen))]),
        ("next style (terminal)", &[(Char('y'), Ask(Request::NextStyle))]),
        ("trails, arrows", &[(Char('t'), Show(Overlay::Trails)), (Char('v'), Show(Overlay::Arrows))]),
        ("spin marks", &[(Char('o'), Show(Overlay::Spin))]),
        ("colour by speed", &[(Char('k'), Show(Overlay::Speed))]),
        ("energy, pressure", &[(Char('e'), Show(Overlay::Energy)), (Char('p'), Show(Overlay::Pressure))]),
        ("speed histogram", &[(Char('m'), Show(Overlay::Histogram))]),
        ("impact counter", &[(Char('n'), Show(Overlay::Impacts))]),
    ]),
];

fn bindings() -> impl Iterator<Item = (Key, Action)> {
    TABLE.iter().flat_map(|(_, rows)| *rows).flat_map(|(_, bindings)| *bindings).copied()
}

pub(super) fn action(key: Key) -> Option<Action> {
    bindings().find_map(|(bound, action)| (bound == key).then_some(action))
}

/// The row's keys as they are listed.
pub(super) fn names((_, bindings): &Row) -> Vec<String> {
    let mut names: Vec<_> = bindings.iter().map(|(key, _)| key.to_string()).collect();
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn no_key_is_bound_twice_and_every_overlay_has_one() {
        let keys: std::collections::HashSet<_> = bindings().map(|(key, _)| key).collect();
        assert_eq!(keys.len(), bindings().count());
        for &overlay in Overlay::value_variants() {
            assert!(bindings().any(|(_, action)| action == Show(overlay)), "{overlay:?}");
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
        for row in TABLE.iter().flat_map(|(_, rows)| *rows) {
            let line = format!("| `{}` | {} |", names(row).join("` `"), row.0);
            assert!(manual.contains(&line), "{line}");
        }
    }
}
