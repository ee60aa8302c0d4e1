// Types only: no browser loads this file. Fields that the API also has keep the API's names.

/** @typedef {readonly number[]} Row Colours count from 1. In an unfinished row, 0 is empty. */
/** @typedef {"daily" | "random" | "classic"} Mode */
/** @typedef {"playing" | "won" | "lost" | "gave_up"} Status */
/** @typedef {"device" | "server"} ScorerName */
/** @typedef {"game_started" | "game_won"} AnalyticsEvent */
/** @typedef {{exact: number, misplaced: number}} Clue */
/** @typedef {Clue & {guess: Row}} Turn */
/** @typedef {Turn & {remaining: number}} CountedTurn */
/** @typedef {{setup: Setup, turns: readonly Turn[]}} Position */

/**
 * @typedef {object} Setup
 * @property {number} pegs
 * @property {number} colours
 * @property {boolean} repeats
 * @property {boolean} guess_repeats
 * @property {number} max_guesses
 */

/**
 * A game as it is saved. Its clues and its status come from replaying the guesses.
 * @typedef {object} Game
 * @property {Mode} mode
 * @property {Setup} setup
 * @property {number | null} seed Null for a daily.
 * @property {string | null} date Null unless it is a daily.
 * @property {readonly Row[]} guesses
 * @property {boolean} give_up
 * @property {number} hints Hints and best moves together.
 */

/**
 * The reply of `/v1/play`.
 * @typedef {object} Outcome
 * @property {Setup} setup
 * @property {number | null} seed
 * @property {string | null} date
 * @property {Status} status
 * @property {CountedTurn[]} turns
 * @property {number} remaining
 * @property {number} guesses_left
 * @property {Row | null} code
 */

/**
 * @typedef {object} Hint
 * @property {Row} guess
 * @property {boolean} [fits] This and the fields below come with a best move only.
 * @property {boolean} [optimal]
 * @property {number | null} [expected_guesses]
 */

/**
 * @typedef {object} Scorer
 * @property {(game: Game) => Promise<Outcome>} play
 * @property {(position: Position) => Promise<Hint>} hint The `first_fit` guess.
 */

/**
 * @typedef {object} Judgement
 * @property {boolean} fits
 * @property {Row} best_guess
 * @property {boolean} optimal
 * @property {number | null} loss
 * @property {number} expected_remaining
 */

/** @typedef {CountedTurn & Judgement} ReviewedTurn */

/**
 * @typedef {object} Solver
 * @property {(position: Position) => Promise<Hint>} bestMove
 * @property {(position: Position) => Promise<ReviewedTurn[]>} review
 */

/**
 * The host's choices, from config.json.
 * @typedef {object} Config
 * @property {URL | null} api
 * @property {ScorerName} scorer
 * @property {boolean} analytics
 * @property {boolean} analytics_forwarded
 */

/**
 * The player's choices.
 * @typedef {object} Settings
 * @property {Setup} setup Of random games.
 * @property {number | null} random_seed The random game that was last open.
 * @property {number | null} classic_seed
 * @property {boolean} show_remaining
 * @property {boolean} number_keys Whether they work while the focus is outside the row.
 * @property {ScorerName | null} scorer Null follows the host.
 * @property {boolean} analytics
 * @property {boolean} solver_agreed
 */

/**
 * @typedef {object} Stats
 * @property {number} played
 * @property {number} wins
 * @property {number} win_streak
 * @property {number} longest_win_streak
 * @property {number | null} fewest_guesses
 * @property {Record<string, number>} guesses_per_win
 * @property {Record<string, Status>} dailies How each day's daily ended.
 * @property {string[]} counted The ids of the latest other games that were counted.
 */

/**
 * JSON values by name.
 * @typedef {object} Store
 * @property {(name: string) => unknown} read Undefined if absent, null if it is not JSON.
 * @property {(name: string, value: unknown) => boolean} write False if it will not outlive the tab.
 * @property {(name: string) => void} remove
 * @property {() => string[]} names
 */

/** @typedef {{pegs: Row, selected: number}} Draft The unfinished row and its selected peg. */
/** @typedef {{label: string, run: () => void}} Action */

/**
 * What a session tells the page.
 * @typedef {{type: "changed" | "scored" | "moved" | "refused"}
 *   | {type: "edited", peg: number}
 *   | {type: "hinted", hint: Hint}
 *   | {type: "failed", error: unknown, retry: () => void}} SessionEvent
 */

export {};
