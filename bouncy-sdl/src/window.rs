//! The window and its loop: events in, time forward, pixels out.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use bouncy_app::Source;
use bouncy_app::play::Playground;
use bouncy_core::{Vec2, vec2};
use bouncy_lab::{Atlas, Batch, Lab, Painter};
use egui::{CursorIcon, OutputCommand};
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::{Cursor, SystemCursor};
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};
use sdl2::{Sdl, VideoSubsystem};

use crate::desktop::Desktop;
use crate::keyboard::Keyboard;
use crate::{Meshes, SdlFormat, panels, pointer, typing};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const START_SIZE: (u32, u32) = (1100, 720);
/// Of the letters in the scene, in the panels' points.
const TEXT_HEIGHT: f32 = 16.0;

/// X11 reports no density, so the panels also grow once the window's shorter side is past this.
const LARGE_SIDE: f32 = 960.0;
/// In a window under this size they shrink, but by no more than the second figure.
const SMALL: (Vec2, f32) = (vec2(1040.0, 620.0), 0.8);
/// How long a paused window sleeps between looks at its scene file. Any event wakes it.
const IDLE_WAIT_MS: u32 = 100;

struct Viewer<'a> {
    lab: Lab<'a, Desktop>,
    keyboard: Keyboard,
    canvas: WindowCanvas,
    textures: &'a TextureCreator<WindowContext>,
    /// The scene's one texture, and what is in it.
    texture: Texture<'a>,
    painter: Painter<SdlFormat>,
    /// The panels' one texture.
    letters: Option<Texture<'a>>,
    meshes: Meshes,
    /// SDL shows a cursor only while it is kept.
    cursor: (SystemCursor, Option<Cursor>),
    began: Instant,
    /// Whether the last event was a click on the window's frame, which a `Quit` follows.
    is_closing: bool,
    /// As SDL's own default and the user's `SDL_VIDEO_ALLOW_SCREENSAVER` have it.
    allows_screen_saver: bool,
}

/// Shows the playground until the user quits.
pub fn run(playground: &mut Playground, fullscreen: bool) -> Result {
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    // SDL assumes a game, for which the whole desktop may lose its compositor.
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let sdl = sdl2::init()?;
    let video = open_display(&sdl)?;
    let (width, height) = START_SIZE;
    let mut window = video.window("bouncy", width, height);
    window.position_centered().resizable().allow_highdpi();
    if fullscreen {
        window.fullscreen_desktop();
    }
    let canvas = window.build()?.into_canvas().present_vsync().build()?;
    let textures = canvas.texture_creator();
    video.text_input().start();
    let mut viewer = Viewer::new(playground, canvas, &textures)?;

    let mut events = sdl.event_pump()?;
    loop {
        let started = Instant::now();
        viewer.lab.playground.advance(started);
        viewer.draw()?;
        viewer.serve_desktop()?;
        thread::sleep(viewer.shortest_frame().saturating_sub(started.elapsed()));
        let first = viewer.lab.is_idle().then(|| events.wait_event_timeout(IDLE_WAIT_MS)).flatten();
        for event in first.into_iter().chain(events.poll_iter()) {
            viewer.handle(&event)?;
            if viewer.lab.host.quits {
                return Ok(());
            }
        }
    }
}

fn open_display(sdl: &Sdl) -> Result<VideoSubsystem> {
    // With no display SDL falls back on a driver that draws nowhere, and would run unseen for ever.
    let is_seen = |video: &VideoSubsystem| {
        !matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev")
            || env::var_os("SDL_VIDEODRIVER").is_some()
    };
    let cause = match sdl.video() {
        Ok(video) if is_seen(&video) => return Ok(video),
        Ok(_) => "neither DISPLAY nor WAYLAND_DISPLAY names one".to_owned(),
        Err(cause) => cause,
    };
    Err(format!(
        "there is no display to open a window on ({cause}); \
         use bouncy-term in a terminal, or bouncy-run to write pictures"
    )
    .into())
}

/// Real pixels to one of SDL's points.
fn density(canvas: &WindowCanvas) -> Result<f32> {
    Ok(canvas.output_size()?.0.max(1) as f32 / canvas.window().size().0.max(1) as f32)
}

/// The window's size in real pixels, and how many of those the panels' point takes.
fn measure(canvas: &WindowCanvas) -> Result<(Vec2, f32)> {
    let ((width, height), density) = (canvas.output_size()?, density(canvas)?);
    let size = vec2(width as f32, height as f32);
    let fitting = (size.x / SMALL.0.x).min(size.y / SMALL.0.y).clamp(SMALL.1 * density, density);
    let wanted = TEXT_HEIGHT * fitting.max(size.x.min(size.y) / LARGE_SIDE);
    Ok((size, wanted.round().clamp(1.0, Atlas::MAX_TEXT_HEIGHT) / TEXT_HEIGHT))
}

impl<'a> Viewer<'a> {
    fn new(
        playground: &'a mut Playground,
        canvas: WindowCanvas,
        textures: &'a TextureCreator<WindowContext>,
    ) -> Result<Self> {
        let (size, scale) = measure(&canvas)?;
        let painter = Painter::new(TEXT_HEIGHT * scale);
        Ok(Self {
            lab: Lab::new(playground, Desktop::default(), painter.screen(size), scale),
            keyboard: Keyboard::default(),
            allows_screen_saver: canvas.window().subsystem().is_screen_saver_enabled(),
            canvas,
            textures,
            texture: panels::texture(textures, [Atlas::SIDE; 2])?,
            painter,
            letters: None,
            meshes: Meshes::default(),
            cursor: (SystemCursor::Arrow, None),
            began: Instant::now(),
            is_closing: false,
        })
    }

