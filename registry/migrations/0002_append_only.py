from django.db import migrations

from core.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("registry", "0001_initial")]
    operations = [
        append_only("registry_blockversion"),
        append_only("registry_agentversion"),
        append_only("registry_agentversion_blocks"),
        append_only("registry_fileversion"),
    ]
