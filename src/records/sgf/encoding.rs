//! An SGF file names its own encoding, in `CA`.

use encoding_rs::{Encoding, UTF_8};

use super::syntax;
use crate::records::with_plain_line_ends;

const MAX_LABEL_BYTES: usize = 32;

/// The file in the encoding that it declares for this game, if it does, and then as UTF-8.
pub fn texts(bytes: &[u8], game: usize) -> Vec<String> {
    let as_utf8 = with_plain_line_ends(&UTF_8.decode(bytes).0);
    // Where a value ends depends on the encoding, so only decoding shows whether a label is in the root node.
    let if_declared = |encoding: &'static Encoding| {
        let (text, used, is_malformed) = encoding.decode(bytes);
        let loses_brackets = text.matches(']').count() != as_utf8.matches(']').count();
        // An editor that saves a file as UTF-8 leaves its CA as it was.
        let was_converted = (is_malformed || loses_brackets) && str::from_utf8(bytes).is_ok();
        (used == encoding && !was_converted && declared(&text, game) == Some(encoding))
            .then(|| with_plain_line_ends(&text))
    };
    let as_declared = labels(bytes).into_iter().find_map(if_declared);
    as_declared.into_iter().chain([as_utf8]).collect()
}

/// Each encoding other than UTF-8 whose name is in brackets, anywhere in the file.
fn labels(bytes: &[u8]) -> Vec<&'static Encoding> {
    let mut encodings = Vec::new();
    for after_bracket in bytes.split(|&byte| byte == b'[').skip(1) {
        let value = after_bracket.split(|&byte| byte == b']').next().filter(|value| value.len() <= MAX_LABEL_BYTES);
        if let Some(encoding) =
            value.and_then(named).filter(|&encoding| encoding != UTF_8 && !encodings.contains(&encoding))
        {
            encodings.push(encoding);
        }
    }
    encodings
}

/// A game with no `CA` has that of the file's first.
fn declared(text: &str, game: usize) -> Option<&'static Encoding> {
    let trees = syntax::trees(text).ok()?;
    let label = |index: usize| trees.get(index)?.root_value("CA");
    named(label(game).or_else(|| label(0))?.as_bytes())
}

/// A label that can be read as ASCII is not in UTF-16, whatever it says.
fn named(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).map(Encoding::output_encoding)
}
