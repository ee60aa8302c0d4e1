// How a front end uses the types that openapi-typescript makes from the served schema.
import type { components, paths } from "./schema";

type Schemas = components["schemas"];
type Play = paths["/v1/play"]["post"];
type PlayBody = Play["requestBody"]["content"]["application/json"];
type Game = Play["responses"][200]["content"]["application/json"];
type Problem = Play["responses"][422]["content"]["application/problem+json"];
type HintQuery = paths["/v1/hint"]["post"]["parameters"]["query"];

export const newGame: PlayBody = {};
export const laterGame: PlayBody = { setup: { pegs: 4 }, seed: 7, guesses: [[1, 1, 2, 2], "2233"] };
export const query: HintQuery = { strategy: "best" };
export const file: Schemas["StrategyFile"] = {
  tree: { guess: "1122", next: { "0,1": { guess: [3, 3, 4, 1] } } },
};

export function positionOf(game: Game): Schemas["PositionRequest"] {
  return { setup: game.setup, turns: game.turns };
}

export const holes = ({ setup }: Game): number => setup.pegs * setup.max_guesses;
export const isPlain = ({ setup }: Game): boolean => setup.hard || setup.scoring === "standard";

export function describe(answer: Schemas["Batch"]["games"][number]): string {
  if ("error" in answer) return `${answer.detail} ${answer.pointer ?? ""}`;
  return answer.code === null ? `${answer.remaining ?? "many"} left` : answer.code.join(" ");
}

// @ts-expect-error: a game has no such field
export const misspelt: PlayBody = { guess: "1122" };
// @ts-expect-error: there is no such strategy
export const unknown: HintQuery = { strategy: "lucky" };
// @ts-expect-error: the code is null while the game is played
export const pegs = (game: Game) => game.code.length;
// @ts-expect-error: there is no such error
export const never = (problem: Problem) => problem.error === "oops";
