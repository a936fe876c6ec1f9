//! The games of an SGF file, and the main line of each. That takes the first branch at each fork, so it is all
//! that comes before the first `)`.

use std::iter::Peekable;
use std::str::Chars;

use crate::records::{BadRecord, bad_line};

const ADVICE: &str = "If the file is in another encoding, name that in CA, or save it as UTF-8.";

pub struct Property {
    pub name: String,
    pub values: Vec<String>,
    pub line: usize,
}

struct Scanner<'a> {
    rest: Peekable<Chars<'a>>,
    line: usize,
    /// How many have begun.
    nodes: usize,
}

/// One game.
pub struct Tree<'a> {
    /// From its opening bracket to the end of the file.
    text: &'a str,
    line: usize,
    pub has_variations: bool,
}

/// It only matches brackets, so a fault in one game keeps no earlier one from being read.
pub fn trees(text: &str) -> Result<Vec<Tree<'_>>, BadRecord> {
    let mut trees: Vec<Tree> = Vec::new();
    let mut line = 1;
    let mut depth = 0;
    let mut main_line_has_ended = false;
    let mut is_in_value = false;
    let mut is_escaped = false;
    for (index, symbol) in text.char_indices() {
        line += usize::from(symbol == '\n');
        let opens_a_tree = || text[index + 1..].trim_start().starts_with(';');
        match symbol {
            _ if is_escaped => is_escaped = false,
            '\\' if is_in_value => is_escaped = true,
            _ if is_in_value => is_in_value = symbol != ']',
            '(' if depth == 0 && opens_a_tree() => {
                trees.push(Tree { text: &text[index..], line, has_variations: false });
                main_line_has_ended = false;
                depth = 1;
            }
            _ if depth == 0 => {}
            '[' => is_in_value = true,
            '(' => {
                trees.last_mut().into_iter().for_each(|tree| tree.has_variations |= main_line_has_ended);
                depth += 1;
            }
            ')' => {
                main_line_has_ended = true;
                depth -= 1;
            }
            _ => {}
        }
    }
    if trees.is_empty() { Err(bad_line(1, "an SGF file begins with (; and this has none.")) } else { Ok(trees) }
}

impl Tree<'_> {
    pub fn main_line(&self) -> Result<Vec<Property>, BadRecord> {
        let mut scanner = self.scanner();
        std::iter::from_fn(|| scanner.next_property().transpose()).collect()
    }

    pub fn root_value(&self, name: &str) -> Option<String> {
        let mut scanner = self.scanner();
        let mut root = std::iter::from_fn(|| scanner.next_property().ok()?.filter(|_| scanner.nodes == 1));
        root.find(|property| property.name == name)?.values.into_iter().next()
    }

    fn scanner(&self) -> Scanner<'_> {
        Scanner { rest: self.text.chars().peekable(), line: self.line, nodes: 0 }
    }
}

impl Scanner<'_> {
    /// `None` at the end of the main line.
    fn next_property(&mut self) -> Result<Option<Property>, BadRecord> {
        loop {
            match self.next()? {
                ')' => return Ok(None),
                ';' => self.nodes += 1,
                first if first.is_ascii_alphanumeric() => return self.property(first).map(Some),
                symbol if symbol == '(' || symbol.is_whitespace() => {}
                stray => {
                    return Err(bad_line(self.line, format_args!("{stray:?} is outside any property's [ ]. {ADVICE}")));
                }
            }
        }
    }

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
