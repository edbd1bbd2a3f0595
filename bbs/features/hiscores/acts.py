"""What a sysop does to results."""

from bbs.store import Db, scores
from bbs.sysop.actor import Actor
from bbs.text import Refused


def result_numbered(db: Db, result_id: int) -> scores.Result:
    if found := scores.results(db, result_id=result_id):
        return found[0]
    raise Refused(f"there is no score number {result_id}")


def set_struck(db: Db, actor: Actor, result_id: int, struck: bool) -> None:
    result = result_numbered(db, result_id)
    scores.set_struck(db, result_id, struck)
    actor.did(db, "strike score" if struck else "restore score", str(result_id), result.user_id)
