// Compiles only if the generated types narrow on `kind`.
import type { components, operations } from "./api.js";

type Game = components["schemas"]["Game"];
type Options = operations["createGame"]["requestBody"]["content"]["application/json"];

export async function create(server: string, options: Options): Promise<Game> {
  const reply = await fetch(`${server}/v1/games`, { method: "POST", body: JSON.stringify(options) });
  return reply.json();
}

export function describe(game: Game): string {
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

export const renju: Options = { kind: "omok", rule: "renju", players: [{ name: "Ann" }, { bot: 3 }] };

export const move: NonNullable<operations["play"]["requestBody"]>["content"]["application/json"] = { x: 8, y: 8 };

// @ts-expect-error Tic-tac-toe has no size.
export const wrong: Options = { kind: "tictactoe", size: 15 };
