//! Shares fingers between the scene, the panels and the flippers' buttons.

use bouncy_app::play::keys::{Action, keys_for};
use bouncy_app::play::{Button, Input};
use egui::{Event, Modifiers, PointerButton, Pos2, TouchPhase};

use super::{Host, Lab};
use crate::fingers::Touch;

/// In points: how far a thumb may miss a flipper's button.
const THUMB_MARGIN: f32 = 8.0;
/// Where a press is let go of, if it is to click nothing.
const NOWHERE: Pos2 = Pos2::new(-1e3, -1e3);

impl<H: Host> Lab<'_, H> {
    /// egui has one pointer, and pinball takes two thumbs. Says whether this finger is one of those.
    fn flip(&mut self, id: u64, phase: TouchPhase, at: Pos2) -> bool {
        if let Some(index) = self.thumbs.iter().position(|thumb| thumb.0 == id) {
            if phase != TouchPhase::Move {
                let (_, key) = self.thumbs.remove(index);
                self.play(Input::KeyUp(key));
            }
            return true;
        }
        let is_free = phase == TouchPhase::Start && !self.is_covered(at);
        let button = self
            .panels
            .flippers
            .iter()
            .find(|(_, area)| is_free && area.expand(THUMB_MARGIN).contains(at));
        let Some(key) = button.and_then(|&(hand, _)| keys_for(Action::Flip(hand)).next()) else {
            return false;
        };
        self.thumbs.push((id, key));
        self.play(Input::KeyDown(key));
        true
    }

    /// Takes an event of a finger.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Pos2) {
        if self.flip(id, phase, at) {
            return;
        }
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let events = match self.fingers.take(id, phase, at, self.is_on_scene) {
            None => return,
            Some(Touch::Press(at)) => vec![Event::PointerMoved(at), press(at, true)],
            Some(Touch::Drag(at)) => vec![Event::PointerMoved(at)],
            // A finger that is up hovers over nothing.
            Some(Touch::Release(at)) => vec![press(at, false), Event::PointerGone],
            Some(Touch::Cancel) => {
                self.play(Input::Cancel);
                self.is_on_scene = false;
                vec![Event::PointerGone, press(NOWHERE, false), Event::PointerGone]
            }
            Some(Touch::Pinch(from, to)) => {
                let [from, to] = [from, to].map(|pair| pair.map(|at| self.pixel(at)));
                return self.play(Input::Pinch(from, to));
            }
        };
        events.into_iter().for_each(|event| self.point(event, Button::Finger));
    }
}
