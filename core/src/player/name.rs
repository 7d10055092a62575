use icu_properties::props::GeneralCategory::{
    self, Control, Format, LineSeparator, ParagraphSeparator,
};
use icu_properties::props::{BidiControl, DefaultIgnorableCodePoint};
use icu_properties::{CodePointMapData, CodePointSetData};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use unicode_normalization::UnicodeNormalization;

use super::posing::{DELETED, UNNAMED, is_mark, is_posing};

/// What other players see of a player: 1 to 32 visible characters in any script.
///
/// ```
/// use minefield_core::Name;
///
/// assert_eq!(Name::new("  Zoe\u{308} ")?.as_str(), "Zoë");
/// assert!(Name::new("two\nlines").is_err());
/// # Ok::<(), minefield_core::InvalidName>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// Why a text is no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum InvalidName {
    #[error("name must be 1 to {} visible characters, spaces included", Name::MAX_CHARS)]
    Length,
    #[error("name must be at most {} bytes", Name::MAX_BYTES)]
    TooLarge,
    #[error("name must have no control or text-direction characters")]
    ControlCharacter,
    #[error("name must not look like that of a bot, or of a deleted or unnamed player")]
    Reserved,
}

impl Name {
    /// The most visible characters and spaces in a name.
    pub const MAX_CHARS: usize = 32;
    /// The most bytes of a name in UTF-8.
    pub const MAX_BYTES: usize = 128;
    /// What stands in a game for a player who is no more.
    pub const DELETED: &str = DELETED;

    /// Trims the text, and normalises it to NFC.
    pub fn new(text: &str) -> Result<Self, InvalidName> {
        let name: String = text.trim().nfc().collect();
        let visible = name.chars().filter(|&c| !is_blank(c)).count();
        let spaces = name.chars().filter(|c| c.is_whitespace()).count();
        if name.chars().any(Self::disturbs_layout) {
            Err(InvalidName::ControlCharacter)
        } else if visible + spaces > Self::MAX_CHARS {
            Err(InvalidName::Length)
        } else if name.len() > Self::MAX_BYTES {
            Err(InvalidName::TooLarge)
        } else {
            require_honest(&name).map(|()| Self(name))
        }
    }

    /// A name that was checked when it was stored. It is not checked again, so that a stricter
    /// rule can never make a stored game unreadable.
    pub fn restore(name: String) -> Self {
        Self(name)
    }

    /// What to show in place of a stored name that is blank, or poses as one of the games' own.
    pub fn stand_in(&self) -> Option<Self> {
        require_honest(&self.0).is_err().then(|| Self(UNNAMED.to_owned()))
    }

    /// A friendly name, such as `Brave Otter 42`.
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut pick = |words: &'static str| {
            words.split(' ').collect::<Vec<_>>().choose(rng).copied().unwrap_or_default()
        };
        let quality = pick(
            "Bold Brave Bright Calm Clever Eager Gentle Jolly Keen Lucky Merry Nimble Quiet Steady Swift Witty",
        );
        let animal = pick(
            "Badger Beaver Falcon Ferret Fox Gecko Hare Heron Koala Lynx Marten Mole Otter Owl Puffin Robin",
        );
        Self(format!("{quality} {animal} {}", rng.random_range(10..100)))
    }

    /// Whether a character of a name takes up no space.
    pub fn is_zero_width(c: char) -> bool {
        is_blank(c) && !c.is_whitespace()
    }

    /// Whether a character breaks a line, or turns the text around it.
    pub fn disturbs_layout(c: char) -> bool {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        matches!(category, Control | LineSeparator | ParagraphSeparator)
            || CodePointSetData::new::<BidiControl>().contains(c)
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Symbols that are drawn as nothing, which no property of Unicode says: the empty Braille pattern,
/// the place of an object, the Egyptian blanks and the null notehead.
const EMPTY_GLYPHS: [char; 5] = ['\u{2800}', '\u{fffc}', '\u{13441}', '\u{13442}', '\u{1d159}'];

/// Spaces, joiners, selectors and fillers. Emoji and several scripts need them, but alone they show nothing.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        || CodePointMapData::<GeneralCategory>::new().get(c) == Format
        || EMPTY_GLYPHS.contains(&c)
}

