//! The measures' panels, with their plots.

use bouncy_app::Overlay;
use bouncy_app::picture::{BallPlot, Plot, Readout, Row, round_step, theme};
use bouncy_app::play::keys::Action;
use bouncy_app::play::{Request, shown};
use egui::{Align, Align2, Button, Layout, Sense, TextStyle, Ui, Vec2, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Line, PlotBounds};

use crate::icons::Icon;
use crate::lab::Controls;
use crate::style::{DIM, color};

const LINE_HEIGHT: f32 = 15.0;
/// Alone, and beside other measures.
const PLOT_HEIGHTS: [f32; 2] = [160.0, 100.0];
/// From one value's right end to the next one's, as a share of the width.
const COLUMN_SHARE: f32 = 0.35;
/// How far the last number under a plot may stand out to its right.
const OVERHANG: f32 = 12.0;
/// Clear above and below the lines, as a share of their range.
const HEADROOM: f64 = 0.07;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    let readouts = controls.playground.view().readouts(controls.playground.simulation());
    let height = PLOT_HEIGHTS[usize::from(readouts.len() > 1)];
    for (index, readout) in readouts.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        heading(ui, &readout, controls);
        if let Some(it) = readout.plot {
            plot(ui, readout.overlay, it, height);
        }
        if let [_, _] = readout.heading.values[..] {
            line(ui, &Row { name: String::new(), color: theme::DIM, ..readout.heading });
        }
        readout.rows.iter().for_each(|row| line(ui, row));
    }
}

fn heading(ui: &mut Ui, Readout { overlay, heading, .. }: &Readout, controls: &mut Controls) {
    ui.horizontal(|ui| {
        ui.heading(&heading.name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close =
                ui.add(Button::new("").frame_when_inactive(false).min_size(Vec2::splat(20.0)));
            Icon::Close.paint(ui.painter(), close.rect.shrink(2.0), DIM);
            controls.bind(close, Action::Show(*overlay), "Hide this");
            if overlay.has_plot() {
                let action = Action::Ask(Request::Export(*overlay));
                controls.bind(ui.button("CSV"), action, "Export the numbers, for a spreadsheet");
            }
            match &heading.values[..] {
                [note] if overlay.has_plot() && *overlay != Overlay::Ball => drop(ui.weak(note)),
                [value] if !overlay.has_plot() => {
                    ui.label(egui::RichText::new(value).heading().color(color(heading.color)));
                }
                _ => {}
            }
        });
    });
    if *overlay == Overlay::Ball {
        ui.horizontal(|ui| {
            for it in BallPlot::ALL {
                let tab =
                    ui.selectable_label(controls.playground.view().ball_plot() == it, it.name());
                controls.bind(tab, Action::Plot(it), "Of the ball that you clicked last");
            }
        });
    }
}

fn line(ui: &mut Ui, Row { name, values, color: ink }: &Row) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    let write = |at, anchor, text: &String| {
        ui.painter().text(at, anchor, text, TextStyle::Body.resolve(ui.style()), color(*ink));
    };
    write(area.left_center(), Align2::LEFT_CENTER, name);
    for (place, value) in (0u8..).zip(values.iter().rev()) {
        let back = 4.0 + f32::from(place) * COLUMN_SHARE * area.width();
        write(area.right_center() - vec2(back, 0.0), Align2::RIGHT_CENTER, value);
    }
}

/// Round values, up to `most` gaps apart, each of which gets its number.
fn marks((low, high): (f64, f64), most: f32) -> Vec<GridMark> {
    // In units of the span, since an energy may be beyond the range of `round_step`.
    let power = 10f64.powf((high - low).log10().floor());
    let step = power * round_step(((high - low) / power) as f32 / most);
    let first = (low / step).ceil();
    let values = (0..=most as u8).map(|index| (first + f64::from(index)) * step);
    values.filter(|&it| it <= high).map(|value| GridMark { value, step_size: step }).collect()
}

fn plot(ui: &mut Ui, overlay: Overlay, Plot { across, bounds, bars, lines }: Plot, height: f32) {
    let [[left, right], [low, high]] = bounds;
    let room = HEADROOM * (high - low);
    let axis = |hints: AxisHints<'static>, unit: &'static str| {
        let number = |value: f64| {
            if value.abs() < 1e5 { shown(value) } else { format!("{:e}", value as f32) }
        };
        vec![hints.label_spacing(4.0..=5.0).formatter(move |mark, _| number(mark.value) + unit)]
    };
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), height));
    if !ui.is_rect_visible(area) {
        return;
    }
    let mut ui =
        ui.new_child(egui::UiBuilder::new().max_rect(area.with_max_x(area.max.x - OVERHANG)));
    let small = TextStyle::Small.resolve(ui.style());
    ui.style_mut().text_styles.insert(TextStyle::Body, small);
    ui.visuals_mut().override_text_color = Some(DIM);
    let frame = egui_plot::Plot::new(overlay)
        .height(height)
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .grid_spacing(4.0..=400.0)
        .x_grid_spacer(|input| marks(input.bounds, 5.01))
        .y_grid_spacer(|input| marks(input.bounds, 5.0))
        .custom_x_axes(axis(AxisHints::new_x(), if across == Plot::TIME { " s" } else { "" }))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(36.0), ""))
        .label_formatter(|_, at| {
            format!(
                "{}, {}",
                bouncy_app::picture::rounded(at.x),
                bouncy_app::picture::rounded(at.y)
            )
        });
    frame.show(&mut ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([left, low - room], [right, high + room]));
        if !bars.is_empty() {
            let width = 0.8 * (right - left) / bars.len() as f64;
            let bar = |[x, y]: [f64; 2]| {
                Bar::new(x, y).width(width).fill(color(theme::COOL)).stroke(egui::Stroke::NONE)
            };
            plot.bar_chart(
                BarChart::new("", bars.into_iter().map(bar).collect()).allow_hover(false),
            );
        }
        for (ink, points) in lines {
            plot.line(Line::new("", points).color(color(ink)).width(1.6));
        }
    });
}
