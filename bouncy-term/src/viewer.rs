//! The loop: events in, time forward, cells out.

use std::io::{self, IsTerminal, stdout};
use std::ops::ControlFlow;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use bouncy_app::picture::{Picture, Screen};
use bouncy_app::play::{Input, Playground, Request};
use crossterm::event::Event as TerminalEvent;

use crate::events::{self, Event};
use crate::link::Link;
use crate::translate::Keyboard;
use crate::{Colors, Encoder, Session, Style, translate};

const FRAME: Duration = Duration::from_micros(16_667);

struct Viewer<'a> {
    playground: &'a mut Playground,
    #[cfg_attr(not(unix), expect(dead_code, reason = "with no suspending, it is only dropped"))]
    session: Session,
    keyboard: Keyboard,
    encoder: Encoder,
    screen: Screen,
}

/// Shows the playground until the user quits or the terminal goes away.
pub fn run(playground: &mut Playground, style: Option<Style>) -> io::Result<()> {
    let (sender, events) = channel();
    events::forward_signals(sender.clone())?;
    let session = Session::start()?;
    events::forward_input(sender.clone());
    let link = Link::open(sender);
    let colors = Colors::from_environment();
    let encoder = Encoder::new(style.unwrap_or(Style::suiting(colors)), colors);
    let mut viewer = Viewer {
        playground,
        session,
        keyboard: Keyboard::default(),
        encoder,
        screen: translate::screen(),
    };
    viewer.start_over();

    let mut picture = Picture::default();
    // A terminal can vanish without a SIGHUP, under nohup for one.
    while stdout().is_terminal() {
        let started = Instant::now();
        viewer.playground.advance(started);
        if !link.is_busy() && viewer.playground.paint(&mut picture) {
            let frame = viewer.encoder.encode(&picture, viewer.screen)?;
            viewer.playground.count_frame(frame.moved);
            link.send(frame.bytes);
        }
        while let Ok(event) = events.recv_timeout(FRAME.saturating_sub(started.elapsed())) {
            if viewer.handle(event)?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

impl Viewer<'_> {
    fn start_over(&mut self) {
        self.screen = translate::screen();
        self.playground.input(Input::Resize(self.screen));
        self.encoder.forget_screen();
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<()>> {
        match event {
            Event::Terminal(TerminalEvent::Key(key)) => {
                let input = self.keyboard.input(key, Instant::now());
                match input.and_then(|input| self.playground.input(input)) {
                    Some(Request::Quit) => return Ok(ControlFlow::Break(())),
                    Some(Request::NextStyle) => self.encoder.next_style(),
                    #[cfg(unix)]
                    Some(Request::Suspend) => self.session.suspend_job()?,
                    _ => {}
                }
            }
            Event::Terminal(TerminalEvent::Mouse(mouse)) => {
                for input in translate::mouse(mouse, self.screen.cell) {
                    self.playground.input(input);
                }
            }
            Event::Terminal(TerminalEvent::Resize(..)) => self.start_over(),
            Event::Terminal(_) => {}
            #[cfg(unix)]
            Event::Suspend => self.session.stop_process()?,
            #[cfg(unix)]
            Event::Resume => {
                self.session.take()?;
                self.start_over();
            }
            Event::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }
}
