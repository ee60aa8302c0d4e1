"""Archives and folders, as entrants make them."""

import io
import stat
import tarfile
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(files, mode="w", pax=None, **links):
    """`links` has for each name its type and its target."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=mode) as archive:
        for name, (kind, target) in links.items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.pax_headers = len(text.encode()), pax or {}
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def link_in_zip(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
