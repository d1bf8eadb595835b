from datetime import timedelta

from core.jobs import periodic
from proposals.board.counts import compact

periodic("board.compact_counts", every=timedelta(hours=1))(compact)
