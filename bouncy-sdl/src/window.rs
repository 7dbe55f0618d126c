//! The window and its loop: events in, time forward, pixels out.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use bouncy_app::picture::{Picture, Screen};
use bouncy_app::play::{Input, Playground, Request};
use bouncy_core::vec2;
use sdl2::event::Event;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{BlendMode, ScaleMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};
use sdl2::{Sdl, VideoSubsystem};

use crate::keyboard::Keyboard;
use crate::{Atlas, Batch, pointer};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const START_SIZE: (u32, u32) = (1100, 720);
/// In points.
const TEXT_HEIGHT: f32 = 16.0;
pub(crate) const MAX_TEXT_HEIGHT: f32 = 48.0;
/// How long a paused window sleeps between looks at its scene file. Any event wakes it.
const IDLE_WAIT_MS: u32 = 100;

struct Viewer<'a> {
    playground: Playground,
    keyboard: Keyboard,
    canvas: WindowCanvas,
    textures: &'a TextureCreator<WindowContext>,
    texture: Texture<'a>,
    atlas: Atlas,
    batch: Batch,
    text_height: f32,
    /// Pixels to a point.
    density: f32,
    picture: Picture,
    shown: Picture,
    /// As SDL's own default and the user's `SDL_VIDEO_ALLOW_SCREENSAVER` have it.
    allows_screen_saver: bool,
}

/// Shows the playground until the user quits.
pub fn run(playground: Playground, fullscreen: bool) -> Result {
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
        viewer.playground.advance(started);
        viewer.draw()?;
        viewer.mind_screen_saver();
        thread::sleep(viewer.shortest_frame().saturating_sub(started.elapsed()));
        let idle = viewer.playground.is_idle();
        let first = idle.then(|| events.wait_event_timeout(IDLE_WAIT_MS)).flatten();
        for event in first.into_iter().chain(events.poll_iter()) {
            if viewer.handle(&event)? == Some(Request::Quit) {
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

fn atlas_texture(textures: &TextureCreator<WindowContext>) -> Result<Texture<'_>> {
    let side = Atlas::SIDE as u32;
    let mut texture = textures.create_texture_static(PixelFormatEnum::RGBA32, side, side)?;
    texture.set_blend_mode(BlendMode::Blend);
    texture.set_scale_mode(ScaleMode::Linear);
    Ok(texture)
}

impl<'a> Viewer<'a> {
    fn new(
        playground: Playground,
        canvas: WindowCanvas,
        textures: &'a TextureCreator<WindowContext>,
    ) -> Result<Self> {
        let mut viewer = Self {
            playground,
            keyboard: Keyboard::default(),
            allows_screen_saver: canvas.window().subsystem().is_screen_saver_enabled(),
            canvas,
            textures,
            texture: atlas_texture(textures)?,
            atlas: Atlas::new(TEXT_HEIGHT),
            batch: Batch::default(),
            text_height: TEXT_HEIGHT,
            density: 1.0,
            picture: Picture::default(),
            shown: Picture::default(),
        };
        viewer.measure()?;
        Ok(viewer)
    }

    /// Only a running scene is worth keeping the screen awake for. SDL ignores what changes nothing.
    fn mind_screen_saver(&self) {
        let video = self.canvas.window().subsystem();
        if self.allows_screen_saver || self.playground.is_paused() {
            video.enable_screen_saver();
        } else {
            video.disable_screen_saver();
        }
    }

    /// Fits the picture to the window's real pixels, which change with its size and its monitor.
    fn measure(&mut self) -> Result {
        let (width, height) = self.canvas.output_size()?;
        let size = vec2(width as f32, height as f32);
        self.density = size.x / self.canvas.window().size().0.max(1) as f32;
        // X11 reports no density, so text also grows with a large window.
        let wanted = (TEXT_HEIGHT * self.density)
            .max(size.y.min(size.x) / 60.0)
            .round()
            .min(MAX_TEXT_HEIGHT);
        if mem::replace(&mut self.text_height, wanted) != wanted {
            self.atlas = Atlas::new(wanted);
        }
        self.playground.input(Input::Resize(Screen::new(size, self.atlas.cell())));
        self.shown = Picture::default();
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

    fn handle(&mut self, event: &Event) -> Result<Option<Request>> {
        match event {
            Event::Quit { .. } => return Ok(Some(Request::Quit)),
            // Every texture is lost, not only its pixels.
            Event::RenderDeviceReset { .. } => {
                self.texture = atlas_texture(self.textures)?;
                self.atlas = Atlas::new(self.text_height);
                self.measure()?;
            }
            Event::Window { .. } | Event::RenderTargetsReset { .. } => self.measure()?,
            _ => {}
        }
        for input in [self.keyboard.inputs(event), pointer::inputs(event, self.density)].concat() {
            match self.playground.input(input) {
                Some(Request::Quit) => return Ok(Some(Request::Quit)),
                Some(Request::Fullscreen) => {
                    let window = self.canvas.window_mut();
                    window.set_fullscreen(match window.fullscreen_state() {
                        FullscreenType::Off => FullscreenType::Desktop,
                        _ => FullscreenType::Off,
                    })?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn draw(&mut self) -> Result {
        if !self.playground.paint(&mut self.picture) {
            return Ok(());
        }
        let moved = self.picture.above_status_line() != self.shown.above_status_line();
        self.playground.count_frame(moved);
        if !moved && self.picture.layers.last() == self.shown.layers.last() {
            return Ok(());
        }
        let title = format!("{} - bouncy", self.playground.title());
        if self.canvas.window().title() != title {
            self.canvas.window_mut().set_title(&title)?;
        }
        self.batch.build(&self.picture, &mut self.atlas);
        if let Some(pixels) = self.atlas.take_changes() {
            self.texture.update(None, pixels, 4 * Atlas::SIDE)?;
        }
        self.canvas.clear();
        self.canvas.render_geometry(
            &self.batch.vertices,
            Some(&self.texture),
            &self.batch.indices,
        )?;
        self.canvas.present();
        mem::swap(&mut self.picture, &mut self.shown);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use bouncy_app::Source;
    use bouncy_app::play::Key;

    use super::*;

    /// One test, since SDL may be started on only one thread.
    #[test]
    fn a_paused_viewer_allows_the_screen_saver_and_redraws_after_a_device_reset() -> Result {
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "dummy", &sdl2::hint::Hint::Override);
        let video = sdl2::init()?.video()?;
        video.disable_screen_saver();
        let canvas = video.window("", 400, 300).build()?.into_canvas().software().build()?;
        let textures = canvas.texture_creator();
        let mut viewer = Viewer::new(Playground::new(Source::default())?, canvas, &textures)?;
        for is_paused in [true, false, true] {
            viewer.playground.input(Input::Key(Key::Char(' ')));
            viewer.mind_screen_saver();
            assert_eq!(video.is_screen_saver_enabled(), is_paused);
        }

        viewer.draw()?;
        let before = viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?;
        viewer.texture = textures.create_texture_static(None, 1, 1)?;
        viewer.canvas.clear();
        assert!(before != viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?);
        viewer.handle(&Event::RenderDeviceReset { timestamp: 0 })?;
        viewer.draw()?;
        assert!(before == viewer.canvas.read_pixels(None, PixelFormatEnum::RGB24)?);
        Ok(())
    }
}
