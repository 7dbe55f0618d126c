//! Keeps the page's text and the running scene the same, and makes links of them.

use std::rc::Rc;

use bouncy_app::play::{Playground, Version};
use bouncy_app::{Draft, Source, printable};
use web_time::Instant;

use crate::frame::News;
use crate::link::{self, Linked};
use crate::message::Errand;

/// After writing a scene out, wait this many times as long, so that a large one stays playable.
const REST_AFTER_WRITING: u32 = 4;
/// Of a scene from a link, which holds only its text.
const LINKED_NAME: &str = "shared";

#[derive(Default)]
pub struct Document {
    /// The one that the page has the text of.
    told: Option<Version>,
    rests_until: Option<Instant>,
}

fn problem(why: String) -> News {
    News::Problem { why: printable(&why) }
}

impl Document {
    pub fn run(&mut self, errand: Errand, playground: &mut Playground, news: &mut Vec<News>) {
        let (draft, was_typed) = match errand {
            Errand::Open { key, name, text } => (Draft { key, name, text }, false),
            Errand::Edit { key, name, text } => (Draft { key, name, text }, true),
            Errand::Follow { key, fragment } => match link::unpack(&fragment) {
                Ok(Linked::BuiltIn(source)) => {
                    playground.open(&source);
                    return news.push(self.tell(playground, false));
                }
                Ok(Linked::Text(text)) => (Draft { key, name: LINKED_NAME.into(), text }, false),
                Err(fault) => {
                    news.extend(self.change(playground));
                    return news.push(problem(format!("This link cannot be opened: {fault}")));
                }
            },
            Errand::Share { key } => {
                let link = share(key, playground);
                return news.push(
                    link.unwrap_or_else(|why| problem(format!("No link can be made: {why}"))),
                );
            }
        };
        news.push(self.start(Rc::new(draft), was_typed, playground));
    }

    fn start(&mut self, draft: Rc<Draft>, was_typed: bool, playground: &mut Playground) -> News {
        let source = Source::Draft(draft.clone());
        if was_typed {
            playground.reload(&source)
        } else {
            playground.open(&source)
        }
        let Some(error) = playground.take_error() else { return self.tell(playground, was_typed) };
        // The page is to go on showing the text that was refused.
        self.told = playground.version();
        let (key, name, text) = (draft.key.clone(), draft.name.clone(), draft.text.clone());
        News::Refused { key, name, text, line: error.line(), why: error.to_string() }
    }

    /// Whether the page has yet to hear of a change.
    pub fn is_behind(&self, playground: &Playground) -> bool {
        playground.version().is_some_and(|version| Some(version) != self.told)
    }

    /// The text, if it has changed.
    pub fn change(&mut self, playground: &mut Playground) -> Option<News> {
        let is_rested = self.rests_until.is_none_or(|until| Instant::now() >= until);
        (is_rested && self.is_behind(playground)).then(|| self.tell(playground, false))
    }

    fn tell(&mut self, playground: &mut Playground, was_typed: bool) -> News {
        let (started, text) = (Instant::now(), playground.text());
        self.rests_until = Some(Instant::now() + REST_AFTER_WRITING * started.elapsed());
        self.told = playground.version();
        let (source, is_edited) = (playground.scenes().1, playground.is_edited());
        let key = if let Source::Draft(draft) = source { Some(draft.key.clone()) } else { None };
        match text {
            Ok(text) => News::Scene { key, name: source.name(), text, is_edited, was_typed },
            Err(error) => problem(format!("The scene cannot be written as text: {error}.")),
        }
    }
}

/// Text does not hold all that an edited world remembers, so that is started again from the text.
/// It is then the very run that the link opens.
fn share(key: String, playground: &mut Playground) -> Result<News, String> {
    let (source, has_restarted) = (playground.scenes().1.clone(), playground.is_edited());
    if let (Source::BuiltIn(scene), false) = (&source, has_restarted) {
        return Ok(News::Link { fragment: scene.name.into(), has_restarted });
    }
    let text = playground.text().map_err(|error| error.to_string())?;
    let fragment = link::pack(&text).map_err(|fault| fault.to_string())?;
    if has_restarted {
        playground.reload(&Source::Draft(Rc::new(Draft { key, name: source.name(), text })));
        playground.take_error().map_or(Ok(()), |error| Err(error.to_string()))?;
        playground.say("restarted from the scene's text, as the link will open it");
    }
    Ok(News::Link { fragment, has_restarted })
}
