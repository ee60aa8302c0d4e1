// Types only: no browser loads this file. Fields that the API also has keep the API's names.

/** @typedef {readonly number[]} Row Colours count from 1. In an unfinished row, 0 is empty. */
/** @typedef {"daily" | "random" | "classic" | "adversary"} Mode */
/** @typedef {"playing" | "won" | "lost" | "gave_up"} Status */
/** @typedef {"device" | "server"} ScorerName */
/** @typedef {"game_started" | "game_won"} AnalyticsEvent */
/** @typedef {{event: "game_started"} | {event: "game_won", guesses: number, hints: number}} GameEvent */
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
 * @property {boolean} [hard]
 * @property {string} [scoring] Only the player's own board has any but the standard one.
 */

/**
 * A game as it is saved. Its clues and its status come from replaying the guesses.
 * @typedef {object} Game
 * @property {Mode} mode
 * @property {Setup} setup
 * @property {number | null} seed Of a random or classic game.
 * @property {string | null} date Of a daily.
 * @property {number | null} serial Tells one game against the adversary from another.
 * @property {string} [series] The host's own, if its code comes from that.
 * @property {boolean} [challenge] Someone picked its code.
 * @property {boolean} practice It counts for nothing: another day's daily, or one's own challenge.
 * @property {boolean} [link_hard] What its link said of hard mode, if Setup said otherwise.
 * @property {readonly Row[]} guesses
 * @property {boolean} give_up
 * @property {number} hints The positions in which a hint or a best move was given.
 * @property {number | null} hinted_after The guesses that had been made at the last of those.
 * @property {number} saved_at
 */

/** @typedef {"out" | "sure"} Mark What the player thinks of a colour. */
/** @typedef {Record<string, Mark>} Marks By colour. */
/**
 * The unfinished row, those that it replaced, and the marks.
 * @typedef {{pegs: Row, aside: readonly Row[], marks: Marks, saved_at: number}} Notes
 */
/** @typedef {{game: Game, notes: Notes}} Entry */

/**
 * Why a row cannot be the code: it repeats a colour, or a turn would have got another clue.
 * @typedef {{repeated: number} | {turn: number, got: Turn, wouldGet: Clue}} Objection
 */

/**
 * What the page uses of the reply of `/v1/play`.
 * @typedef {object} Outcome
 * @property {Setup} setup
 * @property {Status} status
 * @property {CountedTurn[]} turns
 * @property {number} remaining
 * @property {number} guesses_left
 * @property {Row | null} code
 */

/**
 * @typedef {object} Hint
 * @property {Row} guess
 * @property {string} [note] What to say about it, if it is more than a row that fits.
 * @property {boolean} [fits] This and the fields below come with a best move only.
 * @property {boolean} [optimal]
 * @property {number | null} [expected_guesses]
 * @property {number | null} [win_chance]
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
 * @property {number} estimated_loss
 * @property {number | null} risk
 * @property {number} expected_remaining
 * @property {"best" | "strong" | "fair" | "costly"} verdict
 * @property {"lucky" | "usual" | "unlucky" | null} luck
 */

/** @typedef {CountedTurn & Judgement} ReviewedTurn */

/**
 * @typedef {object} Solver
 * @property {(position: Position, cancelled: AbortSignal) => Promise<Hint>} bestMove
 * @property {(position: Position, cancelled: AbortSignal) => Promise<ReviewedTurn[]>} review
 * @property {(position: Position, cancelled: AbortSignal) => Promise<Candidates>} candidates
 * @property {(position: Position, cancelled?: AbortSignal) => Promise<Step[]>} explain
 */

/** @typedef {{remaining: number, codes: Row[]}} Candidates `codes` has only the first. */

/**
 * What the API calls notes.
 * @typedef {object} PegNotes
 * @property {readonly (readonly number[])[]} pegs The colours that each peg may have.
 * @property {readonly [number, number][]} counts Each colour's least and most in the code.
 */

/**
 * @typedef {{kind: "is" | "is_not", colour: number, peg: number}
 *   | {kind: "at_least" | "at_most", colour: number, count: number}} Fact
 */

/** @typedef {readonly (string | number)[]} Words A text in which each number is a colour. */
/** @typedef {PegNotes & {words: Words, turns: number[], depth: number}} Line One inference. */
/** @typedef {PegNotes & {found: Fact[], lines: Line[]}} Step */
/** @typedef {{setup: Setup, level: number, seed: number | null, date: string | null, series?: string}} PuzzleName */

