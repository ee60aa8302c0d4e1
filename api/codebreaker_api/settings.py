"""The host's settings. docs/hosting.md says what each means."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AliasChoices,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from codebreaker_engine.errors import CodeBreakerError, echo
from codebreaker_engine.languages.catalogues import LANGUAGES
from codebreaker_engine.rules.seeds import DEFAULT_SERIES, MAX_SERIES_LENGTH

PREFIX = "CODEBREAKER_"
DEFAULT_PORT = 8000
DEFAULT_TITLE = "Code Breaker"

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_ROOT_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
# Kubernetes describes each service to each pod in variables that begin with the service's name.
_SERVICE_ADDRESS = re.compile(r"(tcp|udp|sctp)://")
_SERVICE_VARIABLE = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_[0-9]+_")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}

CommaSeparated = Annotated[tuple[str, ...], NoDecode]


class SettingsError(CodeBreakerError):
    """A setting has a value that the server cannot start with."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, validate_by_name=True, frozen=True
    )

    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(
        DEFAULT_PORT, ge=1, le=65535, validation_alias=AliasChoices(f"{PREFIX}PORT", "PORT")
    )
    root_path: str = ""
    allowed_origins: CommaSeparated = ("*",)
    embedding_origins: CommaSeparated = ()
    trusted_proxies: CommaSeparated = ("127.0.0.1", "::1")
    default_scorer: Literal["device", "server"] = "device"
    title: str = Field(DEFAULT_TITLE, max_length=100)
    series: str = Field(DEFAULT_SERIES, max_length=MAX_SERIES_LENGTH)
    language: str | None = None
    custom_css: Path | None = None
    metrics: bool = False
    analytics: bool = True
    ga4_measurement_id: str | None = None
    ga4_api_secret: SecretStr | None = None
    ga4_api_secret_file: Path | None = None
    ga4_endpoint: HttpUrl = HttpUrl("https://www.google-analytics.com/mp/collect")
    solver_slots: int = Field(2, ge=1, le=64)
    log_level: Literal["debug", "info", "warning", "error", "critical"] = "info"

    @property
    def forwards_analytics(self) -> bool:
        return self.analytics and self.ga4_measurement_id is not None

    @property
    def wants_events(self) -> bool:
        """The page sends no event that nobody could read."""
        return self.forwards_analytics or (self.analytics and self.metrics)

    def ga4_secret(self) -> str | None:
        if self.ga4_api_secret_file:
            return _read_secret(self.ga4_api_secret_file) or None
        return self.ga4_api_secret.get_secret_value() if self.ga4_api_secret else None

    @field_validator("port", mode="before")
    @classmethod
    def _ignore_a_service_address(cls, value: object) -> object:
        is_address = _SERVICE_ADDRESS.match(str(value))
        return (os.environ.get("PORT") or DEFAULT_PORT) if is_address else value

    @field_validator("default_scorer", "log_level", mode="before")
    @classmethod
    def _ignore_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("allowed_origins", "embedding_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("language")
    @classmethod
    def _check_language(cls, tag: str | None) -> str | None:
        code = tag and re.split("[-_]", tag.strip().lower())[0]
        if code is not None and code not in LANGUAGES:
            raise ValueError(f"it must be one of {', '.join(LANGUAGES)}")
        return code

    @field_validator("custom_css")
    @classmethod
    def _check_custom_css(cls, file: Path | None) -> Path | None:
        if file and not (file.is_file() and os.access(file, os.R_OK)):
            raise ValueError("it must be a file that can be read")
        return file and file.absolute()

    @field_validator("root_path")
    @classmethod
    def _check_root_path(cls, value: str) -> str:
        if not _ROOT_PATH.fullmatch(value.rstrip("/")):
            raise ValueError("it must be a path like /games/code-breaker")
        return value.rstrip("/")

    @field_validator("allowed_origins", "embedding_origins")
    @classmethod
    def _spell_origins_as_browsers_do(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        origins = []
        for value in values:
            origin = value.lower().rstrip("/")
            if origin != "*" and not _ORIGIN.fullmatch(origin):
                raise ValueError("each must be * or like https://example.org, with no path")
            origins.append(origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], "")))
        return tuple(origins)

    @field_validator("trusted_proxies")
    @classmethod
    def _check_proxies(cls, values: tuple[str, ...]) -> tuple[str, ...]:
        if "*" in values:
            return ("*",)
        try:
            for value in values:
                ipaddress.ip_network(value)
        except ValueError:
            raise ValueError("each must be *, an IP address or a network like 10.0.0.0/8") from None
        return values

    @field_validator("ga4_measurement_id")
    @classmethod
    def _check_measurement_id(cls, value: str | None) -> str | None:
        # Google accepts events for a wrong id in silence, so this is the only warning.
        if value is not None and not re.fullmatch(r"G-[A-Z0-9]+", value):
            raise ValueError("it must be like G-ABC123XYZ")
        return value

    @field_validator("ga4_api_secret_file")
    @classmethod
    def _check_secret_file(cls, file: Path | None) -> Path | None:
        if file:
            _read_secret(file)
        return file

    @model_validator(mode="after")
    def _check_ga4_pair(self) -> Self:
        secret = f"{PREFIX}GA4_API_SECRET"
        if self.ga4_api_secret and self.ga4_api_secret_file:
            raise ValueError(f"Set {secret} or {secret}_FILE, not both")
        if (self.ga4_measurement_id is None) != (self.ga4_secret() is None):
            raise ValueError(
                f"Set both {PREFIX}GA4_MEASUREMENT_ID and a secret, in {secret} or in the file "
                f"that {secret}_FILE names, or neither"
            )
        return self


def _read_secret(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig").strip()
    except OSError as fault:
        raise ValueError(f"the file cannot be read ({fault.strerror})") from None
    except UnicodeDecodeError:
        raise ValueError("the file must be saved as UTF-8") from None


def variable_for(name: str) -> str:
    return PREFIX + name.upper()


def load_settings(**options: Any) -> Settings:  # noqa: ANN401
    """The settings from the command's options, then the environment, then the defaults."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as faults:
        fault = faults.errors()[0]
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if not fault["loc"]:
        raise SettingsError(f"{cause}.")
    name = str(fault["loc"][0]).removeprefix(PREFIX).lower()
    source = f"--{name.replace('_', '-')}" if name in given else variable_for(name)
    if source == f"{PREFIX}PORT" and not os.environ.get(source):
        source = "PORT"
    # A secret is easily pasted into the wrong one of the Google Analytics variables.
    value = "that" if name.startswith("ga4") else echo(fault["input"], limit=80)
    raise SettingsError(f"{source} cannot be {value}: {cause}.")


def warnings_about_variables() -> list[str]:
    """One for each variable that looks like a setting but has no effect."""
    known = {variable_for(name) for name in Settings.model_fields}
    warnings = []
    for name, value in sorted(os.environ.items()):
        if _SERVICE_ADDRESS.match(value):
            if name == variable_for("port"):
                warnings.append(f"{name} is a Kubernetes service's address, and is ignored.")
        elif name.startswith(PREFIX) and name not in known and not _SERVICE_VARIABLE.search(name):
            warnings.append(f"{name!a} is not a setting, and is ignored.")
    return warnings
