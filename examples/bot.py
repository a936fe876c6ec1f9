"""A bot that plays any number of games at once, with one request waiting: python bot.py URL TOKEN"""

import random
import sys

import httpx

url, token = sys.argv[1:]
api = httpx.Client(base_url=f"{url}/v1", headers={"Authorization": f"Bearer {token}"}, timeout=70)


def choose(board: list[str], forbidden: list[dict[str, int]]) -> dict[str, int]:
    """Put your engine here."""
    empty = [{"x": x, "y": y} for y, row in enumerate(board, 1) for x, cell in enumerate(row, 1) if cell == "."]
    return random.choice([cell for cell in empty if cell not in forbidden])


def act(path: str) -> None:
    game = api.get(path).json()
    if game.get("turn") is None:
        return
    if game["turn"] == game["you"]:
        # A game that has moved on meanwhile refuses this version, and is listed again if it still awaits us.
        api.post(f"{path}/moves", json=choose(game["board"], game.get("forbidden", [])) | {"version": game["version"]})
    elif game["offer"]:
        api.delete(f"{path}/{game['offer']['type']}")


while True:
    awaiting = api.get("/games", params={"mine": True, "awaiting": True, "wait": 60}).raise_for_status()
    for listed in awaiting.json()["games"]:
        act(f"/games/{listed['id']}")
