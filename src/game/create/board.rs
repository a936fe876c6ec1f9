//! The options that are particular to each kind of game.

use super::BadOption;
use crate::rules::minesweeper::{self, BadSettings, FirstClick, Layout, Level};
use crate::rules::omok::swap2::{self, OpeningRule};
use crate::rules::omok::{self, Rule};
use crate::rules::tictactoe::{self, First};
use crate::rules::{Grid, Settings};

pub enum BoardOptions {
    Omok { size: Option<u8>, rule: Option<Rule>, opening: Option<OpeningRule> },
    Tictactoe { first: Option<First> },
    Minesweeper(MinefieldOptions),
}

#[derive(Default)]
pub struct MinefieldOptions {
    pub level: Option<Level>,
    pub width: Option<u8>,
    pub height: Option<u8>,
    pub mines: Option<u16>,
    pub first_click: Option<FirstClick>,
    pub no_guess: Option<bool>,
    pub layout: Option<Layout>,
}

impl BoardOptions {
    /// Fills in the defaults.
    pub(super) fn settings(&self) -> Result<Settings, BadOption> {
        Ok(match self {
            Self::Omok { size, rule, opening } => {
                let rule = rule.unwrap_or_default();
                let size = size.unwrap_or(rule.default_size());
                if opening.is_some() && (size < swap2::MIN_SIZE || !matches!(rule, Rule::Standard | Rule::Freestyle)) {
                    let why = format!(
                        "swap2 needs the rule standard or freestyle, and a size of {} or more.",
                        swap2::MIN_SIZE
                    );
                    return Err(BadOption::invalid("opening", why));
                }
                Settings::Omok(omok::Settings { rule, size })
            }
            Self::Tictactoe { first } => Settings::Tictactoe(tictactoe::Settings { first: first.unwrap_or_default() }),
            Self::Minesweeper(options) => Settings::Minesweeper(options.settings()?),
        })
    }

    pub(super) fn opening(&self) -> Option<OpeningRule> {
        match self {
            Self::Omok { opening, .. } => *opening,
            Self::Tictactoe { .. } | Self::Minesweeper(_) => None,
        }
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Minesweeper(options) => options.layout.as_ref(),
            Self::Omok { .. } | Self::Tictactoe { .. } => None,
        }
    }
}

impl MinefieldOptions {
    fn settings(&self) -> Result<minesweeper::Settings, BadOption> {
        let Some(layout) = &self.layout else { return self.random_board() };
        BadOption::refuse_any(&[("level", self.level.is_some())], "a layout")?;
        BadOption::refuse_any(&self.custom_size(), "a layout")?;
        let ways_to_lay = [("first_click", self.first_click.is_some()), ("no_guess", self.no_guess.is_some())];
        BadOption::refuse_any(&ways_to_lay, "a layout")?;
        layout.settings().map_err(|fault| BadOption::invalid("layout", fault))
    }

    fn random_board(&self) -> Result<minesweeper::Settings, BadOption> {
        let (grid, mines) = self.grid_and_mines()?;
        let first_click = self.first_click.unwrap_or_default();
        let settings = minesweeper::Settings::new(grid, mines.into(), first_click, self.no_guess.unwrap_or(false));
        settings.map_err(|fault| match fault {
            BadSettings::Mines { .. } => BadOption::invalid("mines", fault),
            _ => BadOption::invalid("no_guess", fault),
        })
    }

    fn grid_and_mines(&self) -> Result<(Grid, u16), BadOption> {
        let is_custom = self.custom_size().iter().any(|&(_, is_given)| is_given);
        if self.level.is_some() || !is_custom {
            BadOption::refuse_any(&self.custom_size(), "level")?;
            return Ok(self.level.unwrap_or_default().grid_and_mines());
        }
        let missing = |name| BadOption::Missing { name, why: "A custom board needs width, height and mines." };
        let width = self.width.ok_or(missing("width"))?;
        let height = self.height.ok_or(missing("height"))?;
        Ok((Grid { width, height }, self.mines.ok_or(missing("mines"))?))
    }

    pub(super) fn custom_size(&self) -> [(&'static str, bool); 3] {
        [("width", self.width.is_some()), ("height", self.height.is_some()), ("mines", self.mines.is_some())]
    }
}