/**
 * @typedef {object} PuzzleWork
 * @property {readonly Turn[]} turns
 * @property {PegNotes | null} notes Null until the first is made.
 * @property {Row} row The answer so far.
 * @property {readonly Row[]} wrong The answers that did not fit.
 * @property {readonly number[]} nudged The steps that were shown.
 * @property {"playing" | "won" | "gave_up"} status
 * @property {boolean} on_its_day It is a daily that was open on its own date.
 * @property {number} saved_at
 */

/** @typedef {PuzzleName & PuzzleWork} Puzzle */

/** @typedef {{address: string, refresh?: () => void}} Screen A puzzle, or the player's own board. */

/**
 * The host's choices, from config.json.
 * @typedef {object} Config
 * @property {URL | null} api
 * @property {ScorerName} scorer
 * @property {boolean} analytics
 * @property {boolean} analytics_forwarded
 * @property {string} title
 * @property {string} series
 */

/**
 * The player's choices.
 * @typedef {object} Settings
 * @property {Setup} setup Of random games.
 * @property {Setup | null} adversary_setup Null follows `setup`.
 * @property {string | null} language Null follows the browser.
 * @property {"light" | "dark" | null} theme Null follows the device.
 * @property {boolean} hard
 * @property {number | null} random_seed The random game that the player last started.
 * @property {number | null} classic_seed
 * @property {boolean} show_remaining
 * @property {boolean} number_keys Whether they work while the focus is outside the row.
 * @property {ScorerName | null} scorer Null follows the host.
 * @property {boolean} analytics
 * @property {boolean} solver_agreed
 * @property {boolean} asked_to_keep Whether the browser was asked for lasting storage.
 */

/**
 * How a game ended.
 * @typedef {object} Result
 * @property {Status} status
 * @property {number | null} guesses Null if not known.
 * @property {boolean} ranked It may set a record of fewest guesses.
 * @property {number} at Its time, or 0 if release 1 counted it.
 * @property {number} [ended_at] The time of one that release 1 counted, if its game was kept.
 * @property {number | null} [order] Its place in the order of play, or null if that is not known.
 *   Only an earlier release leaves it out.
 * @property {number} [moved] How often its `order` has been corrected.
 */

/**
 * What the statistics are worked out from. The three figures are those that `results` cannot give.
 * @typedef {object} Ledger
 * @property {Record<string, Result>} results By the game's id, so that none can count twice.
 * @property {number} opening_streak The win streak that release 1 ended on.
 * @property {number} longest_win_streak
 * @property {number | null} fewest_guesses
 */

/**
 * All that a player has played. Everything in it is by id.
 * @typedef {object} PlayerRecord
 * @property {Ledger} ledger
 * @property {Record<string, Entry>} entries
 * @property {Record<string, Record<string, unknown>>} shelves The other kinds, by their field.
 */

/** @template T @typedef {{value: T, damaged: boolean}} Reading */

/**
 * A kind of saved value.
 * @template T
 * @typedef {object} Kind
 * @property {string} name Its keys are `NAME:ID`.
 * @property {(saved: unknown, id: string) => Reading<T> | null} read Null if no value has that id.
 * @property {(ours: T, theirs: T) => T} join Makes one value of this browser's two copies.
 */

/**
 * JSON values by name.
 * @typedef {object} Store
 * @property {(name: string) => unknown} read Undefined if absent, null if it is not JSON.
 * @property {(name: string, value: unknown) => boolean} write False if it was refused.
 * @property {(name: string) => void} remove
 * @property {() => string[]} names
 */

/**
 * The unfinished row.
 * @typedef {object} Draft
 * @property {Row} pegs
 * @property {number} selected
 * @property {readonly Row[]} aside The player's own rows that were replaced, the latest last.
 */

/**
 * What fills a row: the open game, or a dialog in which a code is picked.
 * @typedef {object} Editor
 * @property {Draft} draft
 * @property {boolean} [marking]
 * @property {(colour: number) => void} pick
 * @property {(change: (draft: Draft) => Draft) => void} edit
 */

/** @typedef {{label: string, run: () => void}} Action */

/**
 * What a session tells the page.
 * @typedef {{type: "changed" | "synced" | "waiting" | "moved"}
 *   | {type: "incomplete" | "repeated" | "copied" | "marking"}
 *   | {type: "edited", peg: number}
 *   | {type: "marked" | "unknown", colour: number}
 *   | {type: "refused", objection: Objection}
 *   | {type: "hinted", hint: Hint}
 *   | {type: "failed", error: unknown, retry: () => void, byScorer: boolean}} SessionEvent
 */

export {};
