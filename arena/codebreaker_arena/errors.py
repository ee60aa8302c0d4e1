"""What stops an event. What a bot does wrong is a `Fault`, and stops nothing."""

from codebreaker_engine import CodeBreakerError


class ArenaError(CodeBreakerError):
    """The organiser has something to put right: an option, a file or the machine."""


class EntryError(ArenaError):
    """One entry is missing or broken, which costs that entrant alone."""


class TooLargeError(EntryError):
    """An entry is past a limit on its size or its files."""


class NoSandboxError(ArenaError):
    """This machine cannot make a sandbox."""


class FolderBusyError(ArenaError):
    """Another arena is at work in the event's folder."""


class ProviderError(ArenaError):
    """A model's provider refuses or fails, which is never the model's loss."""


class EventStoppedError(Exception):
    """The event is being stopped, so the current question is neither logged nor counted."""
