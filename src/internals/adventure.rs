//! Entry points for benchmarks and fuzz targets.
