//! Whether a request wants JSON or text, and how its text is drawn.

use actix_web::HttpRequest;
use actix_web::http::header::{ACCEPT, Accept, Header, Quality};
use serde::Deserialize;

use super::fields::{FieldError, Fields};
use crate::rules::words;

words! {
    enum Presentation {
        Json,
        Text,
    }
}

words! {
    #[derive(Default)]
    pub enum StoneStyle {
        #[default]
        Circles,
        Digits,
    }
}

#[derive(Deserialize)]
struct FormatQuery {
    format: Option<Presentation>,
}

#[derive(Deserialize)]
struct StonesQuery {
    stones: Option<StoneStyle>,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub stones: StoneStyle,
}

impl Style {
    /// `None` asks for JSON. This cannot fail, because errors are shown in the same style.
    pub fn wanted(request: &HttpRequest) -> Option<Self> {
        if request.query_string().is_empty() && !request.headers().contains_key(ACCEPT) {
            return None;
        }
        let mut query = Fields::from_query(request.query_string());
        let wants_text = match query.take().ok().and_then(|FormatQuery { format }| format) {
            Some(format) => format == Presentation::Text,
            None => request.headers().contains_key(ACCEPT) && Accept::parse(request).is_ok_and(prefers_text),
        };
        wants_text
            .then(|| Self { stones: query.take().ok().and_then(|StonesQuery { stones }| stones).unwrap_or_default() })
    }

    /// Takes the parameters that every route of the API has, and refuses bad ones.
    pub fn check(query: &mut Fields) -> Result<(), FieldError> {
        query.take::<FormatQuery>().and(query.take::<StonesQuery>()).map(drop)
    }
}

fn prefers_text(accept: Accept) -> bool {
    // A type has the quality of the most specific range that covers it.
    let quality = |ranges: [&str; 3]| {
        let listed = ranges.iter().find_map(|&range| accept.iter().find(|entry| entry.item.essence_str() == range));
        listed.map_or(Quality::ZERO, |entry| entry.quality)
    };
    quality(["text/plain", "text/*", "*/*"]) > quality(["application/json", "application/*", "*/*"])
}
