# For a bare `dagster dev`. It opens GLOTFORGE_WORKSPACE, or else ./demo.
load_from:
  - python_module:
      module_name: pipelines.definitions
      location_name: glotforge
