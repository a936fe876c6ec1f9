//! Importing and exporting files.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use strum::VariantArray;

use crate::game::{Mode, tidy_name};
use crate::http::Reply;
use crate::http::call::Call;
use crate::http::input::setup::{BoardOptions, Draft, KIND, MODE, RULE, SIZE};
use crate::http::problem::Problem;
use crate::records::{self, Format, OmokRecord, Record};
use crate::rules::{Settings, omok};

pub async fn export(call: Call) -> Reply {
    let (format, id) = (format_of(&call)?, call.id()?);
    let file = call.games().consult(id, |game| records::write(format, game)).await?;
    let attachment = ContentDisposition::attachment(format!("{id}.{format}"));
    Ok(HttpResponse::Ok().content_type(media_type(format)).insert_header(attachment).body(file))
}

pub async fn import(call: Call) -> Reply {
    if call.query.get(&MODE)? == Some(Mode::Online) {
        call.query.refuse(&[MODE.name], "an import, which is always local")?;
    }
    let draft = match records::read(format_of(&call)?, &call.file)? {
        Record::Omok(record) => omok_draft(&call, &record)?,
        Record::Minesweeper(layout) => {
            call.query.refuse(&[SIZE.name, RULE.name], "a minesweeper board")?;
            draft(&call, BoardOptions::laid_out(layout, &call.query)?)?
        }
    };
    call.show_game(call.games().create(draft.into_game(None)?, call.caller).await?)
}

fn omok_draft(call: &Call, record: &OmokRecord) -> Reply<Draft> {
    let size = call.query.get(&SIZE)?.unwrap_or(record.size);
    let settings = omok::Settings { size, rule: call.query.get(&RULE)?.or(record.rule).unwrap_or_default() };
    let mut draft = draft(call, BoardOptions { settings: Settings::Omok(settings), layout: None })?;
    draft.moves = record.moves(settings)?;
    for (player, name) in draft.setup.players.iter_mut().zip(&record.names) {
        if player.name.is_none() && player.bot.is_none() {
            player.name = name.as_deref().and_then(tidy_name);
        }
    }
    Ok(draft)
}

fn draft(call: &Call, board: BoardOptions) -> Reply<Draft> {
    let kind = board.settings.kind();
    if call.query.get(&KIND)?.is_some_and(|wanted| wanted != kind) {
        call.query.refuse(&[KIND.name], &format!("this file, which holds {kind}"))?;
    }
    Draft::read(&call.query, board, Mode::Local, &call.api.options, call.games().now())
}

fn format_of(call: &Call) -> Reply<Format> {
    let named =
        Format::VARIANTS.iter().find(|format| call.path_part("format").eq_ignore_ascii_case(&format.to_string()));
    named
        .copied()
        .ok_or_else(|| Problem::invalid("format", "The format at the end of the path must be sgf, psq or mbf."))
}

pub fn media_type(format: Format) -> &'static str {
    match format {
        Format::Sgf => "application/x-go-sgf",
        Format::Psq => "text/plain; charset=utf-8",
        Format::Mbf => "application/octet-stream",
    }
}
