"""`pawl demo`: a workspace to review, made by using Pawl's own services on the example agent."""
