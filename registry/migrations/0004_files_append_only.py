from django.db import migrations

from core.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("registry", "0003_files")]
    operations = [append_only("registry_fileversion")]
