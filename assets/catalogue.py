"""Every stage by name, in an order in which they can be built."""

from assets.reporting import REPORTED, report

STAGES = {stage.name: stage for stage in (*REPORTED, report)}
