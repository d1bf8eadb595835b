"""An example agent: it sends a support ticket to the queue of the labelled tickets most like it."""
