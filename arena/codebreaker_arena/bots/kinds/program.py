"""A command line, which is run on this machine or on a cluster's worker."""

import json
from collections.abc import Hashable, Mapping
from typing import Any

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.command import JsonBot, LinesBot
from codebreaker_arena.bots.command_lines import read_command, script_in
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.bubblewrap import bot_quota, confine
from codebreaker_arena.sandbox.launch import Launch
from codebreaker_engine import Setup
from codebreaker_wire.setup import setup_to_json
from codebreaker_wire.symbols import Symbols


class Program(Entrant):
    may_play_at_random = True

    @classmethod
    def claims(cls, fields: Mapping[str, Any]) -> bool:
        return True

    @property
    def plays_whole_games(self) -> bool:
        return self.protocol == "lines" or self.spec.lower().startswith("lines:")

    @property
    def runs_a_program(self) -> bool:
        return True

    def lasting_state(self, sandbox: SandboxTerms | None) -> Hashable:
        """A program that runs outside the sandbox can keep files between rounds."""
        return None if sandbox else self

    def _watched_bytes(self) -> bytes | None:
        script = None if self.own_folder else script_in(self)
        return script.read_bytes() if script else None

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        words, files = read_command(self, sandbox)

        def make(conditions: Conditions) -> Bot:
            variables = {
                "ARENA_SETUP": json.dumps(setup_to_json(setup)),
                "ARENA_ROUND": conditions.round_name or "",
            }
            confinement = sandbox and confine(
                sandbox,
                bot_quota(sandbox),
                variables,
                folder=self.folder if self.own_folder else None,
                files=files,
                hidden=conditions.hidden,
            )
            launch = Launch(words, str(self.folder), confinement or None)
            kind = LinesBot if self.plays_whole_games else JsonBot
            return kind(launch, {**conditions.environment, **variables}, symbols, conditions)

        return make
