from memory.models.candidates import Candidate, Evaluation
from memory.models.namespaces import Namespace, Scenario, SourceKey
from memory.models.reads import LastRead, ReadReceipt
from memory.models.versions import Lineage, MemoryVersion, Revision

__all__ = [
    "Candidate",
    "Evaluation",
    "LastRead",
    "Lineage",
    "MemoryVersion",
    "Namespace",
    "ReadReceipt",
    "Revision",
    "Scenario",
    "SourceKey",
]
