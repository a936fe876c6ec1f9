//! Why some options make no game.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadOption {
    #[error("{name} is missing. {why}")]
    Missing { name: &'static str, why: &'static str },
    #[error("{why}")]
    Invalid { name: &'static str, why: String },
}

impl BadOption {
    pub fn invalid(name: &'static str, why: impl ToString) -> Self {
        Self::Invalid { name, why: why.to_string() }
    }

    pub fn clash(name: &'static str, other: &str) -> Self {
        Self::invalid(name, format!("{name} cannot go with {other}. Leave it out."))
    }

    /// Refuses the first of these options that is given, since it cannot go with `other`.
    pub fn refuse_any(options: &[(&'static str, bool)], other: &str) -> Result<(), Self> {
        match options.iter().find(|&&(_, is_given)| is_given) {
            Some((name, _)) => Err(Self::clash(name, other)),
            None => Ok(()),
        }
    }
}
