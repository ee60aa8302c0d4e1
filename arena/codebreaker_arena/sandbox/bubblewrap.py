"""The sandbox: what a build or a bot can see and use, as options for bubblewrap."""

import contextlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from codebreaker_arena.errors import ArenaError, NoSandboxError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.folders import MAX_FOLDER_MB
from codebreaker_arena.sandbox.launch import (
    ENTRY_FOLDER,
    WORKING_FOLDER,
    WRITABLE_FOLDERS,
    Confinement,
    Quota,
)
from codebreaker_arena.text import printable

# This maps each path inside a sandbox to the words before it in bubblewrap's option for it.
Mounts = dict[Path, tuple[str, ...]]

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32")
# These are the parts of /etc that the loader and the languages' runtimes read.
_SETTINGS = (
    *("alternatives", "ld.so.*", "ld-musl-*", "localtime", "ssl/openssl.cnf", "crypto-policies"),
    *("java*", "python*", "perl", "php", "R", "mono", "dotnet"),
)
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns"),
    *("--cap-drop", "ALL", "--new-session", "--die-with-parent", "--as-pid-1"),
)
_NOBODY = 65534

_REMEDIES = """It needs Linux 5.14, bubblewrap 0.8, libseccomp, and user namespaces.
- To install: sudo apt-get install bubblewrap libseccomp2, or sudo dnf install bubblewrap libseccomp
- Ubuntu 24.04 (RTM_NEWADDR, or uid map): sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
- Ubuntu 25.04 and later: run this as an ordinary user, not as root.
- Other systems: sudo sysctl user.max_user_namespaces=10000 kernel.unprivileged_userns_clone=1
- Docker: --security-opt seccomp=unconfined, and the same for systempaths and apparmor.
- If prlimit complains: run this from a shell whose ulimit has not been lowered."""


def check_terms(terms: SandboxTerms) -> None:
    """Raise `ArenaError` if this machine, or these further folders, cannot make a sandbox."""
    if sys.platform != "linux":
        raise unavailable("It needs Linux.", "Use a Linux machine, a virtual one, or WSL 2.")
    for path in terms.reads:
        if not path.exists() or path.resolve() in map(Path, ("/", *WRITABLE_FOLDERS)):
            why = "the sandbox has one of its own" if path.exists() else "it does not exist"
            raise ArenaError(printable(f"sandbox_reads cannot name {path}: {why}."))
        if _is_closed(path):
            cause = f"Root's sandbox runs as nobody, who cannot open {path}. Use chmod -R a+rX."
            raise ArenaError(printable(cause))


def bot_quota(terms: SandboxTerms) -> Quota:
    return Quota(terms.memory_mb, disk_mb=64)


def confine(
    terms: SandboxTerms,
    quota: Quota,
    variables: Mapping[str, str],
    *,
    folder: Path | None = None,
    files: Iterable[Path] = (),
    hidden: Iterable[Path] = (),
) -> Confinement:
    """A sandbox that works in a copy of `folder`, and may read `files` where they are."""
    if not (bubblewrap := shutil.which("bwrap")):
        raise unavailable("bubblewrap is not installed.")
    mounts = _read_only([*_readable(terms), *files])
    if folder:
        mounts[Path(ENTRY_FOLDER)] = ("--ro-bind", str(folder.resolve()))
    options = [bubblewrap, *_ISOLATION, *_view(mounts, hidden, quota), "--chdir", WORKING_FOLDER]
    if os.geteuid() == 0:
        options = [*as_nobody(bubblewrap, _sources(mounts)), *options]
    return Confinement(options, {**_environment(terms, quota), **variables}, quota)


def search_path(terms: SandboxTerms) -> str:
    """PATH in the sandbox, where a virtual environment or a toolchain comes before the system."""
    own = [str(_absolute(path) / "bin") for path in terms.reads if (path / "bin").is_dir()]
    # Some toolchains, such as .NET and Zig, have their program at the top of their folder.
    return os.pathsep.join([*own, *_SYSTEM_PATH, *map(str, map(_absolute, terms.reads))])


def readable_besides_system(terms: SandboxTerms) -> list[Path]:
    reads = [_absolute(path) for path in terms.reads]
    return [*reads, *filter(None, map(_base_python, reads))]


def is_in_sight(terms: SandboxTerms, path: Path) -> bool:
    """Whether a file, and what it links to, can be read in the sandbox."""
    roots, real = _readable(terms), Path(os.path.realpath(path))
    return any(map(path.is_relative_to, roots)) and any(
        real.is_relative_to(root.resolve()) for root in roots
    )


