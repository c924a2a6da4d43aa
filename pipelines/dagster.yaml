telemetry:
  enabled: false

nux:
  enabled: false

# Capturing standard error would turn the command line's progress bars into plain lines.
# Notices reach each run's event log all the same.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

# A killed run stays "started" and would hold its place in a limited queue for ever.
# glotforge's own lock already builds one partition at a time.
concurrency:
  runs:
    max_concurrent_runs: -1
