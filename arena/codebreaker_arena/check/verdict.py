"""A trial in words: the verdict, then the evidence."""

import itertools
from collections.abc import Iterator

from codebreaker_arena.bots.completions import Tokens
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import next_line, question, written
from codebreaker_arena.check.trial import Trial
from codebreaker_arena.config.formula import points_table
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.report.words import (
    NO_FOLDER,
    against_best_play,
    describe_position,
    describe_stand_in,
    describe_tokens,
    may_lack_its_folder,
)
from codebreaker_arena.standings.optima import known_optimum
from codebreaker_arena.text import counted, duration, printable_lines
from codebreaker_engine import Position

_GAMES_SHOWN = 5
_TURNS_SHOWN = 6
_CHARACTERS_SHOWN = 1000
_KEEPS_STATE = (
    "It seems to keep state from one question to the next, but the arena goes back to try other "
    "clues and other games. Answer each question from its own turns. Or, to play whole games, use "
    'plain lines, and put lines: before its command, or protocol = "lines" in its bot.toml.'
)


def describe_trial(trial: Trial) -> list[str]:
    if trial.fault:
        return _describe_fault(trial, trial.fault)
    if trial.entrant.is_model:
        return _describe_model(trial)
    card, solved = trial.card, trial.card.grade.solved
    if trial.keeps_state:
        return [
            f"Not ready: asked as the event asks, it cracks {solved} of {card.games} codes, "
            "though a new process cracks those that it missed.",
            _KEEPS_STATE,
        ]
    # All codes are played in order, so the first few are no fair sample and get no average.
    is_fair = card.round.games or card.games == len(card.codes)
    rest = f", at an average cost of {card.grade.average:.3f}" if is_fair else ""
    return [
        f"Ready: {counted(card.games, 'game')} with no fault. It cracked {solved:,}{rest}.",
        *(_score(card) if is_fair else ()),
        "",
        *_first_games(trial),
        "",
        *_remarks(trial),
    ]


def _score(card: Scorecard) -> Iterator[str]:
    if formula := card.round.game_points:
        table = points_table(formula, card.setup)
        points = float(sum(table[end] for end in itertools.islice(card.endings(), card.games)))
        yield f"The formula gives it {points:.2f} points, or {points / card.games:.2f} a game."
    if not card.round.codes and (optimum := known_optimum(card.setup)):
        yield f"Best play takes {against_best_play(card.grade.average, optimum)}."


def _describe_model(trial: Trial) -> list[str]:
    card, round_ = trial.card, trial.round
    lines = [f"Ready: {counted(card.timing.moves, 'question')} with no fault.", *_remarks(trial)]
    if card.tokens:
        each = Tokens(*(round(count / card.timing.moves) for count in card.tokens))
        lines.append(f"A question took about {describe_tokens(each)}. Later ones may take more.")
    if round_.games:
        most = round_.games * round_.setup.max_guesses
        return [*lines, f"The round asks up to {most:,} questions, and any retries."]
    size = round_.setup.size
    return [*lines, f"All codes take {size:,} questions or more. To ask fewer, set `games`."]


def _describe_fault(trial: Trial, fault: Fault) -> list[str]:
    position, symbols = trial.position, trial.card.symbols
    lines = [f"Not ready: {fault.kind}. {fault.cause}"]
    if trial.keeps_state:
        lines.append(_KEEPS_STATE)
    if may_lack_its_folder(trial.card, fault):
        lines.append(NO_FOLDER)
    if fault.reason is Reason.CUT_OFF:
        lines.append("Allow it more tokens, in its `options` or in its server's context.")
        lines.append("For Ollama, start the server with OLLAMA_CONTEXT_LENGTH=32768 or more.")
    if said := fault.completion:
        lines += ["", f"The end of its reply {describe_position(position.turns, symbols)}:"]
        ending = (said.text or said.reasoning or "(none)")[-_CHARACTERS_SHOWN:]
        lines += [f"  {line}" for line in printable_lines(ending.encode())]
    elif trial.entrant.plays_whole_games:
        lines += ["", *_conversation(trial), f"bot:   {fault.reply or '(none)'}"]
    else:
        lines += ["", f"Question: {question(position, symbols).decode()}"]
        lines.append(f"Reply:    {fault.reply or '(none)'}")
    if trial.stderr:
        lines += ["", "The end of its stderr:"]
        lines += [f"  {line}" for line in printable_lines(trial.stderr)]
    return lines


def _conversation(trial: Trial) -> list[str]:
    setup, turns = trial.position.setup, trial.position.turns
    lines = []
    for turn in turns[-_TURNS_SHOWN:]:
        clue = next_line(Position(setup, (turn,))).decode()
        lines += [f"bot:   {written(turn.guess, trial.card.symbols)}", f"arena: {clue}"]
    gap = ["..."] * (len(lines) < 2 * len(turns))
    return [f"arena: {next_line(Position(setup)).decode()}", *gap, *lines]


def _first_games(trial: Trial) -> list[str]:
    card, lines = trial.card, []
    played = (game for game, cost in enumerate(card.game_costs) if cost)
    for game in itertools.islice(played, _GAMES_SHOWN):
        cost = card.game_costs[game]
        ending = f"cracked by guess {cost}" if cost <= card.setup.max_guesses else "uncracked"
        lines.append(f"  Code {written(card.codes[game], card.symbols)}: {ending}")
    return lines


def _remarks(trial: Trial) -> list[str]:
    card, limits = trial.card, trial.round.limits_for(trial.entrant)
    timing, lines = card.timing, []
    if timing.slowest_start is not None:
        allowed = limits.start_time + limits.move_time
        lines.append(f"First reply: {duration(timing.slowest_start)} of {allowed:g} s allowed.")
    if timing.moves:
        lines.append(f"Slowest move: {duration(timing.slowest)} of {limits.move_time:g} s allowed.")
    if card.missing_branches:
        lines.append(
            f"It has no branch {describe_position(card.missing_branches[0], card.symbols)}."
        )
    if card.round.is_stand_in:
        lines.append(describe_stand_in(card.round))
    if not trial.exits:
        lines.append("It does not exit when its input ends. That is no fault, but it gets killed.")
    return lines
