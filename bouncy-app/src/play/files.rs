//! Opening, saving and exporting, and the care for unsaved work on the way out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::shelf::BLANK;
use super::status::Notice;
use super::work::Work;
use super::{Moment, Playground, Request};
use crate::picture::View;
use crate::{AtomicFile, Overlay, Overwrite, Source, printable};

/// What to do about unsaved work on quitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    Stay,
}

/// The first `STEM-N.EXTENSION` that `folder` does not have.
fn first_free(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1..).map(|number: u64| folder.join(format!("{stem}-{number}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

impl Playground {
    /// Opens a scene, or leaves the old one running under the error.
    pub fn open(&mut self, source: &Source) {
        self.notice = None;
        if self.load(source, "the change of scene") {
            self.adopt_scene();
            self.clock.paused |= *source == Source::BuiltIn(&BLANK);
        }
    }

    /// Starts from the scene's own overlays and the whole box.
    pub(super) fn adopt_scene(&mut self) {
        let View { screen, stage, .. } = self.view;
        self.view = View::new(self.simulation(), screen);
        (self.view.stage, self.view.is_live, self.pointer.ruler) = (stage, true, None);
        self.lay_out();
    }

    pub(super) fn load(&mut self, source: &Source, change: &'static str) -> bool {
        self.stale = true;
        self.shelf.choose(source);
        match Work::open(source) {
            Ok(work) => {
                self.error = None;
                self.notice = Notice::on_opening(&work.simulation);
                self.choose(super::Subject::World);
                self.start_over(change, work);
            }
            Err(error) => self.error = Some(error),
        }
        self.error.is_none()
    }

    /// Opens a new version of the scene, and keeps the view of it.
    pub fn reload(&mut self, source: &Source) {
        let old_show = self.desk.work.show.clone();
        if self.load(source, "the reload") {
            // The user's own choice of overlays stands, unless the edit was to `show`.
            if self.desk.work.show != old_show {
                self.view.overlays = self.desk.work.show.iter().copied().collect();
                self.lay_out();
            }
            self.notice.get_or_insert(Notice::new("reloaded"));
        }
    }

    /// The open scene's file, if it has one.
    pub fn path(&self) -> Option<&Path> {
        self.desk.work.source.path()
    }

    /// Where to save when the user names no file, in place of the current folder.
    pub fn save_in(&mut self, folder: &Path) {
        self.folder = folder.into();
    }

    /// Where `Ctrl-S` would save.
    pub fn free_scene_path(&self) -> PathBuf {
        first_free(&self.folder, &self.name, "toml")
    }

    /// Where `E` would export a plot.
    pub fn free_csv_path(&self, overlay: Overlay) -> PathBuf {
        first_free(&self.folder, &self.plot_name(overlay), "csv")
    }

    pub fn plot_name(&self, overlay: Overlay) -> String {
        format!("{}-{overlay:?}", self.name).to_lowercase()
    }

    /// Call before the work is put aside or saved, so that it opens again as it looks now.
    pub(super) fn keep_overlays(&mut self) {
        self.desk.work.simulation.look_mut().show = self.view.overlays.iter().copied().collect();
    }

    fn write_scene(&mut self, moment: Moment, path: &Path, overwrite: Overwrite) -> bool {
        self.keep_overlays();
        let work = &mut self.desk.work;
        work.adopt_setup();
        let start = (moment == Moment::Start).then(|| work.restarted());
        let Work { simulation, revision, .. } = start.as_ref().unwrap_or(work);
        let (outcome, revision) = (simulation.to_scene().save(path, overwrite), *revision);
        if outcome.is_ok() {
            self.desk.mark_saved(revision);
        }
        self.report("saved", path, outcome)
    }

    pub(super) fn save_copy(&mut self) {
        self.write_scene(Moment::Present, &self.free_scene_path(), Overwrite::Refuse);
    }

    /// Saves to a file that the user has named, which is the open scene from then on.
    pub fn save_as(&mut self, moment: Moment, path: &Path) {
        if self.write_scene(moment, path, Overwrite::Allow) {
            let source = Source::File(path.to_owned());
            self.shelf.choose(&source);
            self.desk.work.show = self.simulation().look().show.clone();
            (self.name, self.error) = (source.name(), None);
            self.desk.rename(&Rc::new(source));
        }
    }

    /// Writes a plot's numbers as CSV, and says whether it could.
    pub fn export(&mut self, overlay: Overlay, path: &Path, overwrite: Overwrite) -> bool {
        let outcome = AtomicFile::create(path, overwrite).and_then(|mut file| {
            file.write_all(self.view.csv(self.simulation(), overlay).as_bytes())?;
            file.commit()
        });
        self.report("exported", path, outcome)
    }

    /// Those that are shown.
    pub fn plots(&self) -> impl Iterator<Item = Overlay> {
        self.view.overlays.iter().copied().filter(|overlay| overlay.has_plot())
    }

    pub(super) fn export_plots(&mut self) {
        let plots: Vec<_> = self.plots().map(|it| (it, self.free_csv_path(it))).collect();
        if plots.iter().all(|(overlay, path)| self.export(*overlay, path, Overwrite::Refuse)) {
            let names: Vec<_> = plots.iter().map(|(_, path)| path.display().to_string()).collect();
            self.say(match names.is_empty() {
                true => "no plot is shown; e shows the energy".to_owned(),
                false => format!("exported {}", names.join(", ")),
            });
        }
    }

    fn report(&mut self, done: &str, path: &Path, outcome: io::Result<()>) -> bool {
        self.say(match &outcome {
            Ok(()) => format!("{done} {}", path.display()),
            Err(error) => format!("not {done}: {error}"),
        });
        outcome.is_ok()
    }

    /// Quits, or first asks about unsaved work.
    pub fn quit(&mut self) -> Option<Request> {
        self.pointer.let_go(&mut self.desk);
        // A page keeps all its work.
        (self.is_asking, self.stale) = (!self.is_on_page && !self.desk.unsaved().is_empty(), true);
        (!self.is_asking).then_some(Request::Quit)
    }

    /// While the user is being asked before quitting: what about.
    pub fn question(&self) -> Option<String> {
        let names = || self.desk.unsaved().iter().map(|it| it.source.name()).collect::<Vec<_>>();
        self.is_asking.then(|| format!("Your changes to {} are not saved.", names().join(", ")))
    }

    pub fn answer(&mut self, answer: Answer) -> Option<Request> {
        (self.is_asking, self.stale) = (false, true);
        match answer {
            Answer::Stay => return None,
            Answer::Discard => self.desk.discard(),
            Answer::Save => {
                if let Err(error) = self.save_unsaved() {
                    self.say(format!("not saved: {error}"));
                    return None;
                }
            }
        }
        Some(Request::Quit)
    }

    fn save_unsaved(&mut self) -> io::Result<()> {
        self.keep_overlays();
        while let Some(work) = self.desk.unsaved().first().map(|work| work.essence()) {
            let path = first_free(&self.folder, &work.source.name(), "toml");
            work.simulation.to_scene().save(&path, Overwrite::Refuse)?;
            self.desk.mark_saved(work.revision);
            self.saved_on_leaving.push(path);
        }
        Ok(())
    }

    /// Call when the viewer has ended. If that left no chance to ask, as a signal does, unsaved work
    /// is saved now. Gives the lines to print about it.
    pub(super) fn leave(mut self) -> Vec<String> {
        let failure = self.save_unsaved().err().map(|error| format!("not saved: {error}"));
        let saved = self.saved_on_leaving.iter().map(|path| format!("saved {}", path.display()));
        saved.chain(failure).map(|line| printable(&line)).collect()
    }
}