def as_nobody(bubblewrap: str, reads: Iterable[Path]) -> list[str]:
    """Return the prefix by which root runs the rest of a command line as `nobody`.

    A sandbox run as root could read root's files, and would have no limit on processes. The binds
    let `nobody` reach what lies under a closed folder, such as a Python in /root/.pyenv.
    """
    options = [bubblewrap, "--die-with-parent", "--dev", "/dev", "--bind", "/proc", "/proc"]
    options += ["--dir", "/tmp"]
    for path, mount in sorted(_read_only([*_system(), *reads, Path(bubblewrap)]).items()):
        options += ["--dir", str(path.parent), *mount, str(path)]
    ids = [f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
    return [*options, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "setpriv", *ids]


def _read_only(paths: list[Path]) -> Mounts:
    """Bind each path where it really is, with a link to there from the path as it was given."""
    reals = {path: path.resolve() for path in paths}
    mounts: Mounts = {real: ("--ro-bind", str(real)) for real in reals.values()}
    for path, real in reals.items():
        is_within_another = any(above in reals or above in mounts for above in path.parents)
        if path not in mounts and not is_within_another:
            mounts[path] = ("--symlink", str(real))
    return mounts


def _sources(mounts: Mounts) -> dict[Path, list[Path]]:
    """Each real path that is bound, with the places inside at which it is seen."""
    sources: dict[Path, list[Path]] = {}
    for inside, (option, source) in mounts.items():
        if option == "--ro-bind":
            sources.setdefault(Path(source), []).append(inside)
    return sources


def _view(readable: Mounts, hidden: Iterable[Path], quota: Quota) -> list[str]:
    mounts: Mounts = {Path(ENTRY_FOLDER): ("--dir",), **readable}
    mounts |= {Path("/proc"): ("--proc",), Path("/dev"): ("--dev",)}
    masks = _masks(_sources(readable), hidden)
    for inside, real in masks.items():
        mounts[inside] = ("--tmpfs",) if real.is_dir() else ("--ro-bind", os.devnull)
    sealed = [*(inside for inside, real in masks.items() if real.is_dir()), "/dev"]
    for name in WRITABLE_FOLDERS:
        # There is room beyond the quota, so that the keeper can see it passed, and name it.
        size_mb = 2 * quota.disk_mb + MAX_FOLDER_MB * (name == WORKING_FOLDER)
        mounts[Path(name)] = ("--size", str(size_mb * 2**20), "--tmpfs")
    # In this order a folder comes before what is mounted within it.
    options = [word for inside in sorted(mounts) for word in (*mounts[inside], str(inside))]
    return options + [word for inside in sealed for word in ("--remount-ro", str(inside))]


def _masks(places: Mapping[Path, list[Path]], hidden: Iterable[Path]) -> dict[Path, Path]:
    """Map each path in the sandbox that would show a hidden file to that file's real path."""
    secrets = {path.resolve() for path in hidden if path.exists()}
    masks = {}
    for secret in secrets:
        for above in (secret, *secret.parents):
            if above != secret and (above in secrets or _is_closed(above)):
                break  # A folder above it is masked or closed, so it needs no mask of its own.
            for inside in places.get(above, ()):
                masks[inside / secret.relative_to(above)] = secret
    masks.pop(Path(ENTRY_FOLDER), None)  # A bot's folder is hidden only from its rivals.
    return masks


def _is_closed(path: Path) -> bool:
    """Whether this is a folder of root's that root's sandbox cannot enter."""
    status = path.stat()
    is_roots = os.geteuid() == status.st_uid == status.st_gid == 0
    return is_roots and stat.S_ISDIR(status.st_mode) and not status.st_mode & stat.S_IXOTH


def _system() -> list[Path]:
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    return [path for path in [*(Path("/", name) for name in _SYSTEM), *settings] if path.exists()]


def _readable(terms: SandboxTerms) -> list[Path]:
    return [*_system(), *readable_besides_system(terms)]


def _base_python(folder: Path) -> Path | None:
    """The Python that a virtual environment was made from, without which it cannot run."""
    with contextlib.suppress(OSError):
        for line in (folder / "pyvenv.cfg").read_text(errors="replace").splitlines():
            name, _, value = line.partition("=")
            base = Path(value.strip()).parent
            # A Python installed straight into / or a home folder would expose all of that folder.
            if name.strip() == "home" and not Path.home().is_relative_to(base) and base.is_dir():
                return base
    return None


def _environment(terms: SandboxTerms, quota: Quota) -> dict[str, str]:
    # A runtime needs some memory besides its heap, for compiled code and for stacks.
    heap_mb = max(quota.memory_mb * 7 // 8 - 40, quota.memory_mb // 2)
    return {
        "PATH": search_path(terms),
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        # Left alone, these runtimes size their heaps and their threads for the whole machine.
        "JAVA_TOOL_OPTIONS": f"-Xms8m -Xmx{heap_mb}m -XX:ActiveProcessorCount=1",
        "NODE_OPTIONS": f"--max-old-space-size={heap_mb}",
        "DOTNET_GCHeapHardLimit": hex(heap_mb * 2**20),
        "DOTNET_PROCESSOR_COUNT": "1",
        "GOMEMLIMIT": f"{heap_mb}MiB",
        "GOMAXPROCS": "1",
        "OMP_NUM_THREADS": "1",
    }


def _absolute(path: Path) -> Path:
    """Remove `..` but keep links, since programs find their files by the path as given."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def unavailable(cause: str, remedies: str = _REMEDIES) -> ArenaError:
    return NoSandboxError(f"The sandbox does not work. {cause}\n{remedies}")
