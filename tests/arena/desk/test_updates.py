"""The loop that starts each update."""

import asyncio
from unittest.mock import Mock, PropertyMock

from codebreaker_arena.desk import updates


def test_the_desk_leaves_the_lock_alone_while_its_own_update_runs(monkeypatch):
    """An update that finds the folder locked does nothing, and a hand-in then waits for minutes."""
    monkeypatch.setattr(updates, "_LOOK_SECONDS", 0.001)
    league = Mock()
    type(league.terms.folder).is_busy = is_busy = PropertyMock(return_value=False)

    async def look_five_times():
        loop = updates.keep_up_to_date(league, Mock(arrived=0), ["sleep", "60"])
        task = asyncio.create_task(loop)
        while league.look.call_count < 5 and not task.done():
            await asyncio.sleep(0.001)
        task.cancel()

    asyncio.run(look_five_times())
    assert is_busy.call_count == 1
