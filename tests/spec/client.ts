// Plays through a client that is generated from the spec. It compiles only if the types narrow on `kind`.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

function describe(game: Schemas["Game"]): string {
  switch (game.kind) {
    case "omok":
      return `${game.settings.rule}, with ${game.forbidden.length} forbidden points`;
    case "tictactoe":
      // @ts-expect-error Only minesweeper has mines.
      return `${game.settings.first} first ${game.mines_left}`;
    case "minesweeper":
      return `${game.mines_left} of ${game.settings.mines} mines left, 3BV ${game.stats?.bbbv ?? "hidden"}`;
  }
}

const { data: game } = await client.POST("/v1/games", {
  body: { kind: "omok", rule: "renju", players: [{ name: "Ann" }, {}], moves: ["a1", { x: 1, y: 2 }] },
});
assert(game);
assert.equal(describe(game), "renju, with 0 forbidden points");
const params = { path: { id: game.id } };

const { error } = await client.POST("/v1/games/{id}/moves", { params, body: { at: "a1" } });
assert.equal(error?.code, "cell_occupied");
for (const at of ["b1", "b2", "c1", "c2", "d1", "d2"]) {
  await client.POST("/v1/games/{id}/moves", { params, body: { at } });
}
const { data: hint } = await client.GET("/v1/games/{id}/hint", { params });
assert(hint && "x" in hint);
const { data: won } = await client.POST("/v1/games/{id}/moves", { params, body: { x: hint.x, y: hint.y } });
assert.equal(won?.result?.winner, "black");

const { data: stream } = await client.GET("/v1/games/{id}/stream", {
  params: { ...params, query: { after: 8 } },
  parseAs: "text",
});
const message: Schemas["StreamMessage"] = JSON.parse(stream?.split("data: ")[1] ?? "");
assert.equal(message.type === "snapshot" ? message.game.status : message.patch.status, "finished");

// @ts-expect-error Tic-tac-toe has no size.
export const wrongOption: Schemas["CreateRequest"] = { kind: "tictactoe", size: 15 };
// @ts-expect-error A match needs a game for two.
export const wrongKind: Schemas["MatchRequest"] = { kind: "minesweeper" };
