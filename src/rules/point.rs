//! Cells as people name them: `c5`, `(3,5)`, `3 5`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A column `x` and a row `y`, both from 1, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct NotAPoint;

impl FromStr for Point {
    type Err = NotAPoint;

    fn from_str(text: &str) -> Result<Self, NotAPoint> {
        let text = text.trim();
        let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let (first, second) = halves(bracketed.unwrap_or(text).trim()).ok_or(NotAPoint)?;
        let (x, y) = match (column_number(first), column_number(second)) {
            (Some(x), _) => (Ok(x), second.parse()),
            (_, Some(x)) => (Ok(x), first.parse()),
            _ => (first.parse(), second.parse()),
        };
        Ok(Self { x: x.or(Err(NotAPoint))?, y: y.or(Err(NotAPoint))? })
    }
}

/// Splits at a comma, at a space, or where letters meet digits.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace)).or_else(|| {
        let starts_with_letter = text.starts_with(char::is_alphabetic);
        let seam = text.find(|c: char| c.is_alphabetic() != starts_with_letter)?;
        Some(text.split_at(seam))
    })?;
    Some((first.trim(), second.trim()))
}

fn column_number(letters: &str) -> Option<i64> {
    let number = letters.bytes().try_fold(0_i64, |number, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        number.checked_mul(26)?.checked_add(digit.into())
    });
    number.filter(|&number| number > 0)
}

/// A column's name as in a spreadsheet: 1 is `a`, 27 is `aa`.
pub fn column_letters(x: i64) -> String {
    if x < 1 {
        return String::new();
    }
    let mut letters = column_letters((x - 1) / 26);
    letters.push(char::from(b'a' + ((x - 1) % 26) as u8));
    letters
}

impl Point {
    /// Such as `h8`.
    pub fn name(self) -> String {
        format!("{}{}", column_letters(self.x), self.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({},{})", self.name(), self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_cell() {
        for text in ["c5", "C5", " c 5 ", "c,5", "5c", "5 C", "(3,5)", "( 3 , 5 )", "3,5", "3\t5", "(c5)"] {
            assert_eq!(text.parse(), Ok(Point { x: 3, y: 5 }), "{text}");
        }
    }

    #[test]
    fn text_that_names_no_one_cell_is_refused() {
        for text in ["", "c", "35", "c c", "3,5,7", "(3,5", "3.5", "c5d", "가5", "99999999999999999999,1"] {
            assert_eq!(text.parse::<Point>(), Err(NotAPoint), "{text}");
        }
    }

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        for (x, letters) in [(1, "a"), (26, "z"), (27, "aa"), (30, "ad"), (52, "az"), (100, "cv")] {
            assert_eq!(column_letters(x), letters);
            assert_eq!(column_number(letters), Some(x));
        }
    }
}
