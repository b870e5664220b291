packages:
  - packages/*
  - fixtures

# esbuild's binary comes from an optional dependency; no install script is needed.
ignoredBuiltDependencies:
  - esbuild
