telemetry:
  enabled: false

nux:
  enabled: false

# Runs share the process of `glotforge run`. What their workers log reaches each run's event log.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

run_queue:
  dequeue_interval_seconds: 1

# glotforge writes this table from [compute]. Delete this line to keep a table of your own.
concurrency:
  pools:
    granularity: run
  runs:
    max_concurrent_runs: 10
    tag_concurrency_limits:
      - {key: glotforge/build, limit: 2}
      - {key: dagster/backfill, limit: 2}
