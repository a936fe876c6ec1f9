#!/usr/bin/env bash
# Plays each game to its end with curl and jq. Usage: examples/local-games.sh [SERVER]
set -euo pipefail
games=${1:-http://127.0.0.1:8080}/v1/games

call() { curl --silent --show-error --fail-with-body "$@"; }

# Creates a game, sends each cell to a route, and prints the final board.
play() {
    local options=$1 route=$2 id cell
    shift 2
    id=$(call "$games" -d "$options" | jq -r .id)
    for cell in "$@"; do
        call "$games/$id/$route" -d "{\"at\":\"$cell\"}" >/dev/null
    done
    call "$games/$id?format=text"
    echo
}

play '{"kind":"omok","players":["Ann","Bo"]}' moves '(15,15)' o16 p15 p16 q15 q16 r15 r16 s15
play '{"kind":"tictactoe"}' moves b2 a1 a3 c1 b1 b3 a2 c2 c3
play '{"kind":"minesweeper","layout":["....",".*..","....","...*"]}' reveal d1 a1 b1 a2 a4