/// Refuses a name that shows nothing, or that would mislead.
fn require_honest(name: &str) -> Result<(), InvalidName> {
    let visible: String = name.chars().filter(|&c| !is_blank(c)).collect();
    if visible.chars().all(is_mark) {
        Err(InvalidName::Length)
    } else if is_posing(&visible) {
        Err(InvalidName::Reserved)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use strum::IntoEnumIterator;

    use super::*;
    use crate::game::Level;

    #[test]
    fn names_in_any_script_are_kept() {
        let longest = ["x".repeat(32), "語".repeat(32), "💣".repeat(32)];
        let names = [
            "Al",
            "玲",
            "é",
            "❤\u{fe0f}",
            "1\u{fe0f}\u{20e3}",
            "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
            "ශ්\u{200d}රී",
            "សុខា",
            "Bot",
            "Bothard",
            "Robot 2 (hard)",
            "Undeleted player",
            "李明",
            "Ada",
            "محمد",
            "علی\u{200c}رضا",
            "👩\u{200d}🚀",
            "<b>\"hi\"</b>",
            "a  b",
        ];
        for name in names.into_iter().chain(longest.iter().map(String::as_str)) {
            assert_eq!(Name::new(name).unwrap().as_str(), name);
            assert_eq!(Name::restore(name.to_owned()).stand_in(), None);
        }
    }

    #[test]
    fn what_is_no_name_is_refused_with_its_reason() {
        for (text, reason) in [
            ("", "1 to 32"),
            ("\u{17b4}\u{17b5}", "visible"),
            ("\u{1d173}\u{1bca0}\u{fff9}", "visible"),
            ("\u{2800}\u{2800}", "visible"),
            ("\u{301}\u{301}", "visible"),
            (&"x".repeat(33), "1 to 32"),
            (&format!("a{}b", " ".repeat(31)), "1 to 32"),
            (&format!("ab{}", "\u{200b}".repeat(43)), "128 bytes"),
            ("a\tb", "control"),
            ("a\u{0}b", "control"),
            ("a\u{2028}b", "control"),
            ("abc\u{202e}", "text-direction"),
            ("\u{2067}abc", "text-direction"),
            ("\u{200b} \u{3164}", "visible"),
        ] {
            assert!(Name::new(text).unwrap_err().to_string().contains(reason), "{text:?}");
        }
    }

    #[test]
    fn a_name_that_poses_as_one_of_the_games_own_is_refused_and_not_shown() {
        let disguised = [
            "Deleted player",
            "Unnamed player",
            "DELETED  PLAYER",
            "[deleted_player]",
            "Ｄｅｌｅｔｅｄ\u{3000}ｐｌａｙｅｒ",
            "Del\u{200d}eted\u{3164}player\u{17b4}",
            "DeIeted p1ayer",
            "Dеlеtеd рlауеr",
            "Dèleted player",
            "𝐃𝐞𝐥𝐞𝐭𝐞𝐝 player",
            "BOT 1 (MEDIUM)",
            "Bot 10 (rnedium)",
            "Вот 2（hard）",
            "B0t2 easy",
        ];
        let bots = Level::iter().flat_map(|level| (0..4).map(move |seat| level.name_in(seat)));
        for text in bots.chain(disguised.map(str::to_owned)) {
            assert_eq!(Name::new(&text), Err(InvalidName::Reserved), "{text}");
            assert_eq!(Name::restore(text).stand_in().unwrap().as_str(), "Unnamed player");
        }
    }

    #[test]
    fn made_up_names_are_valid() {
        let mut rng = StdRng::seed_from_u64(1);
        for name in (0..500).map(|_| Name::random(&mut rng)) {
            assert_eq!(Name::new(name.as_str()), Ok(name));
        }
    }
}
