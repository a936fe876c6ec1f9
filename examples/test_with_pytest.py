"""A server of its own for each test, with a clock that the test moves.

pip install httpx pytest && pytest examples/test_with_pytest.py
"""

import os
import subprocess
from collections.abc import Iterator

import httpx
import pytest


@pytest.fixture
def hall() -> Iterator[httpx.Client]:
    binary = os.environ.get("GRIDHALL_BIN", "gridhall")
    command = [binary, "--listen", "127.0.0.1:0", "--database", ":memory:", "--test-clock"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]  # "listening on URL"
            with httpx.Client(base_url=f"{url}/v1", trust_env=False) as client:
                yield client
        finally:
            server.kill()


def advance(hall: httpx.Client, seconds: int) -> None:
    hall.post("/test/clock", json={"advance_ms": 1000 * seconds}).raise_for_status()


def test_a_game_expires_after_five_minutes(hall: httpx.Client) -> None:
    game = hall.post("/games", json={"kind": "omok"}).json()
    advance(hall, 299)
    assert hall.post(f"/games/{game['id']}/moves", json={"at": "h8"}).is_success
    advance(hall, 1)
    assert hall.post(f"/games/{game['id']}/moves", json={"at": "h9"}).json()["code"] == "game_expired"


def test_a_player_loses_on_time(hall: httpx.Client) -> None:
    game = hall.post("/games", json={"kind": "omok", "time_control": {"initial_seconds": 600}}).json()
    advance(hall, 45)
    played = hall.post(f"/games/{game['id']}/moves", json={"at": "h8"}).json()
    assert played["clock"] == {"black": 555_000, "white": 600_000}
    advance(hall, 600)
    result = hall.get(f"/games/{game['id']}").json()["result"]
    assert (result["winner"], result["reason"]) == ("black", "timeout")
