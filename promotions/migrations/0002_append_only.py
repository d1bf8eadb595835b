from django.db import migrations

from core.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("promotions", "0001_initial")]
    operations = [append_only("promotions_gatepolicyversion")]
