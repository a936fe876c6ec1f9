//! Bots' turns and hints. The engine thinks about a copy of the board, while the game stays free.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::OptionFuture;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::time::sleep_until;
use utoipa::ToSchema;
use uuid::Uuid;

use super::guard::GameGuard;
use super::tasks::spawn_until;
use super::workers::WorkerPool;
use super::{Error, Games, Result};
use crate::engine::omok::opening;
use crate::engine::{self, Advice, Stop};
use crate::game::{Action, Caller, Request};
use crate::rules::Board;
use crate::rules::omok::swap2::Step;

#[derive(Serialize, ToSchema)]
pub struct Hint {
    /// The version that the hint was worked out for.
    pub version: u32,
    #[serde(flatten)]
    #[schema(inline)]
    pub advice: Advice,
}

/// The share of its clock that a bot may spend on one move.
const MOVES_TO_PLAN_FOR: u32 = 8;
/// How long after its deadline a search may take to answer, before it is taken to be still in the queue.
const SEARCH_GRACE: Duration = Duration::from_millis(50);

pub struct Bots {
    games: Arc<Games>,
    /// For long searches. Short ones go to the games' `quick_work`, so that they never queue behind these.
    searchers: WorkerPool,
    /// The ids of games in which a bot is to move.
    turns: flume::Receiver<Uuid>,
    /// The games that have a task playing their bot.
    at_work: Mutex<HashSet<Uuid>>,
}

/// A position for a bot to move in.
#[derive(Clone)]
struct Turn {
    board: Board,
    step: Option<Step>,
    level: u8,
    seed: String,
}

impl Turn {
    fn search(self, stop: Stop) -> impl FnOnce() -> Option<Action> {
        move || {
            let Self { board, step, level, seed } = self;
            let cell = match (&board, step) {
                (Board::Omok(game), Some(step)) if step.places_stones() => {
                    opening::balanced_stone(game, level, &seed, &stop)
                }
                (Board::Omok(game), Some(_)) => {
                    return Some(Action::Choose(opening::better_colour(game, level, &stop)));
                }
                _ => engine::bot_move(&board, level, &seed, &stop),
            };
            Some(Action::Move { at: board.lines()?.stones().grid().point(cell?), seat: None })
        }
    }
}

impl Bots {
    pub(super) fn new(games: Arc<Games>, turns: flume::Receiver<Uuid>) -> Self {
        Self { games, searchers: WorkerPool::new("search"), turns, at_work: Mutex::default() }
    }

    /// With a `version`, it is about that position of an ended game.
    pub async fn hint(&self, id: Uuid, caller: Caller, version: Option<u32>) -> Result<Hint> {
        let guard = self.games.lock(id).await?;
        let question = version.map_or_else(|| guard.ask_for_hint(caller), |version| guard.ask_for_review(version));
        let question = question.map_err(Error::at(&guard))?;
        let version = version.unwrap_or(guard.version());
        let is_quick = engine::is_quick(guard.board(), engine::TOP_LEVEL);
        drop(guard);
        let pool = if is_quick { &self.games.quick_work } else { &self.searchers };
        let stop = Stop::default();
        let _stops_if_the_caller_leaves = stop.unwanted.clone().drop_guard();
        let advise = move || {
            let (board, step) = question.into_position();
            engine::advise(&board, step, &stop)
        };
        Ok(Hint { version, advice: pool.run_if_room(advise).await?.ok_or(Error::Bug)? })
    }

    /// Sets the bot of each game that is prompted to work, unless it is at work already.
    pub(super) async fn play(self: Arc<Self>) {
        while let Ok(id) = self.turns.recv_async().await {
            if self.at_work.lock().insert(id) {
                spawn_until(&self.games.stopping, self.clone().play_game(id));
            }
        }
    }

    async fn play_game(self: Arc<Self>, id: Uuid) {
        let played = AssertUnwindSafe(self.move_while_due(id)).catch_unwind().await;
        let Err(error) = played.unwrap_or(Err(Error::Bug)) else { return };
        // The reaper prompts it again.
        self.at_work.lock().remove(&id);
        if !matches!(error, Error::NotFound) {
            tracing::warn!(%error, "a bot could not move");
        }
    }

    async fn move_while_due(&self, id: Uuid) -> Result<()> {
        loop {
            let guard = self.games.lock(id).await?;
            let Some(level) = guard.bot_to_move() else {
                // While the game is locked, so that the next prompt cannot be missed.
                self.at_work.lock().remove(&id);
                return Ok(());
            };
            let version = guard.version();
            let Some(action) = self.choose(guard, level).await? else { continue };
            let request = Request::new(Caller::Bot, action);
            match self.games.act(id, Request { version: Some(version.into()), ..request }).await {
                Err(Error::Refused { version: actual, .. }) if actual != version => {}
                outcome => drop(outcome?),
            }
        }
    }

    /// `None` means that the game changed or was deleted meanwhile, which stops the search.
    async fn choose(&self, guard: GameGuard, level: u8) -> Result<Option<Action>> {
        let turn = Turn {
            board: guard.board().clone(),
            step: guard.opening_step(),
            level,
            seed: guard.setup().seed.text.clone(),
        };
        if engine::is_quick(&turn.board, level) {
            drop(guard);
            return self.choose_quickly(turn).await.map(Some);
        }
        let time_left = guard.time_to_move_ms(guard.now).map(|ms| Duration::from_millis(ms.max(0) as u64));
        let deadline = time_left.map(|left| Instant::now() + left / MOVES_TO_PLAN_FOR);
        let mut subscription = self.games.subscriptions.subscribe(&guard);
        drop(guard);

        let stop = Stop { deadline, ..Stop::default() };
        let _stops_when_given_up = stop.unwanted.clone().drop_guard();
        let too_late = deadline.map(|deadline| sleep_until((deadline + SEARCH_GRACE).into()));
        tokio::select! {
            action = self.searchers.run(turn.clone().search(stop)) => action?.ok_or(Error::Bug).map(Some),
            _ = subscription.next() => Ok(None),
            Some(()) = OptionFuture::from(too_late) => {
                self.choose_quickly(Turn { level: engine::QUICK_LEVEL, ..turn }).await.map(Some)
            }
        }
    }

    async fn choose_quickly(&self, turn: Turn) -> Result<Action> {
        self.games.quick_work.run(turn.search(Stop::default())).await?.ok_or(Error::Bug)
    }
}
