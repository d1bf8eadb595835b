from datetime import timedelta

from core.jobs import periodic
from evaluations.services.jobs import replay_lane, score_again
from evaluations.services.retention import remove_expired

__all__ = ["replay_lane", "score_again"]

periodic("evaluations.remove_expired", every=timedelta(hours=6))(remove_expired)
