//! What the lab asks of the desktop: files, the whole screen, and leaving.

use std::path::{self, Path, PathBuf};

use bouncy_app::play::{Playground, Request};
use bouncy_app::{Overwrite, Source};
use bouncy_lab::Host;
use egui::style::Spacing;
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

/// A dialog's title, the kind of file that it is for, and that kind's extension.
fn words(request: Request) -> [&'static str; 3] {
    match request {
        Request::Open => ["Open a scene", "Scenes", "toml"],
        Request::Export(_) => ["Export the plot", "CSV", "csv"],
        _ => ["Save the scene", "Scenes", "toml"],
    }
}

impl Desktop {
    fn ask(&mut self, request: Request, proposal: &Path) {
        let ([title, kind, extension], path) = (words(request), path::absolute(proposal));
        let folder = path.as_deref().ok().and_then(Path::parent).unwrap_or(Path::new(""));
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .initial_directory(folder.into())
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

    fn answer(&mut self, request: Request, mut path: PathBuf, playground: &mut Playground) {
        self.folder = path.parent().map(PathBuf::from);
        let [.., extension] = words(request);
        if request == Request::Open {
            return playground.open(&Source::File(path));
        }
        if !path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension)) {
            path.as_mut_os_string().push(format!(".{extension}"));
            // The dialog asks before replacing a file, but knew only the name as it was typed.
            if path.exists() {
                return self.ask(request, &path);
            }
        }
        match request {
            Request::Export(plot) => drop(playground.export(plot, &path, Overwrite::Allow)),
            Request::SaveAs(moment) => playground.save_as(moment, &path),
            _ => {}
        }
    }
}

impl Host for Desktop {
    fn handle(&mut self, request: Request, playground: &mut Playground) {
        let folder = self.folder.clone().unwrap_or_default();
        let proposal = match request {
            Request::Quit => return self.quits = true,
            Request::Fullscreen => return self.toggles_fullscreen ^= true,
            Request::Suspend | Request::NextStyle | Request::ExportShown => return,
            Request::Export(plot) => folder.join(playground.free_csv_path(plot)),
            Request::Open | Request::SaveAs(_) => playground
                .path()
                .map_or_else(|| folder.join(playground.free_scene_path()), PathBuf::from),
        };
        self.ask(request, &proposal);
    }

    fn show(&mut self, context: &Context, playground: &mut Playground) -> bool {
        let Some((request, mut dialog)) = self.dialog.take() else { return false };
        // It counts on egui's own spacing, and with less it grows in every frame.
        let style = context.style();
        context.style_mut(|style| style.spacing = Spacing::default());
        dialog.update(context);
        context.set_style(style);
        if let Some(path) = dialog.take_picked() {
            self.answer(request, path, playground);
        } else if *dialog.state() == DialogState::Open {
            self.dialog = Some((request, dialog));
        }
        self.dialog.is_some()
    }
}
