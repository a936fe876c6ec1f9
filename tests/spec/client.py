"""Plays through a client that openapi-python-client generates from the spec."""

import io
import sys

from gridhall_client import Client, models
from gridhall_client.api.games import (
    chord,
    create_game,
    export_record,
    get_events,
    get_hint,
    import_record,
    mark,
    play,
    reveal,
)
from gridhall_client.types import File

client = Client(sys.argv[1], raise_on_unexpected_status=True)


def play_omok() -> None:
    record = File(io.BytesIO(b"(;SZ[9];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db])"))
    game = import_record.sync(models.Format.SGF, client=client, body=record)
    assert isinstance(game, models.OmokGame)

    refusal = play.sync(game.id, client=client, body=models.MoveRequest(at="a1"))
    assert isinstance(refusal, models.Problem) and refusal.code == models.Code.CELL_OCCUPIED
    hint = get_hint.sync(game.id, client=client)
    assert isinstance(hint, models.MoveHint)
    play.sync(game.id, client=client, body=models.MoveRequest(x=hint.x, y=hint.y))

    history = get_events.sync(game.id, client=client, after=8)
    assert isinstance(history, models.History)
    assert history.events[0].patch.status == models.Status.FINISHED
    exported = export_record.sync(game.id, models.Format.SGF, client=client)
    assert isinstance(exported, File) and b";B[ea]" in exported.payload.read()


def play_minesweeper() -> None:
    options = models.MinesweeperCreateRequest(kind="minesweeper", layout=["*.", ".."])
    game = create_game.sync(client=client, body=options)
    assert isinstance(game, models.MinesweeperGame)

    reveal.sync(game.id, client=client, body=models.CellRequest(x=2, y=2))
    assert isinstance(get_hint.sync(game.id, client=client), models.RevealHint)
    mark.sync(game.id, client=client, body=models.MarkRequest(at="a1", mark=models.Mark.FLAG))
    game = chord.sync(game.id, client=client, body=models.CellRequest(at="b2"))
    assert isinstance(game, models.MinesweeperGame) and game.result is not None
    assert game.result.reason == models.Reason.CLEARED


play_omok()
play_minesweeper()
