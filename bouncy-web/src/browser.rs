//! What the lab asks of the browser: downloads, a file, and the whole screen.

use bouncy_app::Overlay;
use bouncy_app::play::{Playground, Request};
use bouncy_lab::Host;

use crate::frame::News;

#[derive(Default)]
pub struct Browser {
    /// For the next frame.
    pub news: Vec<News>,
}

fn csv(plot: Overlay, playground: &Playground) -> News {
    let text = playground.view().csv(playground.simulation(), plot);
    News::Download { name: format!("{}.csv", playground.plot_name(plot)), text }
}

impl Host for Browser {
    fn handle(&mut self, request: Request, playground: &mut Playground) {
        self.news.push(match request {
            Request::Suspend | Request::NextStyle => return,
            Request::Quit => News::GiveUpKeyboard,
            Request::Fullscreen => News::Fullscreen,
            Request::Open => News::PickFile,
            Request::Export(plot) => csv(plot, playground),
            Request::ExportShown => {
                return self.news.extend(playground.plots().map(|plot| csv(plot, playground)));
            }
            Request::SaveAs(moment) => match playground.text_at(moment) {
                Ok(text) => {
                    News::Download { name: format!("{}.toml", playground.scenes().1.name()), text }
                }
                Err(error) => News::Problem { why: format!("The scene cannot be saved: {error}.") },
            },
        });
    }
}
