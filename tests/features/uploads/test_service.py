import asyncio
import shutil

import asyncssh
import pytest

from bbs.doors.kit import Refused, Upload
from bbs.features.uploads import checking, review
from bbs.features.uploads.service import CHECKS, Uploads
from bbs.store import StoreError, notifications, users
from bbs.store.games import uploads
from tests.features.uploads.poems import POEMS, judge, poem, stored, submit
from tests.support.board import PASSWORD


async def refusal(board, handle, data):
    with pytest.raises(Refused) as refused:
        await submit(board, handle, data)
    return str(refused.value)


async def test_an_upload_waits_until_approved_and_survives_a_restart(board):
    assert "waits for the sysop. It has 1 lines." in await submit(board, "alice", poem("One"))
    assert await board.supplied(Uploads).library(POEMS) == []
    with pytest.raises(Refused, match="no poem called"):
        await board.supplied(Uploads).public_text(POEMS, "One")
    await board.restart()
    await judge(board, "approve", "one")
    assert await board.supplied(Uploads).library(POEMS) == [
        Upload("One", "alice", poem("One").decode())
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "the file is empty"),
        (bytes(POEMS.max_bytes + 1), "over the limit of 65,536 bytes"),
        (poem("New", "orange"), "line 2: nothing rhymes"),
        (poem("New", "are red"), 'duplicate of the stock poem "Roses"'),
        (poem("ROSES"), 'the title "ROSES" is taken'),
        (poem("New", "a street"), 'duplicate of "Straße" by alice, which is waiting'),
        (poem("STRASSE"), 'the title "STRASSE" is taken'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_refusal_names_its_cause_and_keeps_nothing(board, data, cause):
    await submit(board, "alice", poem("Straße", "a street"))
    assert cause in await refusal(board, "bob", data)
    assert len(await stored(board)) == 1


async def test_of_two_twins_sent_at_once_one_is_queued(board):
    sending = (submit(board, name, poem(name, "the same")) for name in ("alice", "bob"))
    outcomes = await asyncio.gather(*sending, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Refused", "str"]


async def test_waiting_uploads_are_capped_for_each_member_and_for_the_board(board, monkeypatch):
    monkeypatch.setattr(review, "MAX_WAITING", 6)
    for number in range(5):
        await submit(board, "alice", poem(f"Number {number}"))
    assert "5 poems waiting" in await refusal(board, "alice", poem("More"))
    await submit(board, "bob", poem("His"))
    assert "queue is full" in await refusal(board, "bob", poem("More"))
    await judge(board, "approve", "Number 0")
    await submit(board, "alice", poem("More"))


async def test_the_rate_limit_says_how_long_and_expires(board):
    for _ in range(int(CHECKS.rate.burst)):
        assert "rhymes" in await refusal(board, "alice", poem("Bad", "orange"))
    assert "try again in 15 seconds" in await refusal(board, "alice", poem("Good"))
    await submit(board, "bob", poem("His"))
    await board.skip(15)
    await submit(board, "alice", poem("Good"))


async def test_a_rejected_upload_may_come_back_only_changed(board):
    await submit(board, "alice", poem("One"))
    await judge(board, "reject", "One", "--reason", "Too short.")
    assert "already rejected this: Too short." in await refusal(board, "alice", poem("One"))
    await submit(board, "alice", poem("One", "much", "longer"))
    assert "is taken" in (await board.command("poems", "approve", 1)).output


async def test_only_the_newest_rejections_are_kept(board, monkeypatch):
    monkeypatch.setattr(uploads, "REJECTED_KEPT", 2)
    for title in "abc":
        await submit(board, "alice", poem(title))
        await judge(board, "reject", title, "--reason", "No.")
    assert [entry.content.title for entry in await stored(board)] == ["b", "c"]


async def test_a_deleted_members_uploads_go_and_their_scores_title_stays_taken(board):
    await submit(board, "alice", poem("One"))
    await judge(board, "approve", "One")
    await board.store.write(users.delete, (await board.add_member("alice")).id)
    assert await stored(board) == []
    assert "is taken" in await refusal(board, "bob", poem("One", "something else"))


async def test_a_locked_member_cannot_upload(board):
    await board.store.write(users.set_locked, (await board.add_member("alice")).id, True)
    assert "closed" in await refusal(board, "alice", poem("One"))


async def test_the_author_is_told_once(board):
    await submit(board, "alice", poem("One"))
    for _ in range(2):
        await judge(board, "approve", "One")
    told = await board.store.read(notifications.of_member, (await board.add_member("alice")).id)
    assert [letter.text for letter in told] == ['Your poem "One" is approved. Thank you!']


async def test_an_endless_check_stalls_nobody_and_is_stopped(board, monkeypatch):
    endless = asyncio.create_task(refusal(board, "alice", poem("Forever", "endless")))
    await board.guest()
    await submit(board, "bob", poem("Quick"))
    assert not endless.done()
    monkeypatch.setattr(checking, "MAX_CPU_SECONDS", 0)
    assert "the check was stopped" in await endless


async def test_a_fault_in_a_check_is_logged_and_not_shown(board, caplog):
    assert "secret" not in await refusal(board, "alice", poem("One", "fault"))
    assert "a secret" in caplog.text
    caplog.clear()


async def test_a_failing_database_is_not_called_success(board, monkeypatch):
    def fail(*_):
        raise StoreError("disk full")

    monkeypatch.setattr(uploads, "add", fail)
    assert "could not store it" in await refusal(board, "alice", poem("One"))


@pytest.mark.skipif(not shutil.which("scp"), reason="needs OpenSSH")
@pytest.mark.parametrize("options", [[], ["-O"]], ids=["sftp", "legacy"])
async def test_openssh_copies_into_the_queue(board, tmp_path, options):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(tmp_path / "key")
    (tmp_path / "key").chmod(0o600)
    member = await board.add_member("alice")
    await board.store.write(users.add_ssh_key, member.id, users.SshKey(key.public_data, ""))
    files = {"bad": poem("Bad", "orange"), "huge": bytes(10**7), "good": poem("Good")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    scp = await asyncio.create_subprocess_exec(
        *("scp", *options, "-F/dev/null", "-ikey", f"-P{board.ssh_port}", "-oBatchMode=yes"),
        *("-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-oIdentityAgent=none"),
        *(*files, "alice@127.0.0.1:poems/"),
        cwd=tmp_path,
        stderr=asyncio.subprocess.PIPE,
    )
    said = (await scp.communicate())[1].decode()
    for answer in "bad: line 2: nothing rhymes", "huge: the file is over", 'good: "Good" passed':
        assert answer in said
    assert [(entry.content.title, entry.author) for entry in await stored(board)] == [
        ("Good", "alice")
    ]


async def test_a_slow_sftp_upload_is_not_cut_off(board):
    await board.add_member("alice")
    async with (
        asyncssh.connect(
            "127.0.0.1", board.ssh_port, username="alice", password=PASSWORD,
            known_hosts=None, config=None, client_keys=None, agent_path=None,
        ) as connection,
        connection.start_sftp_client() as sftp,
        sftp.open("poems/slow", "wb") as file,
    ):  # fmt: skip
        for line in b"Slow\n", b"and\n", b"steady\n":
            await board.skip(180)
            await file.write(line)
    assert [entry.content.text for entry in await stored(board)] == ["Slow\nand\nsteady\n"]
