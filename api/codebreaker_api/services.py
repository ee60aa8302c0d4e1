"""The few things that one server's routes share. None of them knows anything of any game."""

from starlette.requests import Request

from codebreaker_api.analytics import Analytics
from codebreaker_api.metrics import Metrics
from codebreaker_api.settings import Settings
from codebreaker_api.workers import Workers

SCOPE_KEY = "codebreaker.services"


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.workers = Workers(settings.solver_slots)
        self.metrics = Metrics(self.workers)
        self.analytics = Analytics(settings, self.metrics)


def services(request: Request) -> Services:
    found: Services = request.scope[SCOPE_KEY]
    return found
