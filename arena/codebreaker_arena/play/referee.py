"""The rules on faults and time: how often a bot is asked, for how long, and when it is out."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.errors import EventStoppedError
from codebreaker_arena.limits import PLAYS_ON, USUAL_MAX_FAULTS
from codebreaker_arena.play.lookahead import Lookahead
from codebreaker_arena.play.scorecard import FaultAt, PlayedGame, Scorecard
from codebreaker_arena.store.answer_log import LOGGED_DECIMALS, AnswerLog
from codebreaker_arena.store.bot_log import BotLog
from codebreaker_engine import Position, Row, candidates
from codebreaker_engine.rules.seeds import index_of

# In a league, a program that has made no guess is out after this many faults. Each may take all its
# start time, while the other entrants wait.
_FALSE_STARTS_IN_A_LEAGUE = 2


@dataclass
class Referee:
    """Logged attempts pass through the same rules as live ones, so resuming changes no count.

    A bot that plays whole games keeps state, and so gets no second attempt at a question.
    `doubt_seconds` is how long a crash waits to be counted, in case the whole machine is failing.
    With a `lookahead`, the attempts that are not in the log come from there.
    """

    make_bot: Callable[[], Bot]
    card: Scorecard
    answers: AnswerLog
    log: BotLog = field(default_factory=BotLog)
    stop: threading.Event = field(default_factory=threading.Event)
    doubt_seconds: float = 0
    lookahead: Lookahead | None = None
    is_recount: bool = False
    # This becomes true once the log has run out and the bot itself has been asked.
    is_live: bool = field(default=False, init=False)
    _bot: Bot | None = field(default=None, init=False)
    # For each turn of the current game, this has the seconds of thinking before it.
    _thinking: list[float] = field(default_factory=lambda: [0.0], init=False)
    _round_seconds: float = field(default=0, init=False)
    # This is the number of turns before the current game's first fault.
    _turns_to_fault: float = field(default=math.inf, init=False)

    def __post_init__(self) -> None:
        self.limits = self.card.round.limits_for(self.card.entrant)

    @property
    def bot(self) -> Bot:
        """The bot is made on first use, so replaying a complete log needs no program at all."""
        self._bot = self._bot or self.make_bot()
        return self._bot

    @property
    def is_out(self) -> bool:
        return self.card.out_after is not None

    def record(self, number: int, game: PlayedGame) -> None:
        """Score a game that ended on the path of positions that the bot was last asked about."""
        seconds = self._thinking[min(game.cost, len(self._thinking) - 1)]
        self.card.add_game(number, game, seconds, self._turns_to_fault < game.cost)

    def guess(self, position: Position, game: int | None = None) -> Row | None:
        """The bot's legal guess, or None to leave the codes at this position uncracked."""
        card, turns = self.card, len(position.turns)
        self._thinking[turns + 1 :] = [self._thinking[turns]]
        if self._turns_to_fault >= turns:
            self._turns_to_fault = turns if self.is_out else math.inf
        faults: tuple[Fault, ...] = ()
        for _ in range(1 if card.entrant.plays_whole_games else 1 + self.limits.retries):
            if self.stop.is_set():
                raise EventStoppedError
            if self.is_out:
                break
            attempt = self._made_already(position, game, faults) or self._ask(
                position, game, faults
            )
            card.add_tokens(attempt)
            if isinstance(attempt, Answer):
                return self._accept(attempt, position)
            self._count(attempt, position, game)
            faults += (attempt,)
            if not self._allowed():
                break
        return None

    def _accept(self, answer: Answer, position: Position) -> Row | None:
        self.card.timing.add(answer)
        start_time = self.limits.start_time if answer.starting else 0
        self._spend(max(0, answer.seconds - start_time))
        if answer.guess is None:
            self.card.add_missing_branch(position.turns)
        return answer.guess

    def _count(self, fault: Fault, position: Position, game: int | None) -> None:
        card, turns = self.card, len(position.turns)
        if game is None:
            game = index_of(card.setup, candidates(position).first())
        card.add_fault(FaultAt(game, turns, fault))
        self._spend(fault.seconds)
        self._turns_to_fault = min(self._turns_to_fault, turns)
        if card.fault_count >= self._max_faults() or self._time_left().get("round") == 0:
            card.out_after = card.games + 1

    def _max_faults(self) -> int:
        """A bot with no legal guess may be out sooner, as it only repeats its failed opening."""
        card, most = self.card, self.limits.max_faults
        if card.has_guessed:
            return most
        if card.entrant.runs_a_program and (card.round.stage or card.round.is_practice):
            return min(most, _FALSE_STARTS_IN_A_LEAGUE)
        return USUAL_MAX_FAULTS if most == PLAYS_ON else most

    def _spend(self, seconds: float) -> None:
        self._thinking[-1] += seconds
        self._round_seconds += seconds

    def _time_left(self) -> dict[str, float]:
        """The seconds that are left of each period that has a limit."""
        game, round_ = self.limits.game_time, self.limits.round_time
        left = {"round": _rest_of(round_, self._round_seconds)} if round_ else {}
        return left | {"game": _rest_of(game, self._thinking[-1])} if game else left

    def _allowed(self) -> float:
        return min([self.limits.move_time, *self._time_left().values()])

    def _made_already(
        self, position: Position, game: int | None, faults: tuple[Fault, ...]
    ) -> Answer | Fault | None:
        """Take the attempt from the log or the lookahead. Once live, only the lookahead reads."""
        attempt = None if self.is_live and self.lookahead else self.answers.replay(game, position)
        if not attempt and self.lookahead:
            self.is_live = True
            attempt = self.lookahead.take(game, position, faults)
        if not (attempt and attempt.is_ahead):
            return attempt
        # An attempt made ahead may have had more time than its game or round turns out to allow.
        allowed = self._allowed()
        if allowed < self.limits.move_time and (attempt.seconds > allowed or not allowed):
            attempt = Reason.LATE.fault(seconds=round(allowed, 3))
        if isinstance(attempt, Fault):
            attempt = self._charged(attempt, allowed)
            if self.is_live:
                self._tell_its_author(attempt, position, game)
        return attempt

    def _ask(
        self, position: Position, game: int | None, faults: tuple[Fault, ...]
    ) -> Answer | Fault:
        self.is_live = True
        allowed = self._allowed()
        if not allowed and self.card.entrant.has_deadline:
            attempt: Answer | Fault = Reason.LATE.fault(seconds=0)
        else:
            attempt = self.bot.ask_after(faults, position, allowed)
        if isinstance(attempt, Answer):
            attempt = attempt._replace(seconds=round(attempt.seconds, LOGGED_DECIMALS))
            self.answers.append(game, position, attempt)
            return attempt

        # A shutdown may have killed the bot before it reached the arena, and that is no fault.
        if self.stop.wait(self.doubt_seconds if attempt.kind == "crash" else 0):
            raise EventStoppedError
        fault = self._charged(attempt, allowed)
        self.answers.append(game, position, fault)
        self._tell_its_author(fault, position, game)
        return fault

    def _tell_its_author(self, fault: Fault, position: Position, game: int | None) -> None:
        number = self.card.fault_count + 1
        self.log.fault(number, game, position, fault)
        if number == self._max_faults():
            self.log.note("That is the limit for faults. All codes that remain are uncracked.")

    def _charged(self, fault: Fault, allowed: float) -> Fault:
        """The fault with the seconds that it takes from the game's time and the round's."""
        if not (left := self._time_left()):
            return fault._replace(seconds=0)
        if fault.kind != "timeout":
            return fault._replace(seconds=round(min(fault.seconds, allowed), LOGGED_DECIMALS))
        if allowed < self.limits.move_time:
            period = min(left, key=left.__getitem__)
            limit = self.limits.game_time if period == "game" else self.limits.round_time
            spent = Reason.OUT_OF_TIME.fault(period=period, seconds=limit)
            # Keep the first cause if the bot has never answered, as it may be a missing flush.
            cause = spent.cause if self.card.timing.moves else f"{spent.cause} {fault.cause}"
            fault = spent._replace(cause=cause, reply=fault.reply)
        return fault._replace(seconds=allowed)


def _rest_of(limit: float, spent: float) -> float:
    return max(0, round(limit - spent, LOGGED_DECIMALS))
