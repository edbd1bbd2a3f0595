"""The features that a board has, in the order of their entries, notices and stories."""

from bbs.features import (
    badges,
    boards,
    bulletins,
    comments,
    correspondence,
    donations,
    duels,
    happenings,
    hiscores,
    hooks,
    house,
    members,
    news,
    outside_doors,
    postcards,
    settings,
    talk,
    today,
    uploads,
    wall,
    week,
    who,
    worlds,
)
from bbs.sysop.feature import Features

FEATURES = Features(
    feature.FEATURE
    for feature in (
        today,
        week,
        correspondence,
        duels,
        worlds,
        hiscores,
        members,
        badges,
        happenings,
        boards,
        news,
        bulletins,
        uploads,
        postcards,
        donations,
        comments,
        who,
        talk,
        wall,
        house,
        settings,
        outside_doors,
        hooks,
    )
)
