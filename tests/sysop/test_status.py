import json

DAY = 86400


async def status(board):
    result = await board.command("status", "--json")
    found = json.loads(result.output)
    assert result.exit_code == (0 if found["ok"] else 1)
    return found


async def pass_a_night(board):
    await board.skip(DAY)
    while not (await status(board))["last_nightly_run"]:
        await board.settle()


async def test_a_night_leaves_a_backup_a_run_and_a_day_of_calls(toys):
    await toys.guest()
    assert (await status(toys))["problems"] == []
    await pass_a_night(toys)
    found = await status(toys)
    assert found["last_backup"] == found["last_nightly_run"] == "2026-03-12T12:00:00Z"
    assert (len(found["calls"]), found["calls"]["2026-03-11"], found["ok"]) == (30, 1, True)
    await (await toys.console()).sees(r"All is well[\s\S]*Good backup +just now")


async def test_a_failed_backup_needs_the_sysop(toys, caplog):
    (toys.data.backups / "nightly-2026-03-12.zip").mkdir(parents=True)
    await pass_a_night(toys)
    assert "the last backup failed" in (await status(toys))["problems"][0]
    await (await toys.console()).sees("Needs you")


async def test_a_stopped_board_needs_the_sysop(toys):
    await toys.stop()
    toys.clock.jump(2 * DAY)
    result = await toys.command("status")
    assert result.exit_code == 1
    assert "not running" in result.output
    assert "no nightly run" in result.output


async def test_a_monitor_gets_json_even_from_a_ruined_database(toys):
    await toys.stop()
    toys.data.database.write_bytes(b"ruined" * 1000)
    assert "not a database" in (await status(toys))["problems"][1]