    /// The title, the cursor, the clipboard, the whole screen and the screen saver.
    fn serve_desktop(&mut self) -> Result {
        let (output, playground) = (self.lab.take_platform_output(), &*self.lab.playground);
        let window = self.canvas.window_mut();
        let mark = if playground.is_saved() { "" } else { "*" };
        let title = format!("{}{mark} - bouncy", playground.title());
        if window.title() != title {
            window.set_title(&title)?;
        }
        let shape = match output.cursor_icon {
            CursorIcon::Text => SystemCursor::IBeam,
            CursorIcon::ResizeHorizontal => SystemCursor::SizeWE,
            _ => SystemCursor::Arrow,
        };
        if self.cursor.0 != shape {
            self.cursor = (shape, Cursor::from_system(shape).ok().inspect(Cursor::set));
        }
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                window.subsystem().clipboard().set_clipboard_text(&text).ok();
            }
        }
        if mem::take(&mut self.lab.host.toggles_fullscreen) {
            window.set_fullscreen(match window.fullscreen_state() {
                FullscreenType::Off => FullscreenType::Desktop,
                _ => FullscreenType::Off,
            })?;
        }
        // Only a running scene is worth keeping the screen awake for.
        if self.allows_screen_saver || playground.is_paused() {
            window.subsystem().enable_screen_saver();
        } else {
            window.subsystem().disable_screen_saver();
        }
        Ok(())
    }

    /// Fits the picture to the window's real pixels, which change with its size and its monitor.
    fn fit(&mut self) -> Result {
        let (size, scale) = measure(&self.canvas)?;
        self.lab.resize(self.painter.fit(size, TEXT_HEIGHT * scale), scale);
        Ok(())
    }

    /// The limit for when vsync does not wait: a little under one refresh, so the two never fight.
    fn shortest_frame(&self) -> Duration {
        let window = self.canvas.window();
        let mode =
            window.display_index().and_then(|at| window.subsystem().current_display_mode(at));
        let rate = mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate > 0).unwrap_or(60);
        Duration::from_secs_f32(0.97 / rate as f32)
    }

    fn handle(&mut self, event: &Event) -> Result {
        let is_close = matches!(event, Event::Window { win_event: WindowEvent::Close, .. });
        let was_closing = mem::replace(&mut self.is_closing, is_close);
        match event {
            Event::Quit { .. } if was_closing => self.lab.quit(),
            // A signal or the end of the session, which will not wait for an answer.
            Event::Quit { .. } => self.lab.host.quits = true,
            Event::DropFile { filename, .. } => {
                self.lab.playground.open(&Source::File(filename.into()));
            }
            // Every texture is lost, not only its pixels.
            Event::RenderDeviceReset { .. } => {
                self.texture = panels::texture(self.textures, [Atlas::SIDE; 2])?;
                self.painter.start_over();
                self.lab.start_over();
                self.fit()?;
            }
            Event::Window { .. } | Event::RenderTargetsReset { .. } => self.fit()?,
            _ => {}
        }
        let scale = density(&self.canvas)? / self.lab.pixels_per_point();
        if let Some(event) = pointer::event(event, scale) {
            self.lab.pointer(event);
        }
        let typed = typing::event(event, &self.canvas.window().subsystem().clipboard());
        self.lab.keyboard(self.keyboard.inputs(event), typed.into_iter().collect());
        Ok(())
    }

    fn draw(&mut self) -> Result {
        let has_new_panels = self.lab.update(self.began.elapsed().as_secs_f64());
        let has_moved = self.painter.paint(self.lab.playground);
        if let Some(pixels) = self.painter.atlas.take_changes() {
            self.texture.update(None, pixels, 4 * Atlas::SIDE)?;
        }
        if has_new_panels {
            panels::update_letters(&mut self.letters, self.textures, self.lab.take_textures())?;
            self.meshes.build(self.lab.primitives(), self.lab.pixels_per_point());
        }
        if has_moved || has_new_panels {
            let Batch { vertices, indices } = &self.painter.batch;
            self.canvas.clear();
            self.canvas.render_geometry(vertices, Some(&self.texture), indices)?;
            self.meshes.draw(&mut self.canvas, self.letters.as_ref())?;
            self.canvas.present();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use bouncy_app::play::{Input, Key};
    use sdl2::pixels::PixelFormatEnum;

    use super::*;

    /// One test, since SDL may be started on only one thread.
    #[test]
    fn a_paused_viewer_allows_the_screen_saver_and_redraws_after_a_device_reset() -> Result {
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
        let video = sdl2::init()?.video()?;
        video.disable_screen_saver();
        let canvas = video.window("", 400, 300).build()?.into_canvas().software().build()?;
        let textures = canvas.texture_creator();
        let mut playground = Playground::new(Source::default())?;
        let mut viewer = Viewer::new(&mut playground, canvas, &textures)?;
        for is_paused in [true, false, true] {
            viewer.lab.playground.input(Input::Key(Key::Char(' ')));
            viewer.serve_desktop()?;
            assert_eq!(video.is_screen_saver_enabled(), is_paused);
        }

        viewer.draw()?;
        let before = viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?;
        viewer.texture = textures.create_texture_static(None, 1, 1)?;
        viewer.letters = None;
        viewer.canvas.clear();
        assert!(before != viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?);
        viewer.handle(&Event::RenderDeviceReset { timestamp: 0 })?;
        viewer.draw()?;
        assert!(before == viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?);
        Ok(())
    }
}
