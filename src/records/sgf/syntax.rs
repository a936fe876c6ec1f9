//! The main line of an SGF file. It takes the first branch at each fork, so it is all that comes before
//! the first `)`, and needs no tree.

use std::iter::Peekable;
use std::str::Chars;

use crate::records::{BadRecord, bad_line};

const ADVICE: &str = "If the file is in another encoding, save it as UTF-8.";

pub struct Property {
    pub name: String,
    pub values: Vec<String>,
    pub line: usize,
}

struct Scanner<'a> {
    rest: Peekable<Chars<'a>>,
    line: usize,
}

pub fn main_line(text: &str) -> Result<Vec<Property>, BadRecord> {
    let mut openings = text.match_indices('(').map(|(index, _)| text.split_at(index));
    let (preamble, tree) = openings
        .find(|(_, tree)| tree[1..].trim_start().starts_with(';'))
        .ok_or_else(|| bad_line(1, "an SGF file begins with (; and this has none."))?;
    let mut scanner = Scanner { rest: tree.chars().peekable(), line: 1 + preamble.matches('\n').count() };

    let mut properties = Vec::new();
    loop {
        match scanner.next()? {
            ')' => return Ok(properties),
            first if first.is_ascii_alphanumeric() => properties.push(scanner.property(first)?),
            symbol if symbol == '(' || symbol == ';' || symbol.is_whitespace() => {}
            stray => {
                return Err(bad_line(scanner.line, format_args!("{stray:?} is outside any property's [ ]. {ADVICE}")));
            }
        }
    }
}

impl Scanner<'_> {
    fn next(&mut self) -> Result<char, BadRecord> {
        let symbol =
            self.rest.next().ok_or_else(|| bad_line(self.line, "the file ends before its closing bracket."))?;
        self.line += usize::from(symbol == '\n');
        Ok(symbol)
    }

    fn property(&mut self, first: char) -> Result<Property, BadRecord> {
        let mut property = Property { name: first.into(), values: Vec::new(), line: self.line };
        property.name.extend(std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphanumeric)));
        // Old files spell names out, as in `AddBlack`, and only the capitals count.
        if property.name.contains(|c: char| c.is_ascii_uppercase()) {
            property.name.retain(|c| !c.is_ascii_lowercase());
        }
        property.name.make_ascii_uppercase();

        while self.rest.peek().is_none_or(|&symbol| symbol == '[' || symbol.is_whitespace()) {
            if self.next()? == '[' {
                property.values.push(self.value()?);
            }
        }
        if property.values.is_empty() {
            return Err(bad_line(property.line, "a property has no value in [ ]."));
        }
        Ok(property)
    }

    fn value(&mut self) -> Result<String, BadRecord> {
        let mut value = String::new();
        loop {
            match self.next()? {
                ']' => return Ok(value),
                // In Shift_JIS and Big5 this may be the second byte of a letter, and then the value ends here.
                '\\' if self.rest.peek() == Some(&']') && ends_in_foreign_bytes(&value) => {
                    return Err(bad_line(self.line, format_args!("it is not clear where a value ends. {ADVICE}")));
                }
                '\\' => value.extend(Some(self.next()?).filter(|&escaped| escaped != '\n')),
                symbol => value.push(symbol),
            }
        }
    }
}

fn ends_in_foreign_bytes(value: &str) -> bool {
    value.chars().rev().take_while(|symbol| !symbol.is_ascii()).any(|symbol| symbol == char::REPLACEMENT_CHARACTER)
}
