//! Pairing players who want the same game.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::tasks::run_detached;
use super::{ActionOutcome, Address, Effect, Error, Games, Result, Until, Wait};
use crate::game::{Action, Caller, Game, Request, Status, Timestamp, TokenHash};
use crate::rules::Seat;
use crate::store::Lobby;

pub struct Seeker {
    pub token: TokenHash,
    pub name: Option<String>,
    pub seat: Option<Seat>,
    pub address: Address,
}

pub struct Matches {
    games: Arc<Games>,
}

/// The game that a seeker sits in, and when it lapses on this request's account.
struct Seating {
    outcome: ActionOutcome,
    lapses_at: Option<Timestamp>,
}

impl Matches {
    pub(super) fn new(games: Arc<Games>) -> Self {
        Self { games }
    }

    /// Seats the seeker in a game like `offered`, or else opens that one.
    pub async fn find(self: &Arc<Self>, offered: Game, seeker: Seeker) -> Result<ActionOutcome> {
        let matches = self.clone();
        run_detached(async move { Ok(matches.seat(offered, seeker, None).await?.outcome) }).await
    }

    /// As `find`, and then waits for the game to start. `None` means that it did not, and is no longer on offer.
    pub async fn find_and_wait(
        self: &Arc<Self>,
        offered: Game,
        seeker: Seeker,
        wait: Wait,
    ) -> Result<Option<ActionOutcome>> {
        let left = CancellationToken::new();
        let _cancels_if_the_caller_leaves = left.clone().drop_guard();
        let matches = self.clone();
        run_detached(async move {
            let games = &matches.games;
            let caller = Caller::Token(seeker.token);
            let deadline = games.now().plus_ms(wait.timeout.as_millis() as i64);
            let Seating { outcome, lapses_at } = matches.seat(offered, seeker, Some(deadline)).await?;
            if outcome.game.started_at.is_some() {
                return Ok(Some(outcome));
            }
            let id = outcome.game.id;
            let waited = left.run_until_cancelled(games.wait(id, caller, Until::Started, wait)).await;
            if let Some(lapses_at) = lapses_at {
                matches.lapse(id, lapses_at).await?;
            }
            // Someone may have joined at the last moment.
            match (games.read(id, caller).await, waited) {
                (Ok(game), _) if game.started_at.is_some() => Ok(Some(ActionOutcome { game, ..outcome })),
                (Err(error), _) | (_, Some(Err(error))) if !matches!(error, Error::NotFound) => Err(error),
                _ => Ok(None),
            }
        })
        .await
    }

    /// Deletes a game that still waits, unless a later request has kept it alive beyond `by`.
    pub(super) async fn lapse(&self, id: Uuid, by: Timestamp) -> Result<()> {
        let lapsed = async {
            let waiting = |game: &Game| Ok((game.status() == Status::Waiting).then(|| game.setup().clone()));
            let Some(setup) = self.games.inspect(id, waiting).await? else { return Ok(()) };
            let mut lobby = self.games.store.enter_lobby(&setup).await?;
            loop {
                let guard = self.games.lock(id).await?;
                let is_due = lobby.lapses_at(guard.row()).await?.is_some_and(|lapses_at| lapses_at <= by);
                if !is_due || guard.status() != Status::Waiting || self.games.remove(guard).await? {
                    return Ok(());
                }
            }
        };
        let outcome: Result<()> = lapsed.await;
        match outcome {
            Err(error) if error.is_gone() => Ok(()),
            outcome => outcome,
        }
    }

    async fn seat(&self, offered: Game, seeker: Seeker, deadline: Option<Timestamp>) -> Result<Seating> {
        let games = &self.games;
        let caller = Caller::Token(seeker.token);
        let mut lobby = games.store.enter_lobby(offered.setup()).await?;
        while let Some(id) = lobby.next_unfinished_game_of(seeker.token).await? {
            match self.return_to(id, &seeker, deadline, &mut lobby).await {
                Ok(Some(seating)) => return Ok(seating),
                Ok(None) => {}
                Err(error) if error.is_gone() => {}
                Err(error) => return Err(error),
            }
        }
        while let Some(id) = lobby.next_waiting(seeker.seat, games.now()).await? {
            let join = Action::Join { name: seeker.name.clone(), invite: None, seat: seeker.seat };
            match games.act(id, Request::new(caller, join)).await {
                Err(Error::Refused { .. }) => {}
                Err(error) if error.is_gone() => {}
                joined => return Ok(Seating { outcome: joined?, lapses_at: None }),
            }
        }
        let outcome = games.create_lapsing(offered, deadline, caller, seeker.address).await?;
        Ok(Seating { outcome, lapses_at: deadline })
    }

    /// Gives the seeker a game of their own again, if it will do. One that was to lapse now lives by this request.
    async fn return_to(
        &self,
        id: Uuid,
        seeker: &Seeker,
        deadline: Option<Timestamp>,
        lobby: &mut Lobby<'_>,
    ) -> Result<Option<Seating>> {
        let guard = self.games.lock(id).await?;
        let game = guard.view_for(Caller::Token(seeker.token));
        let starting_side = guard.seat_of(Caller::Token(seeker.token)).map(|side| guard.starting_side(side));
        if game.result.is_some() || seeker.seat.is_some_and(|seat| guard.setup().settings.side(seat) != starting_side) {
            return Ok(None);
        }
        let mut lapses_at = None;
        if !guard.has_started()
            && let Some(before) = lobby.lapses_at(guard.row()).await?
        {
            // Always later, so that an earlier request that is still held can tell that the game is no longer its own.
            lapses_at = deadline.map(|deadline| deadline.max(before.plus_ms(1)));
            lobby.set_lapse(guard.row(), id, lapses_at).await?;
        }
        Ok(Some(Seating { outcome: ActionOutcome { game, effect: Effect::Unchanged }, lapses_at }))
    }
}
