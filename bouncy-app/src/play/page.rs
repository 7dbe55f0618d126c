//! The scene as text, for a web page, which has no files.

use std::io;
use std::rc::Rc;

use super::shelf::BLANK;
use super::work::{Revision, Work};
use super::{Moment, Playground};
use crate::message::nearest;
use crate::{BUILT_IN, BuiltIn, SceneError, Source};

/// Differs whenever the scene's [text](Playground::text) may.
#[derive(Clone, PartialEq, Eq)]
pub struct Version(Rc<Source>, Revision);

/// A built-in scene or the blank one, or else the name that may have been meant.
pub fn named(name: &str) -> Result<Source, Option<&'static str>> {
    let found = BuiltIn::named(name).or((name == BLANK.name).then_some(&BLANK));
    found.map(Source::BuiltIn).ok_or_else(|| nearest(name, BUILT_IN.iter().map(|scene| scene.name)))
}

impl Playground {
    /// One for [`Frontend::Page`](super::Frontend::Page).
    pub fn on_page(source: Source) -> Result<Self, SceneError> {
        let mut playground = Self::new(source)?;
        playground.is_on_page = true;
        Ok(playground)
    }

    /// There is none in the middle of a drag.
    pub fn version(&self) -> Option<Version> {
        let Work { source, revision, .. } = &self.desk.work;
        (!self.desk.is_in_stroke()).then(|| Version(source.clone(), *revision))
    }

    /// Whether a tool, a key or the inspector has changed the scene since it was opened.
    pub fn is_edited(&self) -> bool {
        self.desk.work.is_edited()
    }

    /// A scene file that has every edit: the source's own text, comments and all, if there are none.
    pub fn text(&mut self) -> io::Result<String> {
        self.desk.work.adopt_setup();
        self.text_at(if self.desk.work.is_as_set_up() { Moment::Start } else { Moment::Present })
    }

    /// What saving would write.
    pub fn text_at(&mut self, moment: Moment) -> io::Result<String> {
        self.keep_overlays();
        let work = &mut self.desk.work;
        work.adopt_setup();
        let is_start = moment == Moment::Start || work.simulation.steps() == 0;
        if let Some(text) = work.source.text().filter(|_| is_start && !work.is_edited()) {
            return Ok(text.to_owned());
        }
        let (start, mut bytes) = (is_start.then(|| work.restarted()), Vec::new());
        start.as_ref().unwrap_or(work).simulation.to_scene().write(&mut bytes)?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}
