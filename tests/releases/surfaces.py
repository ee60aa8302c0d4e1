"""How a release is observed. The recording and the tests share it, so they see alike."""

import json

# The search picks these, and where it proves nothing a later release may pick better.
_UNPROVEN_CHOICE = ("guess", "fits")


def exchange(client, request):
    """The reply to a request, less what any release is free to change."""
    body = request.get("body", "")
    text = body if isinstance(body, str) else json.dumps(body)
    content = text.encode().ljust(request.get("padded_to", 0))
    reply = client.request(request["method"], request["path"], content=content)
    return {
        "status": reply.status_code,
        "type": reply.headers.get("content-type", "").partition(";")[0],
        "allow": reply.headers.get("allow"),
        "json": reply.json(object_hook=_only_promised) if reply.content else None,
    }


def _only_promised(fields):
    if fields.get("strategy") == "best" and not fields["optimal"]:
        return fields | {name: type(fields[name]).__name__ for name in _UNPROVEN_CHOICE}
    return {**fields, "detail": bool(fields["detail"])} if "detail" in fields else fields


def recorded_replies(*releases):
    """Each request, as text, with its reply from the last of these releases.

    A release's file leaves out the replies that it shares with the release before it.
    """
    lines = (
        line for each in releases for line in (each.data / "replies.jsonl").read_text().splitlines()
    )
    return {json.dumps(request): reply for request, reply in map(json.loads, lines)}


def holds(found, recorded):
    """Whether `found` differs from `recorded` only by having more fields, at any depth."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return all(name in found and holds(found[name], recorded[name]) for name in recorded)
    if isinstance(recorded, list) and isinstance(found, list):
        return len(found) == len(recorded) and all(map(holds, found, recorded))
    return found == recorded


def on_the_board(page):
    """What a browser's tab shows of the game that is open."""
    return {
        "guesses": page.locator("#turns > li .pegs").all_text_contents(),
        "row": page.locator("#slots .slot").all_text_contents(),
        "is_over": page.locator("#result").is_visible(),
    }


def in_the_statistics(page):
    page.click("#statistics")
    page.wait_for_selector("dialog[open]")
    names, values = (
        page.locator(f"dialog[open] {tag}").all_text_contents() for tag in ("dt", "dd")
    )
    return dict(zip(names, values, strict=True))
