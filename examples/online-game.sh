#!/usr/bin/env bash
# Two players, as if at two terminals, play online with curl and jq. Usage: examples/online-game.sh [SERVER]
set -euo pipefail
games=${1:-http://127.0.0.1:8080}/v1/games

call() { curl --silent --show-error --fail-with-body "$@"; }

# Waits for the player's turn. Each move then returns once the other has answered it.
play() {
    local bearer="Authorization: Bearer $1" cell
    shift
    call -H "$bearer" "$games/$id?wait=60" >/dev/null
    for cell in "$@"; do
        call -H "$bearer" "$games/$id/moves?wait=60&format=text" -d "{\"at\":\"$cell\"}"
    done
}

created=$(call "$games" -d '{"kind":"tictactoe","mode":"online","players":["Ann"]}')
id=$(jq -r .id <<<"$created")
play "$(jq -r .token <<<"$created")" b2 a3 c1 >/dev/null &

joined=$(call "$games/$id/join" -d "$(jq '{name: "Bo", invite}' <<<"$created")")
play "$(jq -r .token <<<"$joined")" a1 b1
wait $!
