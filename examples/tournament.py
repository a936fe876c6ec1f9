"""A round robin of tic-tac-toe bots, from set openings. It prints the table.

pip install httpx && GRIDHALL_API_KEY=... python examples/tournament.py http://127.0.0.1:8080
"""

import itertools
import os
import random
import secrets
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx

Cell = tuple[int, int]

BOTS: dict[str, Callable[[list[Cell]], Cell]] = {
    "first": min,
    "random": random.choice,
    "central": lambda free: min(free, key=lambda cell: abs(cell[0] - 2) + abs(cell[1] - 2)),
}
OPENINGS = [["a1", "b2"], ["b1", "a3"]]
TOKENS = {name: secrets.token_hex(16) for name in BOTS}
TOURNAMENT = secrets.token_hex(4)

api = httpx.Client(base_url=f"{sys.argv[1]}/v1", timeout=70, trust_env=False)
KEY = {"X-Api-Key": os.environ["GRIDHALL_API_KEY"]}


def seat(names: tuple[str, ...], opening: list[str]) -> str:
    options = {
        "kind": "tictactoe",
        "mode": "online",
        "players": [{"token": TOKENS[name], "ref": name} for name in names],
        "moves": opening,
        "time_control": {"initial_seconds": 30},
        "metadata": {"tournament": TOURNAMENT},
    }
    return str(api.post("/games", json=options, headers=KEY).raise_for_status().json()["id"])


def play(name: str, game_id: str) -> None:
    """What an entrant runs, with only their token."""
    token = {"Authorization": f"Bearer {TOKENS[name]}"}
    while not (game := api.get(f"/games/{game_id}?wait=60", headers=token).json())["result"]:
        free = [(x, y) for y, row in enumerate(game["board"], 1) for x, cell in enumerate(row, 1) if cell == "."]
        x, y = BOTS[name](free)
        api.post(f"/games/{game_id}/moves", json={"x": x, "y": y}, headers=token)


def score(games: int) -> dict[str, float]:
    points = dict.fromkeys(BOTS, 0.0)
    query = {"wait": "60"}
    while games:
        page = api.get("/results", params=query, headers=KEY).raise_for_status().json()
        query["after"] = page["next"]
        for game in page["results"]:
            if game["metadata"] == {"tournament": TOURNAMENT}:
                games -= 1
                for player in game["players"]:
                    is_draw = game["result"]["outcome"] == "draw"
                    points[player["ref"]] += 0.5 if is_draw else game["result"]["winner"] == player["seat"]
    return points


pairings = list(itertools.product(itertools.permutations(BOTS, 2), OPENINGS))
with ThreadPoolExecutor(2 * len(pairings)) as entrants:
    for names, opening in pairings:
        game_id = seat(names, opening)
        for name in names:
            entrants.submit(play, name, game_id)
    for name, total in sorted(score(len(pairings)).items(), key=lambda entry: -entry[1]):
        print(f"{name:8} {total:4}")
