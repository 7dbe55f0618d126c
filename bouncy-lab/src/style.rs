//! The panels' colours, letters and spacing.

use bouncy_app::Color;
use bouncy_app::picture::theme;
use egui::style::ScrollStyle;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke,
    SurrenderFocusOn, TextStyle, Theme, Visuals, vec2,
};
use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};

pub const fn color(Color { r, g, b }: Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub const PANEL: Color32 = color(theme::PANEL);
pub const TEXT: Color32 = color(theme::TEXT);
pub const DIM: Color32 = color(theme::DIM);
pub const ACCENT: Color32 = color(theme::ACCENT);
pub const REFUSAL: Color32 = color(theme::WARM);
pub const RULE: Color32 = Color32::from_rgb(46, 53, 72);
/// Behind fields and plots.
pub const WELL: Color32 = Color32::from_rgb(14, 17, 26);
const RAISED: Color32 = Color32::from_rgb(42, 49, 68);
const HOVERED: Color32 = Color32::from_rgb(60, 70, 96);
const CHOSEN: Color32 = Color32::from_rgb(38, 92, 158);

/// In points, like every size in the panels.
pub const ROW_HEIGHT: f32 = 22.0;
pub const BUTTON_HEIGHT: f32 = 26.0;

/// Only a program that turns on egui's own fonts has its emoji too, which a page has no room for.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let faces = [(FontFamily::Proportional, UBUNTU_LIGHT), (FontFamily::Monospace, HACK_REGULAR)];
    let names = faces.clone().map(|(family, _)| family.to_string());
    for (family, face) in faces {
        fonts.font_data.insert(family.to_string(), FontData::from_static(face).into());
        let list = fonts.families.entry(family.clone()).or_default();
        list.insert(0, family.to_string());
        list.extend(names.iter().filter(|name| **name != family.to_string()).cloned());
    }
    fonts
}

pub fn context() -> Context {
    let context = Context::default();
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.0),
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Heading, 16.0),
        ];
        style.text_styles.extend(sizes.map(|(name, size)| (name, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(4.0, 3.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.scroll = ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        // A paused window draws nothing, so nothing fades or blinks.
        style.animation_time = 0.0;
        style.visuals.text_cursor.blink = false;
        tint(&mut style.visuals);
    });
    context
}

fn tint(visuals: &mut Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.weak_text_color = Some(DIM);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = RULE;
    let looks = [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, CHOSEN),
        (&mut widgets.open, HOVERED),
    ];
    for (look, fill) in looks {
        (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) = (fill, fill, TEXT);
        (look.corner_radius, look.expansion) = (CornerRadius::same(4), 0.0);
    }
    widgets.inactive.bg_fill = HOVERED;
}
