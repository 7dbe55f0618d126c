//! Makes a pointer of one finger, and a pinch of two.

use egui::{Pos2, TouchPhase};

/// What a finger's event comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Press(Pos2),
    Drag(Pos2),
    Release(Pos2),
    /// The press is to come to nothing.
    Cancel,
    Pinch([Pos2; 2], [Pos2; 2]),
}

#[derive(Default)]
pub struct Fingers {
    /// At most two, in the order that they came down.
    down: Vec<(u64, Pos2)>,
    /// From when a second finger comes down until both are up.
    has_pinched: bool,
}

impl Fingers {
    /// A second finger counts only if it `may_pinch`.
    pub fn take(&mut self, id: u64, phase: TouchPhase, at: Pos2, may_pinch: bool) -> Option<Touch> {
        if phase == TouchPhase::Start {
            return self.add(id, at, may_pinch);
        }
        let (index, before) = (self.down.iter().position(|it| it.0 == id)?, self.pair());
        self.down[index].1 = at;
        if phase != TouchPhase::Move {
            self.down.remove(index);
        }
        match phase {
            _ if self.has_pinched => Some(Touch::Pinch(before?, self.pair()?)),
            TouchPhase::Move => Some(Touch::Drag(at)),
            TouchPhase::End => Some(Touch::Release(at)),
            _ => Some(Touch::Cancel),
        }
    }

    fn add(&mut self, id: u64, at: Pos2, may_pinch: bool) -> Option<Touch> {
        let touch = match self.down.len() {
            0 => Touch::Press(at),
            1 if may_pinch || self.has_pinched => Touch::Cancel,
            _ => return None,
        };
        self.has_pinched = touch == Touch::Cancel;
        self.down.push((id, at));
        Some(touch)
    }

    fn pair(&self) -> Option<[Pos2; 2]> {
        let [(_, first), (_, second)] = self.down[..] else { return None };
        Some([first, second])
    }
}
