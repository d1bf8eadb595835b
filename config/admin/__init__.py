"""Completes the admin once every app has registered its own."""

from importlib import import_module

from django.apps import apps
from django.contrib import admin

from config.admin import jobs, sign_ins
from core.admin import RecordAdmin

admin.site.site_header = admin.site.site_title = "Pawl for operators"
admin.site.index_title = "Every tenant's records"
admin.site.disable_action("delete_selected")

# These register editable pages when imported, so they are imported before theirs are replaced.
for library in ("django.contrib.auth.admin", "axes.admin"):
    import_module(library)

for model in apps.get_models():
    if admin.site.is_registered(model):
        if isinstance(admin.site.get_model_admin(model), RecordAdmin):
            continue
        admin.site.unregister(model)
    admin.site.register(model, {**jobs.PAGES, **sign_ins.PAGES}.get(model, RecordAdmin))
