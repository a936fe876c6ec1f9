//! The routes. Each file has one resource's handlers and their request types.

mod back_end;
mod chat;
mod events;
mod games;
mod hints;
mod labels;
mod leaderboards;
mod lists;
mod matches;
mod moves;
mod offers;
mod options;
mod pages;
mod records;
mod seats;
mod server;
mod shared;
mod test_clock;
mod unmatched;

use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

pub use self::test_clock::TestClock;
pub use self::unmatched::unmatched;

/// actix tries routes in order, so the busiest come first.
pub fn configure(config: &mut ServiceConfig) {
    let one_game = scope("/v1/games/{id}")
        .service(moves::play)
        .service(games::read)
        .service(moves::reveal)
        .service(moves::mark)
        .service(moves::chord)
        .service(moves::choose)
        .service(events::history)
        .service(events::stream)
        .service(hints::hint)
        .service(seats::join)
        .service(seats::resign)
        .service(seats::abort)
        .service(seats::rematch)
        .service(seats::withdraw_rematch)
        .service(chat::say)
        .service(chat::read)
        .service(offers::offer_draw)
        .service(offers::decline_draw)
        .service(offers::offer_takeback)
        .service(offers::decline_takeback)
        .service(records::export)
        .service(games::remove);
    config
        .service(one_game)
        .service(games::create)
        .service(lists::list)
        .service(lists::stream)
        .service(matches::find_match)
        .service(records::import)
        .service(leaderboards::read)
        .service(leaderboards::me)
        .service(leaderboards::remove_player)
        .service(back_end::results)
        .service(test_clock::advance)
        .service(server::health)
        .service(server::readiness)
        .service(server::metrics)
        .service(server::spec)
        .map(|config| config.service(pages::app).service(pages::viewer));
}
