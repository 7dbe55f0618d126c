//! A measure's plot, with numbers on its axes.

use bouncy_app::picture::{Plot, Readout, round_step, rounded, theme};
use bouncy_app::play::shown;
use egui::{Sense, TextStyle, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Line, PlotBounds};

use crate::style::{DIM, color};

/// How far the last number under a plot may stand out to its right.
const OVERHANG: f32 = 12.0;
/// Clear above and below the lines, as a share of their range.
const HEADROOM: f64 = 0.07;
/// The least range of a line that is shown alone, as a share of its size. Less is only rounding.
const FINEST: f64 = 1e-3;

/// The least and the greatest value of a line, kept apart.
fn range(points: &[[f64; 2]]) -> [f64; 2] {
    let values = || points.iter().map(|point| point[1]);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let least = if [low, high] == [0.0; 2] { 2.0 } else { FINEST * low.abs().max(high.abs()) };
    let lack = (least - (high - low)).max(0.0) / 2.0;
    [low - lack, high + lack]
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

/// With every line, or with one `alone`, to which the axis is then fitted.
pub fn show(ui: &mut Ui, readout: &Readout, alone: Option<usize>, height: f32) {
    let Some(Plot { across, bounds, bars, lines }) = &readout.plot else { return };
    let ([left, right], [low, high]) =
        (bounds[0], alone.map_or(bounds[1], |it| range(&lines[it].1)));
    let unit = if *across == Plot::TIME { " s" } else { "" };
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
    let frame = egui_plot::Plot::new(readout.overlay)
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
        .custom_x_axes(axis(AxisHints::new_x(), unit))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(36.0), ""))
        .label_formatter(|name, at| match name {
            "" => format!("{}{unit}", rounded(at.x)),
            _ => format!("{name} {} at {}{unit}", rounded(at.y), rounded(at.x)),
        });
    frame.show(&mut ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([left, low - room], [right, high + room]));
        if !bars.is_empty() {
            let width = 0.8 * (right - left) / bars.len() as f64;
            let bar = |&[x, y]: &[f64; 2]| {
                Bar::new(x, y).width(width).fill(color(theme::COOL)).stroke(egui::Stroke::NONE)
            };
            plot.bar_chart(BarChart::new("", bars.iter().map(bar).collect()).allow_hover(false));
        }
        for (place, ((ink, points), row)) in lines.iter().zip(&readout.rows).enumerate() {
            if alone.is_none_or(|it| it == place) {
                plot.line(Line::new(&row.name, points.clone()).color(color(*ink)).width(1.6));
            }
        }
    });
}
