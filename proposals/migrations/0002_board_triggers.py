from django.db import migrations

from proposals.board.triggers import index_search, keep_counts


class Migration(migrations.Migration):
    dependencies = [("proposals", "0001_initial")]
    operations = [keep_counts(), index_search()]
