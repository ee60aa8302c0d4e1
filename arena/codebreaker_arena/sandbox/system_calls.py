"""The system calls that reach past a sandbox's namespaces, as a filter for bubblewrap."""

import ctypes
import errno
import os
import socket

LIBRARY = "libseccomp.so.2"

_REFUSED = (
    # The organiser's keyring is inherited, and would keep a note from one process to the next.
    *("add_key", "keyctl", "request_key"),
    # These hold memory that belongs to no process and to no folder, so no quota would count it.
    *("memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open"),
    # No bot needs these large parts of the kernel, and io_uring would get round this filter.
    *("io_uring_setup", "bpf", "perf_event_open", "userfaultfd", "syslog"),
)

# These are from seccomp.h. A runtime takes ENOSYS to mean an old kernel, and does without the call.
_ALLOW = ctypes.c_uint32(0x7FFF0000)
_REFUSE = ctypes.c_uint32(0x00050000 | errno.ENOSYS)
_GREATER_THAN = 6


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("value", ctypes.c_uint64),
        ("unused", ctypes.c_uint64),
    )


def write_filter(descriptor: int) -> None:
    seccomp = ctypes.CDLL(LIBRARY)
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def refuse(name: str, *conditions: _Comparison) -> None:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        array = (_Comparison * len(conditions))(*conditions)
        if seccomp.seccomp_rule_add_array(rules, _REFUSE, number, len(array), array):
            raise OSError(f"{LIBRARY} cannot filter {name}. It needs version 2.5.3 or later.")

    for name in _REFUSED:
        refuse(name)
    # The socket families after netlink include vsock, which leads out of a virtual machine.
    refuse("socket", _Comparison(0, _GREATER_THAN, socket.AF_NETLINK))
    if seccomp.seccomp_export_bpf(rules, descriptor):
        raise OSError(f"{LIBRARY} could not write its filter.")
    os.lseek(descriptor, 0, os.SEEK_SET)
