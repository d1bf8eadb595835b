from django.db import migrations

from core.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0001_initial")]

    operations = [append_only("evaluations_suiteversion"), append_only("evaluations_case")]
