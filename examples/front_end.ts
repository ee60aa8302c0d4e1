// A front end for the terminal: a group's daily and then a puzzle with nudges, in German and with
// digits. It knows no rule of the game, and shows the server's sentences without reading them.
//
//   npm install typescript@5 openapi-typescript @types/node
//   npx openapi-typescript http://localhost:8000/openapi.json -o schema.d.ts
//   npx tsc --strict --target es2022 --module nodenext front_end.ts
//   node front_end.js http://localhost:8000 "Klasse 7b" [YYYY-MM-DD]

import { createInterface } from "node:readline";
import type { components, paths } from "./schema.js";

type Route = "/v1/play" | "/v1/puzzle" | "/v1/check" | "/v1/explain";
type Body<R extends Route> = paths[R]["post"]["requestBody"]["content"]["application/json"];
type Reply<R extends Route> = paths[R]["post"]["responses"][200]["content"]["application/json"];
type Schemas = components["schemas"];

const today = new Date().toLocaleDateString("sv"); // Swedish writes a date as YYYY-MM-DD.
const [server = "http://localhost:8000", series, date = today] = process.argv.slice(2);
const symbols = "0123456789";
const daily = { setup: { pegs: 3, colours: 10, repeats: false }, symbols, series, date };
const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const write = (row: number[]) => row.map((colour) => symbols[colour - 1]).join("");
// The server refuses a peg past the last symbol, and says which ones there are.
const read = (text: string) =>
  [...text.replaceAll(" ", "")].map((peg) => symbols.indexOf(peg) + 1 || symbols.length + 1);
const turnLine = ({ guess, exact, misplaced }: Schemas["PuzzleTurn"], index: number) =>
  `Versuch ${index + 1}: ${write(guess)}, ${exact} Volltreffer, ${misplaced} Halbtreffer`;

async function ask(question: string): Promise<string> {
  console.log(question);
  const line = await input.next();
  return line.done ? process.exit(0) : line.value.trim();
}

/** A player's mistake has a `reason`. It is shown, and gives null. */
async function post<R extends Route>(route: R, body: Body<R>, query = "") {
  const request = { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${server}${route}?language=de${query}`, request);
  if (response.ok) return (await response.json()) as Reply<R>;
  const problem = (await response.json()) as Schemas["Problem"];
  if (!problem.reason) throw new Error(problem.detail);
  console.log(problem.detail);
  return null;
}

async function playDaily() {
  let game = await post("/v1/play", daily);
  while (game?.status === "playing") {
    const guess = read(await ask(`Dein Versuch (noch ${game.guesses_left}):`));
    const guesses = [...game.turns.map((turn) => turn.guess), guess];
    game = (await post("/v1/play", { ...daily, guesses })) ?? game;
    console.log(game.turns.map(turnLine).join("\n"));
  }
  if (game?.code) console.log(`Der Code ist ${write(game.code)}.`);
}

async function playPuzzle() {
  const puzzle = await post("/v1/puzzle", daily);
  if (!puzzle) return;
  console.log(`Das Rätsel des Tages:\n${puzzle.turns.map(turnLine).join("\n")}`);
  let notes: Schemas["NotesRequest"] | undefined;
  for (;;) {
    const typed = await ask("Deine Lösung, oder ? für einen Tipp:");
    if (typed === "?") {
      const nudge = await post("/v1/explain", { ...puzzle, symbols, notes }, "&limit=1");
      for (const { lines, pegs, counts } of nudge?.steps ?? []) {
        for (const line of lines) console.log("  ".repeat(line.depth) + line.detail);
        notes = { pegs, counts };
      }
      console.log(`Notizen: ${notes?.pegs.map(write).join(" ")}`);
    } else {
      const check = await post("/v1/check", { ...puzzle, symbols, guess: read(typed) });
      if (check) console.log(check.fits ? "Gelöst!" : check.detail);
      if (check?.fits) return;
    }
  }
}

playDaily()
  .then(playPuzzle)
  .then(() => process.exit(0));
