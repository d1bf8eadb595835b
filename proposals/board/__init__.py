"""One list of every proposal that has asked for a decision. The API and the console's inbox both read it."""

from proposals.board.counts import Facets, facets, kinds, status_counts
from proposals.board.listing import BoardPage, on_board, page, waiting_for
from proposals.board.query import BoardQuery

__all__ = ["BoardPage", "BoardQuery", "Facets", "facets", "kinds", "on_board", "page", "status_counts", "waiting_for"]
