from datetime import timedelta

from django.utils import timezone

from core.jobs import periodic
from core.models import StoredAnswer
from core.writes import remove_in_pieces

KEEP_ANSWERS = timedelta(days=7)


@periodic("core.forget_stored_answers", every=timedelta(hours=1))
def forget_stored_answers() -> None:
    remove_in_pieces(StoredAnswer.objects.filter(created_at__lt=timezone.now() - KEEP_ANSWERS))
