//! What follows the `#` of a shared link: a built-in scene's name, or `v1.` and a scene's text,
//! compressed with zlib and written in URL-safe base64.

use std::fmt;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use bouncy_app::Source;
use bouncy_app::play::named;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

const VERSION: u32 = 1;
/// In characters. With the page's own address it is under the shortest limit of a current browser.
const MAX_PACKED: usize = 1_000_000;
/// In bytes.
const MAX_UNPACKED: usize = 8 << 20;
const COMPRESSION_LEVEL: u8 = 9;
/// A link that is cut short has stray bits at its end, and is told from a damaged one later.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Debug, PartialEq)]
pub enum Linked {
    BuiltIn(Source),
    Text(String),
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    /// With the name that may have been meant.
    NoSuchScene(Option<&'static str>),
    TooNew,
    CutShort,
    Damaged,
    TooLong,
    TooLarge,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchScene(Some(meant)) => {
                write!(f, "it names no built-in scene. Did you mean #{meant}?")
            }
            Self::NoSuchScene(None) => write!(f, "it names no built-in scene, or is cut short."),
            Self::TooNew => write!(f, "it was made by a later release of this page."),
            Self::CutShort => {
                write!(f, "it is cut short. Copy the whole of it, or ask for the scene as a file.")
            }
            Self::Damaged => {
                write!(f, "it is damaged. Copy it again, or ask for the scene as a file.")
            }
            Self::TooLong => write!(
                f,
                "it is over the limit of {MAX_PACKED} characters. Send the scene as a file."
            ),
            Self::TooLarge => write!(
                f,
                "its scene is over the limit of {} MiB. Send the scene as a file.",
                MAX_UNPACKED >> 20
            ),
        }
    }
}

pub fn pack(text: &str) -> Result<String, Fault> {
    if text.len() > MAX_UNPACKED {
        return Err(Fault::TooLarge);
    }
    let packed = BASE64.encode(compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL));
    Some(format!("v{VERSION}.{packed}")).filter(|it| it.len() <= MAX_PACKED).ok_or(Fault::TooLong)
}

pub fn unpack(fragment: &str) -> Result<Linked, Fault> {
    if fragment.len() > MAX_PACKED {
        return Err(Fault::TooLong);
    }
    // Mail wraps a long link, and a sentence ends in punctuation.
    let joined: String = fragment.split_whitespace().collect();
    let fragment =
        joined.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\'']);
    let (head, packed) = fragment.split_once('.').unwrap_or((fragment, ""));
    match head.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
        Some(VERSION) => inflate(packed.as_bytes()).map(Linked::Text),
        Some(0) => Err(Fault::Damaged),
        Some(_) => Err(Fault::TooNew),
        None => named(fragment).map(Linked::BuiltIn).map_err(Fault::NoSuchScene),
    }
}

fn inflate(packed: &[u8]) -> Result<String, Fault> {
    // One character alone holds no whole byte.
    let whole = &packed[..packed.len() - usize::from(packed.len() % 4 == 1)];
    let bytes = BASE64.decode(whole).map_err(|_| Fault::Damaged)?;
    let text =
        decompress_to_vec_zlib_with_limit(&bytes, MAX_UNPACKED).map_err(|error| {
            match error.status {
                TINFLStatus::FailedCannotMakeProgress => Fault::CutShort,
                TINFLStatus::HasMoreOutput => Fault::TooLarge,
                _ => Fault::Damaged,
            }
        })?;
    String::from_utf8(text).map_err(|_| Fault::Damaged)
}

#[cfg(test)]
mod tests {
    use bouncy_app::BUILT_IN;

    use super::*;

    const SCENE: &str = "title = 'Ein Stoß'\n[[ball]]\nposition = [100, 200]\nradius = 20\n";

    fn text(text: &str) -> Result<Linked, Fault> {
        Ok(Linked::Text(text.into()))
    }

    /// Every later release must open this one. It was made with Python's zlib and base64.
    #[test]
    fn a_link_of_version_1_opens() {
        assert_eq!(
            unpack(
                "v1.eJwrySzJSVWwVVB3zcxTCC7JPzxfnSs6OikxJyc2lqsgvzizJDM_DygfbWhgoKNgZGAQy1WUmJJZWgwUMzLgAgCeyBN1"
            ),
            text(SCENE)
        );
    }

    #[test]
    fn every_built_in_scene_opens_by_name_and_survives_packing() {
        for scene in &BUILT_IN {
            assert_eq!(unpack(scene.name), Ok(Linked::BuiltIn(Source::BuiltIn(scene))));
            assert_eq!(unpack(&pack(scene.text).unwrap()), text(scene.text));
        }
        assert_eq!(unpack("galtn"), Err(Fault::NoSuchScene(Some("galton"))));
    }

    #[test]
    fn a_link_cut_anywhere_is_said_to_be_cut_short() {
        let link = pack(BUILT_IN[0].text).unwrap();
        for length in "v1".len()..link.len() {
            assert_eq!(unpack(&link[..length]), Err(Fault::CutShort), "{length}");
        }
    }

    #[test]
    fn no_changed_character_gives_another_scene() {
        let link = pack(SCENE).unwrap();
        for (at, other) in
            (0..link.len()).flat_map(|at| ["A", "z", "_", "%", "é"].map(|it| (at, it)))
        {
            let outcome = unpack(&[&link[..at], other, &link[at + 1..]].concat());
            assert!(outcome.is_err() || outcome == text(SCENE), "{at} {other}");
        }
    }

    #[test]
    fn a_link_opens_as_mail_leaves_it() {
        let link = pack(SCENE).unwrap();
        assert_eq!(unpack(&format!("{}\r\n {}).", &link[..20], &link[20..])), text(SCENE));
        assert_eq!(unpack("Gas."), unpack("gas"));
    }

    #[test]
    fn the_limits_hold_both_ways_and_a_later_version_is_named() {
        let largest = " ".repeat(MAX_UNPACKED);
        assert!(unpack(&pack(&largest).unwrap()) == text(&largest));
        let over = largest + " ";
        assert_eq!(pack(&over), Err(Fault::TooLarge));
        let bomb = BASE64.encode(compress_to_vec_zlib(over.as_bytes(), 1));
        assert_eq!(unpack(&format!("v1.{bomb}")), Err(Fault::TooLarge));
        assert_eq!(unpack(&format!("v1.{}", "A".repeat(MAX_PACKED))), Err(Fault::TooLong));
        assert_eq!(unpack("v2.AAAA"), Err(Fault::TooNew));
    }
}
