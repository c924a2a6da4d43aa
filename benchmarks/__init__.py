"""A regular package, or the tests would import the `benchmarks` that pysbd installs."""
