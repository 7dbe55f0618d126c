//! Where the panels go, so that the scene keeps most of a window of any shape.

use bouncy_app::Hand;
use bouncy_app::play::Subject;
use egui::{
    CentralPanel, Context, CursorIcon, Frame, Id, Margin, Rect, ScrollArea, Sense, SidePanel,
    TopBottomPanel, Ui, Vec2,
};

use crate::inspector::Inspector;
use crate::lab::Controls;
use crate::measures::Measures;
use crate::menus::Gallery;
use crate::style::PANEL;
use crate::{dialogs, footer, toolbar};

/// With room for labels on the buttons, and the tools down the side.
pub const ROOMY: Vec2 = Vec2::new(990.0, 540.0);
/// With room for the side panel to stay open.
const LEAST_WIDE: Vec2 = Vec2::new(720.0, 420.0);
const LEAST_TALL: f32 = 660.0;
/// With room for any panel.
const LEAST: Vec2 = Vec2::new(200.0, 200.0);
const SIDE_SHARE: f32 = 0.265;
const SIDE_WIDTHS: [f32; 2] = [260.0, 360.0];
/// What it may be dragged to, for larger plots.
const WIDEST_SHARE: f32 = 0.6;
const EDGE_WIDTH: f32 = 6.0;
/// Of an upright window's height, the side panel's, which lies under the scene.
const DRAWER_SHARE: f32 = 0.3;
/// Of the side panel's height, the most that the measures take from the inspector.
const MEASURES_SHARE: f32 = 0.6;

#[derive(Default)]
pub struct Panels {
    pub inspector: Inspector,
    /// Whether there are none, and the scene has the whole screen.
    pub are_hidden: bool,
    /// The flippers' buttons.
    pub flippers: Vec<(Hand, Rect)>,
    gallery: Gallery,
    measures: Measures,
    /// Whether the last pass had no room for the side panel to stay open.
    was_cramped: bool,
    /// The measures' height in the last pass, had they had all the room.
    measures_height: f32,
    /// Of the window's width, what the side panel was last dragged to.
    dragged_share: f32,
}

fn frame(x: i8, y: i8) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(x, y))
}

impl Panels {
    /// Returns what is left for the scene.
    pub fn show(&mut self, context: &Context, controls: &mut Controls) -> Rect {
        (self.inspector.typing, self.flippers) = (None, Vec::new());
        if self.are_hidden {
            return context.content_rect();
        }
        let size = context.content_rect().size();
        let fits = |least: Vec2| size.x >= least.x && size.y >= least.y;
        let (is_roomy, is_upright) = (fits(ROOMY), size.y > size.x && size.x < ROOMY.x);
        let is_cramped = if is_upright { size.y < LEAST_TALL } else { !fits(LEAST_WIDE) };
        if std::mem::replace(&mut self.was_cramped, is_cramped) != is_cramped {
            controls.playground.show_inspector(!is_cramped);
        }
        let measures = |it: &Controls| {
            it.playground.view().overlays.iter().filter(|it| it.has_panel()).count()
        };
        if fits(LEAST) {
            let measures_before = measures(controls);
            TopBottomPanel::top("toolbar").frame(frame(6, 5)).show(context, |ui| {
                toolbar::show(ui, is_roomy, &mut self.gallery, controls);
            });
            // One that was just asked for is worth the room.
            if is_cramped && measures(controls) > measures_before {
                controls.playground.show_inspector(true);
            }
            TopBottomPanel::bottom("footer").frame(frame(8, 4)).show(context, |ui| {
                self.flippers = footer::show(ui, is_roomy, controls);
            });
            if is_roomy {
                let panel = SidePanel::left("tools").resizable(false).frame(frame(4, 4));
                let panel = panel.exact_width(toolbar::TOOL_WIDTH + 8.0);
                panel.show(context, |ui| toolbar::tools(ui, controls));
            }
            let has_measures = measures(controls) > 0;
            if controls.playground.inspects() || (has_measures && !is_cramped) {
                self.side(context, size, is_upright, has_measures, controls);
            }
        }
        let stage = context.available_rect();
        dialogs::show(context, stage, controls);
        stage
    }

    fn side(
        &mut self,
        context: &Context,
        size: Vec2,
        is_upright: bool,
        has_measures: bool,
        controls: &mut Controls,
    ) {
        let is_split =
            has_measures && controls.playground.inspects() && size.y >= ROOMY.y && !is_upright;
        let mut fill = |ui: &mut Ui| {
            let width = if is_upright { SIDE_WIDTHS[0] } else { ui.available_width() };
            if is_split {
                let height =
                    (self.measures_height + 14.0).min(MEASURES_SHARE * ui.available_height());
                let panel = TopBottomPanel::bottom("measures").exact_height(height);
                panel.frame(frame(8, 6)).show_inside(ui, |ui| {
                    let height = scrolled(ui, |ui| self.measures.show(ui, width, controls));
                    if std::mem::replace(&mut self.measures_height, height) != height {
                        ui.ctx().request_repaint();
                    }
                });
            }
            CentralPanel::default().frame(frame(8, 6)).show_inside(ui, |ui| {
                scrolled(ui, |ui| {
                    // What was just clicked comes first, and the world's long table last.
                    let (inspects, is_world) = (
                        controls.playground.inspects(),
                        controls.playground.chosen() == Subject::World,
                    );
                    if inspects && !is_world {
                        self.inspector.show(ui, controls);
                    }
                    if has_measures && !is_split {
                        self.measures.show(ui, width, controls);
                    }
                    if inspects && is_world {
                        self.inspector.show(ui, controls);
                    }
                })
            });
        };
        if is_upright {
            let panel = TopBottomPanel::bottom("drawer").exact_height(DRAWER_SHARE * size.y);
            panel.frame(frame(0, 0)).show(context, fill);
        } else {
            let width = (SIDE_SHARE * size.x).clamp(SIDE_WIDTHS[0], SIDE_WIDTHS[1]).min(size.x);
            let width = width.max(self.dragged_share * size.x).round();
            let panel = SidePanel::right("side").resizable(false).exact_width(width);
            let dragged = panel.frame(frame(0, 0)).show(context, |ui| {
                let edge = ui.max_rect().with_max_x(ui.max_rect().min.x + EDGE_WIDTH);
                fill(ui);
                let edge = ui.interact(edge, Id::new("edge"), Sense::DRAG);
                let edge = edge.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
                edge.on_hover_text("Drag for larger plots").interact_pointer_pos()
            });
            if let Some(at) = dragged.inner {
                self.dragged_share = (1.0 - at.x / size.x).min(WIDEST_SHARE);
            }
        }
    }
}

/// Returns the height of what is in it.
fn scrolled(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) -> f32 {
    ScrollArea::vertical().auto_shrink(false).show(ui, fill).content_size.y
}
