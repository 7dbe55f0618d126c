//! What the lab asks of the desktop: files, the whole screen, and leaving.

use std::path::{self, PathBuf};

use bouncy_app::play::{Playground, Request};
use bouncy_app::{Overwrite, Source};
use bouncy_lab::Host;
use egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogState, FileDialog};

#[derive(Default)]
pub(crate) struct Desktop {
    pub quits: bool,
    pub toggles_fullscreen: bool,
    /// With the request that it is to answer.
    dialog: Option<(Request, FileDialog)>,
    /// Where the last dialog ended.
    folder: Option<PathBuf>,
}

impl Host for Desktop {
    fn handle(&mut self, request: Request, playground: &mut Playground) {
        let scene =
            || playground.path().map_or_else(|| playground.free_scene_path(), PathBuf::from);
        let (title, proposal, kind, extension) = match request {
            Request::Quit => return self.quits = true,
            Request::Fullscreen => return self.toggles_fullscreen ^= true,
            Request::Open => ("Open a scene", scene(), "Scenes", "toml"),
            Request::SaveAs => ("Save the scene", scene(), "Scenes", "toml"),
            Request::Export(plot) => {
                ("Export the plot", playground.free_csv_path(plot), "CSV", "csv")
            }
            Request::Suspend | Request::NextStyle => return,
        };
        let beside = path::absolute(&proposal).ok().and_then(|it| Some(it.parent()?.to_owned()));
        let is_open_file = playground.path() == Some(&proposal);
        let folder = self.folder.clone().filter(|_| !is_open_file).or(beside).unwrap_or_default();
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .initial_directory(folder)
            .default_file_name(&proposal.file_name().unwrap_or_default().to_string_lossy())
            .add_file_filter_extensions(kind, vec![extension])
            .default_file_filter(kind)
            .add_save_extension(kind, extension)
            .default_save_extension(kind);
        if request == Request::Open {
            dialog.pick_file()
        } else {
            dialog.save_file()
        }
        self.dialog = Some((request, dialog));
    }

    fn show(&mut self, context: &Context, playground: &mut Playground) -> bool {
        let Some((request, dialog)) = &mut self.dialog else { return false };
        dialog.update(context);
        if let Some(path) = dialog.take_picked() {
            self.folder = path.parent().map(PathBuf::from);
            match *request {
                Request::Open => playground.open(&Source::File(path)),
                // The dialog has asked before replacing a file.
                Request::Export(plot) => drop(playground.export(plot, &path, Overwrite::Allow)),
                _ => playground.save_as(&path),
            }
        }
        self.dialog.take_if(|(_, dialog)| *dialog.state() != DialogState::Open);
        self.dialog.is_some()
    }
}
