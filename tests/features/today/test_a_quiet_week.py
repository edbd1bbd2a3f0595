"""Two members who are never on together, for a week."""

from tests.support.counter import DAY, count_to, hang_up, score, to_menu


def doormat(caller):
    return "\n".join(caller.lines[19:22])


async def test_each_finds_something_new_that_the_other_did_on_every_call(toys):
    seen, best = {"ann": set(), "bob": set()}, 0
    first = await toys.member("bob")
    await score(toys, first, best := best + 1)
    await hang_up(toys, first)
    for day in range(7):
        for handle, other in ("ann", "bob"), ("bob", "ann"):
            caller = await toys.member(handle)
            await toys.settle()
            assert len(toys.inner.nodes) == 1
            theirs = {line for line in doormat(caller).split("\n") if other in line}
            assert theirs - seen[handle], f"day {day}, {handle}:\n{caller.text}"
            seen[handle] |= theirs

            if "dares you" in doormat(caller):
                caller.type("v\r")
                await caller.sees(f"{other} had")
                caller.type("f")
                await caller.sees(f"{other} wins")
                await to_menu(toys, caller)
            caller.type("n")
            await to_menu(toys, caller)
            # Some days bring only a daily, and a poor one.
            await score(toys, caller, day + 1 + (handle == "ann"), daily=True)
            if day % 3 == 1:
                await count_to(toys, caller, best := best + 1)
                caller.type("s\r")
                await caller.sees("Sent.")
            await hang_up(toys, caller)
            await toys.skip(DAY // 8)
        await toys.skip(DAY * 3 // 4 - 15 * 60)

    ann = await toys.member("ann")
    await ann.sees("streak 7 days")
    ann.type("mfbob\r")
    await ann.sees(r"Dailies +7 +0")
