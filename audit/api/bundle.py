from django.http import StreamingHttpResponse

from audit.services.export import export_bundle, public_key
from core.actors import Role
from core.api import ApiViewSet, endpoint
from core.shapes import Shape

JSON_LINES = "application/jsonl"


class AuditKey(Shape):
    algorithm: str
    public_key: str


class BundleViewSet(ApiViewSet):
    @endpoint("GET", "/v1/audit/bundle", "audit.bundle", Role.ADMIN, answer=JSON_LINES)
    def bundle(self) -> StreamingHttpResponse:
        """The whole trail with a signed seal, which `pawl verify_bundle` checks offline."""
        headers = {"Content-Disposition": 'attachment; filename="audit.jsonl"'}
        return StreamingHttpResponse(export_bundle(self.actor), JSON_LINES, headers=headers)

    @endpoint("GET", "/v1/audit/key", "audit.key")
    def key(self) -> AuditKey:
        """The key that seals bundles, in hexadecimal. Keep a copy away from the server."""
        return AuditKey("ed25519", public_key())
