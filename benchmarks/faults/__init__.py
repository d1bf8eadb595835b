"""Kills Pawl's processes and back ends under a mixed load, then checks that nothing was lost or done twice."""
